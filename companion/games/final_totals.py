"""The end of a game with paper money: each player counts their own, and the companion ranks the totals."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from companion.errors import N_, Message, Refused
from companion.games.commands import Command
from companion.games.moments import Kind, Moment, Moments
from companion.games.people import Name, Standing, new_name, standings

FEWEST_PLAYERS, MOST_PLAYERS = 2, 9
MAX_TOTAL = 9_999_999


class Total(Command, frozen=True, tag="total"):
    """The money that a player has counted, or null if that is not known after all. Undo leaves it standing."""

    undoable: ClassVar[bool] = False
    player: Name
    amount: Annotated[int, Meta(ge=0, le=MAX_TOTAL)] | None


class OtherPlayers(Command, frozen=True, tag="other-players"):
    """All who played without having joined. A new name in the place of an old one takes over its total."""

    undoable: ClassVar[bool] = False
    names: Annotated[tuple[Name, ...], Meta(max_length=MOST_PLAYERS)]


COMMANDS = (Total, OtherPlayers)


class Counter(Struct, frozen=True):
    """A player who counts their money. One who has not joined has no colour."""

    name: str
    colour: str
    amount: int | None


class Count(Struct, frozen=True):
    """There are no `standings` until every total is in."""

    players: tuple[Counter, ...]
    standings: tuple[Standing, ...]

    @property
    def missing(self) -> list[str]:
        return [player.name for player in self.players if player.amount is None]

    @property
    def joined(self) -> list[str]:
        return [player.name for player in self.players if player.colour]

    @property
    def others(self) -> list[str]:
        return [player.name for player in self.players if not player.colour]

    @property
    def entered(self) -> dict[str, int]:
        return {player.name: player.amount for player in self.players if player.amount is not None}


class FinalTotals(Struct, frozen=True):
    """The facts, which a game keeps in its state."""

    others: tuple[str, ...] = ()
    amounts: tuple[tuple[str, int], ...] = ()

    def count(self, joined: Mapping[str, str]) -> Count:
        """Given the colour of each player who has joined."""
        colours, amounts = {**joined, **{name: "" for name in self.others if name not in joined}}, dict(self.amounts)
        players = tuple(Counter(name, colour, amounts.get(name)) for name, colour in colours.items())
        complete = len(players) >= FEWEST_PLAYERS and all(name in amounts for name in colours)
        return Count(players, standings({name: amounts[name] for name in colours}, colours) if complete else ())

    def renamed(self, old: str, new: str | None) -> "FinalTotals":
        """With None, the player has been removed."""
        amounts = dict(self.amounts)
        if (amount := amounts.pop(old, None)) is not None and new:
            amounts[new] = amount
        return FinalTotals(tuple(name for name in self.others if name != old), tuple(amounts.items()))


def apply(totals: FinalTotals, count: Count | None, command: Total | OtherPlayers) -> FinalTotals:
    if count is None:
        raise Refused(N_("Totals are entered when a game with paper money is over."))
    amounts = dict(totals.amounts)
    if isinstance(command, OtherPlayers):
        return _with_others(amounts, count, command.names)
    if all(player.name != command.player for player in count.players):
        raise Refused(N_("Nobody called {name} is playing."), name=command.player)
    amounts.pop(command.player, None)
    new = () if command.amount is None else ((command.player, command.amount),)
    return FinalTotals(totals.others, (*amounts.items(), *new))


def changes(before: Count | None, after: Count | None) -> Moments:
    """The champion is called when the last total comes in, and again when one is mended."""
    was, now = (list(count.entered.values()) if count and count.standings else [] for count in (before, after))
    return (Moment(Kind.GAME_OVER),) if now and now != was else ()


def subject(count: Count | None, command: Total | OtherPlayers) -> object:
    """What it overwrites, for a sender who saw an earlier state."""
    if count is None:
        return None
    if isinstance(command, Total):
        return [player.amount for player in count.players if player.name == command.player]
    return count.others, [count.entered.get(name) for name in _leaving(count.others, command.names)]


def loses(before: Count | None, command: OtherPlayers) -> Message | None:
    entered, leaving = (before.entered, _leaving(before.others, command.names)) if before else ({}, {})
    dropped = {name: entered[name] for name, heir in leaving.items() if name in entered and not heir}
    return dropping(dropped) if dropped else None


def dropping(totals: Mapping[str, int]) -> Message:
    sums = ", ".join(f"{name} {amount}" for name, amount in totals.items())
    return Message(N_("That drops these totals: {sums}."), {"sums": sums})


def _with_others(amounts: dict[str, int], count: Count, typed: Sequence[str]) -> FinalTotals:
    names: list[str] = []
    for name in typed:
        names.append(new_name(name, [*count.joined, *names]))
    if len(count.joined) + len(names) > MOST_PLAYERS:
        raise Refused(N_("A game holds at most {limit} players."), limit=MOST_PLAYERS)
    for old, heir in _leaving(count.others, names).items():
        if (amount := amounts.pop(old, None)) is not None and heir:
            amounts[heir] = amount
    return FinalTotals(tuple(names), tuple(amounts.items()))


def _leaving(old: Sequence[str], new: Sequence[str]) -> dict[str, str | None]:
    """Each name that goes, with the new one that takes its place."""
    heirs = {was: now for was, now in zip(old, new, strict=False) if now not in old}
    return {name: heirs.get(name) for name in old if name not in new}
