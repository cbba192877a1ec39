"""What each command acts on, so that one from a sender who saw an earlier state lands where it was meant."""

from msgspec.structs import replace

from companion.games.commands import Command
from companion.games.v65 import commands as asked
from companion.games.v65 import limits
from companion.games.v65.dues import dues
from companion.games.v65.meeting import Meeting, Wager
from companion.games.v65.race import Race
from companion.games.v65.race_log import card_roll


def aim(meeting: Meeting, command: Command) -> Command:
    if isinstance(command, asked.TrotCard) and not command.roll and meeting.log:
        return replace(command, roll=card_roll(meeting.log.race))
    return command


def subject(meeting: Meeting, command: Command) -> object:
    match command:
        case asked.SetBox():
            return meeting.box
        case asked.Mend(entry):
            return [posting for posting in meeting.ledger if posting.entry == entry]
        case asked.Ticks(player):
            return meeting.ticks.get(player, 0)
        case asked.SetForm(horse):
            return meeting.owners.get(horse), meeting.forms.get(horse)
        case asked.Repay(player):
            return meeting.debt(player)
        case asked.Pay() | asked.Borrow() | asked.Roll():
            return None
    in_the_race = _in_the_race(meeting.log.race, command) if meeting.log else None
    return meeting.number, meeting.step, in_the_race, _in_the_step(meeting, command)


def _in_the_step(meeting: Meeting, command: Command) -> object:
    match command:
        case asked.GoOn() if meeting.status != "running":
            return dues(meeting)  # the banker has counted out what was shown
        case asked.Unbuy(horse):
            return [sale for sale in limits.purchases(meeting) if sale.horse == horse]
        case asked.Training(player):
            return [p for p in meeting.ledger if (p.player, p.kind, p.race) == (player, "training", meeting.number)]
        case asked.Inside():
            return meeting.entered
        case asked.Pawn():
            return meeting.pawns
        case asked.Stake(player, horse, _, place):
            return meeting.stakes.get(Wager(player, horse, place))
        case asked.Odds():
            return meeting.odds
        case asked.Payout(player):
            return meeting.payouts.get(player)
    return None


def _in_the_race(race: Race, command: Command) -> object:
    match command:
        case asked.GoOn():
            return race.arriving[:1], race.order
        case asked.TrotCard(roll=int(roll)) if roll <= len(race.moves):
            return race.moves[roll - 1].horse, race.moves[roll - 1].dice.card
        case asked.Skip():
            return race.turn
        case asked.Home(horse, place):
            lanes = [lane for lane, trotter in enumerate(race.trotters) if trotter.name == horse]
            own = [(lane in race.arriving, lane in race.home, race.trotters[lane].out) for lane in lanes]
            return own, race.order if place else None
    return None
