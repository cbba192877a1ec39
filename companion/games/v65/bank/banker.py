"""Finds the race and the step that one of the banker's commands is about, and hands it to that step's rules."""

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.commands import Command
from companion.games.moments import Moment, Moments
from companion.games.v65 import commands as asked
from companion.games.v65.bank import accounts, auction, bets, stables, training
from companion.games.v65.bank.facts import Difference
from companion.games.v65.bank.mending import told
from companion.games.v65.commands import BankCommand
from companion.games.v65.evening import Evening

_RULES = {kind: part.apply for part in (auction, training, stables, bets, accounts) for kind in part.COMMANDS}
COMMANDS = (*_RULES, asked.Squared)
_COURSE = ("set-up", "auction", "training", "line-up", "race", "payout", "sell-back", "pools", "game-over")
_STAGES: dict[type[BankCommand], str] = {
    **dict.fromkeys(auction.COMMANDS, "auction"),
    **dict.fromkeys(training.COMMANDS, "training"),
    **dict.fromkeys((asked.Enter, asked.Inside, asked.Pawn, asked.Point, asked.Substitute), "line-up"),
    **dict.fromkeys(bets.COMMANDS, "payout"),
    asked.Sell: "sell-back",
}
_RACES_WITH = {"auction": (1, 3, 5), "training": (1, 3, 5), "sell-back": (2, 4)}
_WITHOUT_THE_BANK = (asked.SetForm, asked.Inside, asked.Pawn, asked.Point, asked.Length, asked.Squared)


def apply(evening: Evening, command: BankCommand) -> tuple[Evening, Moments]:
    if evening.quick and not isinstance(command, _WITHOUT_THE_BANK):
        raise Refused(N_("A quick race has no bank."))
    if isinstance(command, asked.Squared):
        # A sum that waits for the odds has not been shown, and so has not been paid.
        waiting = evening.awaiting(*evening.unread)
        unpaid = {player: money for player, money in evening.difference.money.items() if player in waiting}
        return replace(evening, difference=Difference(unpaid)), ()
    number, late = race_of(evening, command), is_late(evening, command)
    if not late and _STAGES.get(type(command), evening.stage) != evening.stage:
        raise Refused(N_("That belongs to another step of the game."))
    if command.player is not None:
        evening.player(command.player)
    after, moments = _RULES[type(command)](evening, command, number, late=late)
    if late or isinstance(command, asked.Buyer):
        return told(evening, after), (Moment("mended"),)
    return after, moments


def race_of(evening: Evening, command: Command) -> int:
    number = command.race or evening.number
    if number > evening.number:
        raise Refused(N_("That game has no race {number}."), number=number)
    return number


def is_late(evening: Evening, command: BankCommand) -> bool:
    """Whether it names a race in which its step is over."""
    if not (number := command.race):
        return False
    stage = _STAGES.get(type(command), "line-up" if isinstance(command, asked.Borrow) else "payout")
    if number not in _RACES_WITH.get(stage, (number,)):
        raise Refused(N_("That belongs to another step of the game."))
    return bool(number < evening.number or _COURSE.index(evening.stage) > _COURSE.index(stage))
