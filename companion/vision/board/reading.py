"""What the reader makes of a photo of the betting board. This needs no OpenCV."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from numpy.typing import NDArray

from companion.vision.board.layout import Spot

Picture = NDArray[Any]  # blue, green and red
Point = tuple[float, float]

PLAYER_COLOURS = ("pink", "blue", "purple", "navy", "orange", "lime", "yellow", "grey")
EXTRA_COLOURS = ("black", "white")
COLOURS = PLAYER_COLOURS + EXTRA_COLOURS
TOKEN_SET = (2, 3, 3, 4, 5)
VALUES = (1, 2, 3, 4, 5, 6, 7)  # an extra token may show any

LONGEST_SIDE = 3000  # more pixels than this tell the reader nothing


class Doubt(StrEnum):
    """Why to ask about a token, the weightiest first."""

    PRESENCE = "presence"  # it may be no token, or two photos differ on whether it is there
    STACK = "stack"  # it seems to lie on another, or its square holds two
    SQUARE = "square"  # it lies across two squares, or half off one
    EXTRA = "extra"  # black or white, so it could be anyone's
    UNSEATED = "unseated"  # nobody plays its colour
    TOO_MANY = "too-many"  # its colour has no such token, or not so many of them
    COLOUR = "colour"
    VALUE = "value"


class Flaw(StrEnum):
    NO_BOARD = "no-board"
    HALF_A_BOARD = "half-a-board"
    TOO_SMALL = "too-small"
    BLUR = "blur"
    GLARE = "glare"


class BadPhoto(Exception):
    """The photo cannot be read, and another should be taken."""

    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw.value)
        self.flaw = flaw


@dataclass(frozen=True, eq=False)
class Sighting:
    """What one photo shows of a token, before the rules have had their say."""

    x: float
    y: float
    presence: float  # chances, from 0 to 1
    stacked: float
    colours: NDArray[Any]  # the chance of each of COLOURS
    values: NDArray[Any]  # and of each of VALUES
    crop: Picture


@dataclass(frozen=True)
class Token:
    """The best guess at a token. Each list of answers has the likeliest first, which is that guess."""

    spots: tuple[Spot, ...]
    colours: tuple[str, ...]
    values: tuple[int, ...]
    x: float  # its middle, in the units of `layout`
    y: float
    sureness: float
    doubts: tuple[Doubt, ...]
    crop: Picture = field(compare=False, repr=False)  # to learn from, once the table has confirmed it

    @property
    def bet(self) -> str:
        return self.spots[0].bet

    @property
    def square(self) -> int:
        return self.spots[0].square

    @property
    def colour(self) -> str:
        return self.colours[0]

    @property
    def value(self) -> int:
        return self.values[0]

    @property
    def sure(self) -> bool:
        return not self.doubts


@dataclass(frozen=True, eq=False)
class BoardReading:
    tokens: tuple[Token, ...]  # from the top of the board, row by row
    unseen: tuple[Spot, ...]  # outside the photo, covered or lost in glare: nothing is known of these
    flat: Picture  # exactly the whole board, upright, so that `layout` scales to it
    corners: tuple[Point, ...]  # those of `layout.GRID` in the photo, in parts of its width and height
    sightings: tuple[Sighting, ...] = field(repr=False)
