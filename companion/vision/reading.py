"""What the camera saw: dice, a reading of one picture, and dice that have come to rest."""

from dataclasses import dataclass
from typing import Literal

from companion.games.commands import Reason

DieDoubt = Literal["face", "cocked", "out-of-view"]


@dataclass(frozen=True)
class Die:
    """One die. The centre and side of its top face are in pixels; `colour` is its body's RGB."""

    x: float
    y: float
    size: float
    face: int
    confidence: float
    numeral: bool
    colour: tuple[int, int, int]
    doubt: DieDoubt | None = None
    legible: bool = False  # the face is clear, even if it is in doubt whether this is a die at all


@dataclass(frozen=True)
class Reading:
    """The dice in one picture."""

    dice: tuple[Die, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))

    @property
    def sure(self) -> bool:
        return all(die.doubt is None for die in self.dice)


@dataclass(frozen=True)
class DiceAtRest(Reading):
    """Dice that came to rest, as reported on `frame` (from 0). What that means for the race is the table's to say."""

    frame: int
    doubt: Reason | None = None
    partial: bool = False  # some dice lie as they did, and only the others are new

    @property
    def sure(self) -> bool:
        return self.doubt is None
