"""What the camera saw: dice, a reading of one picture, and dice that have come to rest."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from companion.games.commands import Reason
from companion.vision.dice.pictures import Picture, Place
from companion.vision.dice.teaching.templates import Sample

Change = Literal["moved", "light"]

DieDoubt = Literal["face", "cocked", "out-of-view"]


@dataclass(frozen=True)
class Expected:
    """As far as is known: how many dice make a throw, their side in pixels, and the faces of one with numerals."""

    count: int | None = None
    size: float | None = None
    numerals: tuple[int, ...] = ()


ANY_DICE = Expected()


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
    chances: tuple[float, ...] = ()  # of each face
    marked: bool | None = None  # whether it is the game's marked die, if set-up has shown how to tell
    foreign: bool = False  # unlike the dice that were shown
    disputed: bool = False  # the networks read another face
    # Its picture, to be learnt if the table confirms the face.
    sample: Sample | None = field(default=None, compare=False, repr=False)

    @property
    def place(self) -> Place:
        return Place(self.x, self.y, self.size)


@dataclass(frozen=True)
class Reading:
    """The dice in one picture. A `stray` is something on the bare tray that is no die."""

    dice: tuple[Die, ...]
    _: KW_ONLY
    stray: bool = False
    change: Change | None = None  # of the scene, since set-up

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
    # The frame that they were read in. By the time of a question, a hand may have taken them.
    picture: Picture | None = field(default=None, compare=False, repr=False)

    @property
    def sure(self) -> bool:
        return self.doubt is None
