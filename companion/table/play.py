"""One game in progress, and how a command takes it on."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.catalogue import game_named
from companion.games.commands import Command, Doubt, NewGame, OldMeaning, Throw
from companion.games.interface import Game
from companion.games.moments import Kind, Moment, Moments
from companion.persistent_list import PersistentList
from companion.table.commands import Auto, Redo, Undo

LINE_UP = (Moment(Kind.LINE_UP),)


class Happening(Struct, frozen=True):
    """The moments of one command. `at` is on the table's steady clock, and minus infinity from before a restart."""

    seq: int
    at: float
    moments: Moments


class Play(Struct, frozen=True, eq=False):
    """A game at one instant, with every earlier one that undo can return to.

    `number` is the seq of the entry that began the game. `rolls` has the same for each roll of the present race: its
    id, which stays while strikes and insertions change its place. `entry` has it for the `command` that undo would
    take back. `undone` is what redo would return to.
    """

    number: int
    game: Game[Any]
    state: Any
    before: "Play | None" = None
    rolls: PersistentList[int] = PersistentList()
    entry: int = 0
    command: Command | None = None
    undone: "Play | None" = None
    untouched: bool = False  # nothing has been entered but who plays

    def __repr__(self) -> str:
        return f"Play({self.number})"

    def place_of(self, roll_id: int) -> int | None:
        """From 1, or None if that roll does not count in the present race."""
        counted = tuple(self.rolls)[: self.state.throws]
        return counted.index(roll_id) + 1 if roll_id in counted else None

    def place_showing(self, roll_id: int, throw: Throw) -> int | None:
        """Of a roll that was that throw, unless the table has since taken it back or changed it."""
        place = self.place_of(roll_id)
        thrown = place and self.state.thrown(place)
        return place if thrown and thrown.repeats(throw) else None


def begin(command: NewGame, seq: int) -> Play:
    game = game_named(command.game)
    return Play(seq, game, game.rules.begin(command), untouched=True)


def step(play: Play, command: Command, seq: int) -> tuple[Play, Moments]:
    """The same step serves a live command and a stored one, so the two cannot differ."""
    rules = play.game.rules
    if isinstance(command, NewGame):
        return begin(command, seq), LINE_UP
    if isinstance(command, Undo):
        if (before := play.before) is None:
            raise Refused(N_("There is nothing to undo."))
        state = rules.rewind(play.state, before.state)
        moments = (Moment(Kind.UNDO, total=_thrown_by(play)), *rules.changes(play.state, state))
        return replace(before, state=state, undone=play, untouched=False), moments
    if isinstance(command, Redo):
        if (undone := play.undone) is None:
            raise Refused(N_("There is nothing to redo."))
        state = rules.rewind(play.state, undone.state)
        moments = (Moment(Kind.REDO, total=_thrown_by(undone)), *rules.changes(play.state, state))
        return replace(undone, state=state, before=play), moments
    if isinstance(command, Auto):
        start = rules.press(play.state, "next") if command.on and play.state.status == "waiting" else None
        return step(play, start, seq) if isinstance(start, Command) else (play, ())
    if isinstance(command, OldMeaning):
        moments = rules.changes(play.state, state := command.applied_to(play.state))
    else:
        state, moments = rules.apply(play.state, command)
    if not command.undoable:
        untouched = play.untouched and play.game.seats.roster(state) != play.game.seats.roster(play.state)
        return replace(play, state=state, untouched=untouched), moments
    return Play(play.number, play.game, state, play, _rolls_after(play, command, moments, seq), seq, command), moments


def _thrown_by(play: Play) -> int | None:
    return play.command.figure if isinstance(play.command, Throw) else None


def _rolls_after(play: Play, command: Command, moments: Moments, seq: int) -> PersistentList[int]:
    rolls = play.rolls
    if isinstance(command, Throw) or (isinstance(command, Doubt) and not command.roll):
        return rolls.first(play.state.throws).plus(seq)
    if command.race not in (None, play.state.number):
        return rolls
    for moment in moments:
        if moment.roll and moment.kind == Kind.STRUCK:
            return rolls.first(moment.roll - 1).plus(*rolls.after(moment.roll))
        if moment.roll and moment.kind == Kind.INSERTED:
            return rolls.first(moment.roll - 1).plus(seq, *rolls.after(moment.roll - 1))
    return rolls
