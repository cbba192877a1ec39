"""The commands that every game has, and on which the table relies."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

import msgspec

from companion.errors import N_, Message

Reason = Literal["face", "cocked", "out-of-view", "extra-die"]
RollNumber = Annotated[int, msgspec.Meta(ge=1, le=5000)]


class Strict(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A command, or a part of one. A misspelt field is refused."""


class Command(Strict, frozen=True, tag_field="type", omit_defaults=True):
    """Something done at the table. Its tag and fields are what the HTTP route takes and the journal stores."""

    undoable: ClassVar[bool] = True

    @property
    def roll(self) -> int | None:
        """The place of the roll that it names. A command that can name one has this as a field."""
        return None

    @property
    def race(self) -> int | None:
        """Likewise the number of its race. None is the present one."""
        return None

    @property
    def player(self) -> str | None:
        """Likewise the player that it is about."""
        return None

    @classmethod
    def spot(cls, fields: Mapping[str, object]) -> object:
        """What two taps on one spot of the page have in common, when the first has changed what the second gives."""
        return {name: value for name, value in fields.items() if not isinstance(value, bool)}


class NewGame(Command, frozen=True, tag="new-game"):
    """A game with set-up options lists a subclass of this among its commands."""

    game: str


class Next(Command, frozen=True, tag="next"):
    """On to the next step: start the race, line up the next one, or whatever the game has between races."""


class Throw(Command, frozen=True):
    """The base of a game's `roll` command: what the dice showed."""

    @property
    def horse(self) -> str | None:
        """The horse that it was thrown for. In a game of turns, a throw may have this as a field."""
        return None

    @classmethod
    def showing(cls, faces: tuple[int, ...]) -> Self:
        """From each die's face, the marked one first."""
        return cls(*faces)

    @property
    def figure(self) -> int:
        """The one number by which the table knows it."""
        return int(msgspec.structs.astuple(self)[0])

    def as_correction(self, roll: int) -> Command:
        """The command that puts this throw in the place of that roll."""
        raise NotImplementedError

    def as_insertion(self, roll: int) -> Command:
        """The command that puts this throw before that roll."""
        raise NotImplementedError

    def repeats(self, other: "Throw") -> bool:
        """Whether the two could be reports of one throw."""
        return self == other


class Doubt(Command, frozen=True, tag="doubt"):
    """Dice were thrown and could not be read. The throw keeps its place in the race until the table answers."""

    reason: Reason
    roll: int | None = None  # set when this was a rethrow for that roll, and no clearer than the first


class Strike(Command, frozen=True, tag="strike"):
    """That roll never happened."""

    roll: RollNumber


class OldMeaning(Command, frozen=True):
    """What a stored game may hold and nobody can enter. See table/stored.py."""

    def applied_to(self, state: Any, /) -> Any:
        raise NotImplementedError


class Confirm(msgspec.Struct, frozen=True):
    """What a key means when that is too drastic for one press. The `question` asks for a second."""

    command: Command
    question: Message


NEW_GAME_QUESTION = Message(N_("The game is over. Press Next again to start a new one."))
