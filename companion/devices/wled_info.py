"""What a WLED controller says of itself at /json/si, and what that means for the frames that it is sent."""

import http.client
import math
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta

from companion.errors import N_, Refused
from companion.lights.arrangement import FEWEST_LEDS, PANEL_LEDS, PANEL_SIDE, SHORTEST_RUN, Arrangement
from companion.validation import plain

_PATIENCE = 2.0
_MAX_BYTES = 64_000
_MOST_LEDS = 1000

_Count = Annotated[int, Meta(ge=0, le=100_000)]
_Side = Annotated[int, Meta(ge=1, le=256)]
_Byte = Annotated[int, Meta(ge=0, le=255)]


class Matrix(msgspec.Struct, frozen=True):
    w: _Side
    h: _Side


class Leds(msgspec.Struct, frozen=True):
    count: _Count
    matrix: Matrix | None = None


class Info(msgspec.Struct, frozen=True):
    """`live` says that frames arrive, `lip` is their sender, and `liveseg` the only segment that gets them."""

    name: Annotated[str, Meta(max_length=100)]
    mac: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]
    leds: Leds
    live: bool = False
    lip: Annotated[str, Meta(max_length=50)] = ""
    liveseg: int = -1


class Segment(msgspec.Struct, frozen=True, rename="camel"):
    id: int
    start: _Count
    stop: _Count
    start_y: _Count = 0
    stop_y: _Count = 1
    grp: _Byte = 1
    spc: _Byte = 0
    on: bool = True
    bri: _Byte = 255


class State(msgspec.Struct, frozen=True):
    """With `lor`, live data is overridden by WLED's own effect."""

    bri: _Byte = 255
    lor: int = 0
    seg: tuple[Segment, ...] = ()


class Answer(msgspec.Struct, frozen=True):
    info: Info
    state: State = State()

    @property
    def segment(self) -> Segment | None:
        """The one that the frames are confined to."""
        return next((one for one in self.state.seg if one.id == self.info.liveseg), None)

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of the whole controller."""
        matrix = self.info.leds.matrix
        return (matrix.h, matrix.w) if matrix else (1, self.info.leds.count)

    @property
    def reach(self) -> tuple[int, int]:
        """The rows and columns that a frame is laid on."""
        if not (part := self.segment):
            return self.size
        (rows, columns), step = self.size, max(1, part.grp + part.spc)
        high, wide = min(rows, part.stop_y) - part.start_y, min(columns, part.stop) - part.start
        return math.ceil(high / step), math.ceil(wide / step)

    @property
    def brightness(self) -> int:
        """Of 255. WLED scales each frame by it."""
        return self.state.bri * (part.bri * part.on if (part := self.segment) else 255) // 255


@dataclass(frozen=True)
class Controller:
    host: str
    web_port: int
    info: Info


def ask(host: str, port: int) -> Answer | None:
    """None if no WLED answers there."""
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=_PATIENCE)) as link:
            link.request("GET", "/json/si")
            return msgspec.json.decode(link.getresponse().read(_MAX_BYTES).decode(errors="replace"), type=Answer)
    except (OSError, ValueError, RecursionError, http.client.HTTPException, msgspec.DecodeError):
        return None


def controller_at(host: str, port: int | None) -> Controller | None:
    return Controller(host, port, answer.info) if port and (answer := ask(host, port)) else None


def fitted(strip: Arrangement, info: Info) -> dict[str, object]:
    """A layout for the controller's LEDs, which keeps as much of this one as still fits."""
    leds, matrix = min(info.leds.count, _MOST_LEDS), info.leds.matrix
    if leds < FEWEST_LEDS:
        problem = N_("{name} is set to {leds} LEDs, and a race needs {least}. Set the length on its own page.")
        raise Refused(problem, name=info.name, leds=leds, least=FEWEST_LEDS)
    kept = {name: value for name, value in plain(strip).items() if name in Arrangement.__struct_fields__}
    whole = kept | {"offset": 0, "trim": 0}
    if not matrix:
        layout = "panel" if leds == PANEL_LEDS else "line"  # no strip is sold with 256
        return kept if leds == strip.leds else whole | {"leds": leds, "layout": layout}
    # WLED has been told the matrix's wiring, and undoes it itself.
    short, long = sorted((matrix.w, matrix.h))
    if short >= PANEL_SIDE:
        return whole | {"leds": PANEL_LEDS, "layout": "panel", "zigzag": False}
    if long < SHORTEST_RUN or short * long < FEWEST_LEDS:
        problem = N_("{name} is a matrix of {width} by {height}, which is too small for a race.")
        raise Refused(problem, name=info.name, width=matrix.w, height=matrix.h)
    leds = short * min(long, _MOST_LEDS // short)
    return whole | {"leds": leds} | ({"layout": "lanes", "rows": short} if short > 1 else {"layout": "line"})
