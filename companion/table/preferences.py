"""The table's own choices, which outlast any one game."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from companion.games.people import Name

# Seconds a throw, as the box's key C steps through them.
PACES = (1.0, 1.5, 2.0, 3.0)

Fraction = Annotated[float, Meta(ge=0, le=1)]
Level = Annotated[int, Meta(ge=0, le=255)]


class HorseName(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    spoken: Name = ""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("a horse's name cannot be empty")
        if any(ord(character) < 32 for character in self.name + self.spoken):
            raise ValueError("a horse's name must be one line of text")


class Tray(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The part of the camera's picture that holds the tray, in fractions of its width and height."""

    left: Fraction = 0
    top: Fraction = 0
    right: Fraction = 1
    bottom: Fraction = 1

    def __post_init__(self) -> None:
        if min(self.right - self.left, self.bottom - self.top) < 0.1:
            raise ValueError("the tray must cover at least a tenth of the picture each way")


class DieLook(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a die looked like when it was shown to the camera."""

    numeral: bool
    colour: tuple[Level, Level, Level]


class Preferences(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    language: Annotated[str, Meta(max_length=20)] = "en"
    commentary: Literal["full", "numbers"] = "full"
    show_odds: bool = False
    names: Annotated[dict[Name, HorseName], Meta(max_length=100)] = {}
    pace: Annotated[float, Meta(ge=0.5, le=30)] = 2.0
    tray: Tray = Tray()
    marked_die: DieLook | None = msgspec.field(default=None, name="trot_die")  # its name in journal format 1
