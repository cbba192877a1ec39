"""Keeps the picture to 1080p. cage takes the mode that a TV prefers, and 4K is four times the work for a Pi."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from companion.health import DeviceFault
from companion.system.programs import run_program

_MOST_PIXELS = 1920 * 1200


class _Mode(NamedTuple):
    width: int
    height: int
    hertz: str
    state: str


def limit_resolution() -> None:
    """Call it again and again, since a TV that comes back has its own mode again."""
    with suppress(DeviceFault):  # cage is not up yet, or is older than 0.1.5 and cannot be asked
        for output, mode in smaller_modes(run_program(["wlr-randr"], patience=5) or ""):
            run_program(["wlr-randr", "--output", output, "--mode", mode], patience=5)


def smaller_modes(listing: str) -> Iterator[tuple[str, str]]:
    """From what wlr-randr prints: each output whose mode is too large, and the one to take instead."""
    for output, lines in re.findall(r"(?m)^(\S+).*((?:\n .*)*)", listing):
        found = re.findall(r"(\d+)x(\d+) px, ([\d.]+) Hz(.*)", lines)
        modes = [_Mode(int(width), int(height), hertz, state) for width, height, hertz, state in found]
        now = next((mode for mode in modes if "current" in mode.state), None)
        small = [mode for mode in modes if mode.width * mode.height <= _MOST_PIXELS]
        if now and small and now not in small:
            best = max(small, key=lambda mode: _merit(mode, now))
            yield output, f"{best.width}x{best.height}@{best.hertz}Hz"


def _merit(mode: _Mode, own: _Mode) -> tuple[bool, bool, int, float]:
    """The screen's own shape comes first, or the picture would be stretched."""
    same_shape = abs(mode.width / mode.height - own.width / own.height) < 0.15
    return same_shape, float(mode.hertz) > 49, mode.width * mode.height, -abs(float(mode.hertz) - 60)
