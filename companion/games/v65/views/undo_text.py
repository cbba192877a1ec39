"""A few words for each of V65's own commands, to say what undo takes back."""

from companion.games.commands import Command
from companion.games.speech import Phrase, Wording
from companion.games.v65 import commands as asked
from companion.games.v65.evening import Evening
from companion.games.v65.race.race_log import card_roll


def describe(evening: Evening, command: Command, wording: Wording) -> Phrase | None:
    say, race = wording.say, evening.race
    number, name = command.number if isinstance(command, asked.BankCommand) else None, command.player or ""
    horse = evening.name(number) or number or ""
    if (earlier := command.race) and (earlier <= evening.paid or earlier < evening.number):
        return say("the correction to race {number}", number=earlier)
    match command:
        case asked.Roll(trot) if race and race.turn is not None:
            return say("the {total} thrown for {horse}", total=trot, horse=race.trotters[race.turn].name)
        case asked.TrotCard(roll=roll) if race:
            return say("the trot card for {horse}", horse=race.moves[(roll or card_roll(race)) - 1].horse)
        case asked.GoOn() if race and race.arriving:
            return say("the finish of {horse}", horse=race.trotters[race.arriving[0]].name)
        case asked.Home(name):
            return say("the finish of {horse}", horse=name)
        case asked.Skip() if race and race.turn is not None:
            return say("the skipped turn of {horse}", horse=race.trotters[race.turn].name)
        case asked.Adjust(name, by):
            return say("{fields} for {horse}", fields=format(by, "+"), horse=name)
        case asked.Disqualify(name):
            return say("the disqualification of {horse}", horse=name)
        case asked.Reinstate(name) | asked.NotHome(name):
            return say("the return of {horse} to the race", horse=name)
        case asked.OnBoard():
            return say("the choice of racing on the board")
        case asked.Lot() | asked.NoBid():
            return say("the change of horse at the auction")
        case asked.Raise():
            return say("the bid of {name}", name=name)
        case asked.Pass():
            return say("the pass of {name}", name=name)
        case asked.Starter() | asked.Trained():
            return say("the change of turn in the training")
        case asked.Train():
            return say("the training of {horse}", horse=horse)
        case asked.Length():
            return say("the length of the race")
        case asked.Done():
            return say("whether {name} has entered all chips", name=name)
        case asked.Squared():
            return say("the settling of the corrections")
        case asked.Buy() | asked.Hammer() | asked.Buyer() | asked.Unbuy() | asked.Sell():
            return say("the entry about the sale of {horse}", horse=horse)
        case asked.SetForm():
            return say("the form of {horse}", horse=horse)
        case asked.Enter() | asked.Inside() | asked.Pawn() | asked.Substitute():
            return say("the change to the line-up for {horse}", horse=horse)
        case asked.Stake() | asked.Chip():
            return say("the stake of {name} on {horse}", name=name, horse=horse)
        case asked.Odds() | asked.TrueTote():
            return say("the odds")
        case asked.Mend(entry):
            name = next((posting.player for posting in evening.ledger if posting.entry == entry), "")
            if not name:  # the entry has left with its player
                return None
    if isinstance(command, asked.BankCommand):
        return say("the last entry in the account of {name}", name=name)
    return None
