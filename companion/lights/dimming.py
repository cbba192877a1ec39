"""Dims a frame to the strip's brightness and current cap, without putting a faint mark out."""

import math
from functools import cache

# As the firmware reckons: an LED draws 1 mA when dark, and 20 mA more for each colour at its brightest.
_DARK_MILLIAMPS, _COLOUR_MILLIAMPS = 1, 20
# From this level up, a light stays brighter than the faintest. Every fifth mark relies on it.
STRONG = 10
_STEPS = 200


def dimmed(frame: bytes, level: float, milliamps: int | None = None) -> bytes:
    """The firmware would keep the cap too, but it rounds down, and the marks would go out."""
    step = round(level * _STEPS)
    lit = frame.translate(_table(step))
    if milliamps is not None:
        most = (milliamps - len(frame) // 3 * _DARK_MILLIAMPS) * 255 // _COLOUR_MILLIAMPS
        while step > 1 and (total := sum(lit)) > most:
            step = max(1, step * most // total)
            lit = frame.translate(_table(step))
    return lit


def lifted(frame: bytes, brightness: int) -> bytes:
    """What to send to a controller that scales by its own brightness, of 255, and rounds down, for it to show this."""
    return frame.translate(_lifts(brightness)) if 0 < brightness < 255 else frame


@cache
def _lifts(brightness: int) -> bytes:
    return bytes(min(255, math.ceil(level * 256 / brightness)) for level in range(256))


@cache
def _table(step: int) -> bytes:
    return bytes(max(round(level * step / _STEPS), min(level, 1 + (level >= STRONG))) for level in range(256))
