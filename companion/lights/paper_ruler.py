"""A true-to-size ruler to lie beside the strip, in pieces that fit a sheet of paper. Lengths are in millimetres."""

from dataclasses import dataclass, replace

from companion.games.colours import css
from companion.games.track import Track
from companion.lights.arrangement import Arrangement
from companion.lights.layout import laid_out
from companion.lights.pixels import share

# Fits both A4 and US Letter, with the card's margins.
LONGEST_PIECE = 175
_NUMBER_ROOM = 6


@dataclass(frozen=True)
class Line:
    """Where a mark's LED lies. `kind` is plain, fifth, mark or finish."""

    at: float
    kind: str
    colour: str


@dataclass(frozen=True)
class Piece:
    """Each place is measured from the piece's own left end."""

    length: float
    leds: list[float]
    lines: list[Line]
    numbers: list[tuple[float, int]]


def paper_ruler(track: Track, strip: Arrangement, per_metre: float) -> list[Piece]:
    """From the gate to the finish, along one row. An oval on a panel has none."""
    if track.oval and strip.layout == "panel":
        return []
    pitch, leds = 1000 / per_metre, strip.shape[1]
    marks = laid_out(strip, replace(track, runners=())).marks
    # Where a space is one LED, the horse stands on the mark, and the line is drawn at that LED's edge.
    inset = 0 if strip.shape[0] > 1 and leds < 2 * track.spaces else 0.5
    lines = [_line(track, space, (pixels[0] % leds + inset) * pitch) for space, pixels in marks.items() if space]
    numbers = _numbers(track, leds, pitch, inset)
    each = int(LONGEST_PIECE / pitch)
    pieces = []
    for first in range(0, leds, each):
        count = min(each, leds - first)
        left, right = first * pitch, (first + count) * pitch
        own_lines = [replace(line, at=line.at - left) for line in lines if left <= line.at <= right]
        # A number that a cut runs through is on both pieces, and whole again once they are joined.
        own_numbers = [(at - left, number) for at, number in numbers if left - _NUMBER_ROOM < at < right + _NUMBER_ROOM]
        pieces.append(Piece(count * pitch, [(led + 0.5) * pitch for led in range(count)], own_lines, own_numbers))
    return pieces


def _line(track: Track, space: int, at: float) -> Line:
    if track.mark and space == track.mark.space:
        return Line(at, "mark", css(track.mark.colour))
    if space == track.spaces - 1:
        return Line(at, "finish", "#008a00")
    return Line(at, "plain" if space % 5 else "fifth", "#000")


def _numbers(track: Track, leds: int, pitch: float, inset: float) -> list[tuple[float, int]]:
    """In the middle of each space, or of as many as there is room for."""
    wide = leds * pitch / track.spaces
    every = next((every for every in (1, 5, 10, 50) if every * wide >= _NUMBER_ROOM), 100)
    own = {space: share(space, track.spaces, leds) for space in range(0, track.spaces, every)}
    return [(((part.start + part.stop) / 2 + inset * bool(space)) * pitch, space) for space, part in own.items()]
