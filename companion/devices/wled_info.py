"""What a WLED controller says of itself, at /json/info."""

import http.client
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated

import msgspec

from companion.errors import N_, Refused
from companion.lights.arrangement import FEWEST_LEDS, PANEL_LEDS, PANEL_SIDE, Arrangement
from companion.validation import plain

_PATIENCE = 2.0
_MAX_BYTES = 32_000
_MOST_LEDS = 1000


class Matrix(msgspec.Struct, frozen=True):
    w: int = 0
    h: int = 0


class Leds(msgspec.Struct, frozen=True):
    count: Annotated[int, msgspec.Meta(ge=0, le=100_000)]
    matrix: Matrix | None = None


class Info(msgspec.Struct, frozen=True):
    """`live` says that it shows frames from the network, and `lip` is their sender's address."""

    name: Annotated[str, msgspec.Meta(max_length=100)]
    mac: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{12}\Z")]
    leds: Leds
    live: bool = False
    lip: Annotated[str, msgspec.Meta(max_length=50)] = ""


@dataclass(frozen=True)
class Controller:
    host: str
    web_port: int
    info: Info


def ask(host: str, port: int) -> Info | None:
    """None if no WLED answers there."""
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=_PATIENCE)) as link:
            link.request("GET", "/json/info")
            return msgspec.json.decode(link.getresponse().read(_MAX_BYTES).decode(errors="replace"), type=Info)
    except (OSError, ValueError, RecursionError, http.client.HTTPException, msgspec.DecodeError):
        return None


def fitted(strip: Arrangement, info: Info) -> dict[str, object]:
    """A layout for the controller's LEDs, which keeps as much of this one as still fits."""
    leds, matrix = min(info.leds.count, _MOST_LEDS), info.leds.matrix
    if leds < FEWEST_LEDS:
        problem = N_("{name} is set to {leds} LEDs, and a race needs {least}. Set the length on its own page.")
        raise Refused(problem, name=info.name, leds=leds, least=FEWEST_LEDS)
    kept = {name: value for name, value in plain(strip).items() if name in Arrangement.__struct_fields__}
    if matrix == Matrix(PANEL_SIDE, PANEL_SIDE):  # WLED has been told the panel's wiring, and undoes it itself
        return kept | {"leds": PANEL_LEDS, "layout": "panel", "offset": 0, "trim": 0, "zigzag": False}
    if leds == strip.leds:
        return kept
    # No strip is sold with 256.
    return kept | {"leds": leds, "layout": "panel" if leds == PANEL_LEDS else "line", "offset": 0, "trim": 0}
