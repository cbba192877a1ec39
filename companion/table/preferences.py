"""The table's own choices, which outlast any one game."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from companion.errors import N_
from companion.games.colours import Palette
from companion.games.people import MAX_NAME, Name, likeness, one_line

# Seconds a throw, as the box's key C steps through them.
PACES = (1.0, 1.5, 2.0, 3.0)

Rolls = Literal["keys", "camera", "companion"]

Fraction = Annotated[float, Meta(ge=0, le=1)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Level = Annotated[int, Meta(ge=0, le=255)]


class HorseName(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    spoken: Name = ""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError(N_("A name cannot be empty."))
        if any(ord(character) < 32 for character in self.name + self.spoken):
            raise ValueError(N_("A horse's name must be one line of text."))
        # Cleaned and not refused, because stored names pass here too. Normalising can lengthen a name.
        for field in ("name", "spoken"):
            msgspec.structs.force_setattr(self, field, one_line(getattr(self, field))[:MAX_NAME])


class Tray(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The part of the camera's picture that holds the tray, in fractions of its width and height."""

    left: Fraction = 0
    top: Fraction = 0
    right: Fraction = 1
    bottom: Fraction = 1

    def __post_init__(self) -> None:
        if min(self.right - self.left, self.bottom - self.top) < 0.1:
            raise ValueError(N_("The tray must cover at least a tenth of the picture each way."))


class DieLook(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a die looked like when it was shown to the camera."""

    numeral: bool
    colour: tuple[Level, Level, Level]


class Preferences(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    language: Annotated[str, Meta(max_length=20)] = "en"
    commentary: Literal["full", "numbers"] = "full"
    show_odds: bool = False
    turn_prompts: bool = True
    voice_volume: Percent = 100
    racecourse_volume: Percent = 100
    names: Annotated[dict[Name, HorseName], Meta(max_length=100)] = {}
    pace: Annotated[float, Meta(ge=0.5, le=30)] = 2.0
    tray: Tray = Tray()
    marked_die: DieLook | None = None
    palette: Palette = "by-layout"
    # Who rolls. Until the table has said, the camera counts and the automatic dice wait for their key.
    rolls: Rolls | None = None

    def __post_init__(self) -> None:
        # A name of nothing but invisible marks is no name, and the horse goes by its number.
        visible = {horse: own for horse, own in self.names.items() if likeness(own.name)}
        msgspec.structs.force_setattr(self, "names", visible)
