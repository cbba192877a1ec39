"""The table's own commands, which mean the same in every game."""

from typing import Literal

from companion.games.commands import Command
from companion.table.preferences import Preferences


class Undo(Command, frozen=True, tag="undo"):
    """Take back the latest command that still stands."""


class Redo(Command, frozen=True, tag="redo"):
    """Put back what undo took, as long as nothing else has been entered in its place."""


class Practice(Command, frozen=True, tag="practice"):
    """While it is on, the camera's throws do not count. Real play ends it."""

    on: bool


class Auto(Command, frozen=True, tag="auto"):
    """Start the automatic dice, and with them a race that is waiting, or pause them."""

    on: bool


class Resume(Command, frozen=True, tag="resume"):
    """Go back to an earlier game, by its number."""

    number: int


class Split(Command, frozen=True, tag="split"):
    """The two entries that were taken for one throw were two. `merge` is the seq that took them so."""

    merge: int | None = None


class Press(Command, frozen=True, tag="press"):
    """A key of the host's keyboard. A drastic one asks first, and is then pressed again with `overrule`."""

    key: Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "next", "a", "b"]


class Choose(Command, frozen=True, tag="set"):
    """All the preferences, as they are after a change to some."""

    preferences: Preferences


class Echo(Command, frozen=True, tag="echo"):
    """A throw that had been counted already. It is journalled so that a retry of its id counts for nothing either."""


def kind_of(command: Command | type[Command]) -> str:
    return str(command.__struct_config__.tag)


# These change no game, so rebuilding one passes over them.
TABLE_TYPES = (kind_of(Resume), kind_of(Choose), kind_of(Echo), kind_of(Practice))
