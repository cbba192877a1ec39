"""The few strokes that every picture is drawn with."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from companion.games.colours import Colour

# Row after row, each from the gate to the finish.
Picture = list[Colour]
# A step is the pixels that light together as something runs along, and a path is its steps from the gate on.
Step = Sequence[int]
Path = Sequence[Step]

DARK: Colour = (0, 0, 0)
GOLD: Colour = (255, 150, 10)
RED: Colour = (255, 0, 0)
GREEN: Colour = (0, 255, 0)
VIOLET: Colour = (170, 0, 255)
WHITE: Colour = (255, 255, 255)


@lru_cache(maxsize=64)
def path_of(rows: range, columns: int) -> Path:
    """The path that takes up these rows of a picture."""
    return [[row * columns + column for row in rows] for column in range(columns)]


def fill(picture: Picture, pixels: Iterable[int], colour: Colour) -> None:
    for pixel in pixels:
        picture[pixel] = colour


def dim(colour: Colour, level: float) -> Colour:
    red, green, blue = colour
    return round(red * level), round(green * level), round(blue * level)


def at_power(colour: Colour, power: float) -> Colour:
    """With its three levels adding up to `power`, so that a large patch draws the same current in any colour."""
    return dim(colour, power / max(1, sum(colour)))


def pulse(seconds: float, per_second: float) -> float:
    """From 1 down to 0 and back."""
    return 0.5 + 0.5 * math.cos(2 * math.pi * per_second * seconds)


def share(part: int, parts: int, whole: int) -> range:
    """At least one. With more parts than there is to share, neighbours get the same one."""
    first = part * whole // parts
    return range(first, max(first + 1, (part + 1) * whole // parts))
