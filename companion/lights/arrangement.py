"""How a strip lies on the table, and the way from a picture to the LEDs in their wired order."""

from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from companion.errors import N_, Invalid
from companion.games.colours import Colour
from companion.lights.layout import Grid, Layout, SingleRun

FEWEST_LEDS = 30
_PANEL_SIDE = 16
PANEL_LEDS = _PANEL_SIDE**2
_SHORTEST_RUN = 8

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

    def __post_init__(self) -> None:
        dark = self.leds - self.used
        if self.layout == "panel" and self.used < PANEL_LEDS:
            raise Invalid(N_("A 16x16 panel needs at least {least} LEDs."), least=PANEL_LEDS + dark)
        if self.used < FEWEST_LEDS:
            raise Invalid(
                N_("Of {leds} LEDs, at most {most} can be before the gate and after the finish."),
                leds=self.leds,
                most=self.leds - FEWEST_LEDS,
            )
        if self.layout in ("lanes", "serpentine") and self.used < self.rows * _SHORTEST_RUN:
            raise Invalid(
                N_("Set the rows to at most {most}, or the LEDs to at least {least}."),
                most=self.used // _SHORTEST_RUN,
                least=self.rows * _SHORTEST_RUN + dark,
            )

    @property
    def used(self) -> int:
        return self.leds - self.trim - (0 if self.layout == "loop" else self.offset)

    @property
    def _shape(self) -> tuple[int, int]:
        if self.layout == "panel":
            return _PANEL_SIDE, _PANEL_SIDE
        rows = 1 if self.layout in ("line", "loop") else self.rows
        return rows, self.used // rows

    def laid_out(self, spaces: int, lanes: int) -> Layout:
        rows, length = self._shape
        return SingleRun(length, spaces, lanes) if rows == 1 else Grid(rows, length, spaces, lanes)

    def wired(self, picture: Sequence[Colour]) -> bytes:
        """Red, green and blue for each LED, from the wired end on."""
        rows, length = self._shape
        zigzag = self.layout in ("serpentine", "panel")
        lit: list[Colour] = []
        for row in range(rows):
            run = picture[row * length : (row + 1) * length]
            lit += run[::-1] if self.reversed != (zigzag and row % 2 == 1) else run
        if self.layout == "loop":
            turn = -self.offset % length
            frame = _as_bytes(lit[turn:] + lit[:turn])
        else:
            frame = bytes(3 * self.offset) + _as_bytes(lit)
        if self.brightness < 100:
            # Rounded up, so that the faint ground does not go out.
            frame = bytes(-(-level * self.brightness // 100) for level in frame)
        return frame.ljust(3 * self.leds, b"\0")


def in_order(rgb: bytes, order: ColourOrder) -> bytes:
    wire = bytearray(rgb)
    for place, channel in enumerate(order):
        wire[place::3] = rgb["RGB".index(channel) :: 3]
    return bytes(wire)


def _as_bytes(pixels: Sequence[Colour]) -> bytes:
    return bytes([channel for pixel in pixels for channel in pixel])
