"""How a strip lies on the table, and the way from a picture to the LEDs in their wired order."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from companion.errors import N_, Invalid
from companion.games.colours import Colour

FEWEST_LEDS = 30
PANEL_SIDE = 16
PANEL_LEDS = PANEL_SIDE**2
SHORTEST_RUN = 8

Leds = Annotated[int, Meta(ge=FEWEST_LEDS, le=1000)]
Spare = Annotated[int, Meta(ge=0, le=999)]
ColourOrder = Literal["GRB", "RGB", "BRG", "RBG", "GBR", "BGR"]


class Arrangement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`offset` LEDs at the wired end and `trim` at the far end stay dark. On a loop, `offset` turns the track."""

    leds: Leds = 144
    layout: Literal["line", "loop", "lanes", "serpentine", "panel"] = "line"
    rows: Annotated[int, Meta(ge=2, le=32)] = 9
    reversed: bool = False
    offset: Spare = 0
    trim: Spare = 0
    brightness: Annotated[int, Meta(ge=5, le=100)] = 100
    zigzag: bool = True  # of a panel: every other row is wired backwards
    rotation: Literal[0, 90, 180, 270] = 0  # of a panel's picture, clockwise

    def __post_init__(self) -> None:
        dark = self.leds - self.used
        if self.layout == "panel" and self.used < PANEL_LEDS:
            raise Invalid(N_("A 16x16 panel needs at least {least} LEDs."), least=PANEL_LEDS + dark)
        if self.used < FEWEST_LEDS:
            problem = N_("Of {leds} LEDs, at most {most} can be before the gate and after the finish.")
            raise Invalid(problem, leds=self.leds, most=self.leds - FEWEST_LEDS)
        if self.layout in ("lanes", "serpentine") and self.used < self.rows * SHORTEST_RUN:
            problem = N_("Set the rows to at most {most}, or the LEDs to at least {least}.")
            raise Invalid(problem, most=self.used // SHORTEST_RUN, least=self.rows * SHORTEST_RUN + dark)

    @property
    def used(self) -> int:
        return self.leds - self.trim - (0 if self.layout == "loop" else self.offset)

    @property
    def shape(self) -> tuple[int, int]:
        """The picture's rows and columns."""
        if self.layout == "panel":
            return PANEL_SIDE, PANEL_SIDE
        rows = 1 if self.layout in ("line", "loop") else self.rows
        return rows, self.used // rows

    def wired(self, picture: Sequence[Colour]) -> bytes:
        """Red, green and blue for each LED, from the wired end on."""
        lit = bytes(chain.from_iterable(map(picture.__getitem__, _wiring(self))))
        return (bytes(0 if self.layout == "loop" else 3 * self.offset) + lit).ljust(3 * self.leds, b"\0")


@lru_cache(maxsize=8)
def _wiring(strip: Arrangement) -> list[int]:
    """The picture's pixel for each lit LED."""
    rows, length = strip.shape
    grid = [list(range(row * length, (row + 1) * length)) for row in range(rows)]
    for _ in range(strip.rotation // 90 if strip.layout == "panel" else 0):
        grid = [list(column) for column in zip(*grid[::-1], strict=True)]
    zigzag = strip.layout == "serpentine" or (strip.layout == "panel" and strip.zigzag)
    order: list[int] = []
    for row, run in enumerate(grid):
        order += run[::-1] if strip.reversed != (zigzag and row % 2 == 1) else run
    turn = -strip.offset % length if strip.layout == "loop" else 0
    return order[turn:] + order[:turn]


def in_order(rgb: bytes, order: ColourOrder) -> bytes:
    wire = bytearray(rgb)
    for place, channel in enumerate(order):
        wire[place::3] = rgb["RGB".index(channel) :: 3]
    return bytes(wire)
