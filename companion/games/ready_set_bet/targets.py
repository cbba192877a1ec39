"""What each command acts on, so that one from a sender who saw an earlier state lands where it was meant."""

from msgspec.structs import replace

from companion.games.commands import Command, Next
from companion.games.ready_set_bet import commands as asked
from companion.games.ready_set_bet.evening import Evening


def aim(evening: Evening, command: Command) -> Command:
    return replace(command, race=evening.number) if getattr(command, "race", 0) is None else command


def subject(evening: Evening, command: Command) -> object:
    bank, race = evening.bank, getattr(command, "race", None)
    match command:
        case Next():
            return evening.over
        case asked.Lift(player, bet, square):
            return [t.value for t in bank.tokens if (t.race, t.player, t.bet, t.square) == (race, player, bet, square)]
        case asked.Overrule(bet):
            return [verdict for verdict in bank.verdicts if verdict[:2] == (race, bet)]
        case asked.SetRules():
            return bank.rules
    return None
