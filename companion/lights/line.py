"""Lays a race out along one run of LEDs: a mark before each space, and the horses on it side by side.

Each space has an equal share of the run, as on the printed ruler. A crowd that needs more pushes the marks beside it
outwards, so every horse is always lit, and always between the marks of its own space.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.games.track import Runner, Track
from companion.lights.pixels import Path, share
from companion.lights.scene import HOME_GROUND, Scene, Spot, marked_spaces
from companion.lights.spacing import Wish, spaced

_WIDEST_HORSE = 3
_LEDS_A_MARK = 1.8
# What a run has room for, from the least to the most. Each includes those before it.
_BARE, _LINE_AND_LAPS, _GAPS, _WIDE_HORSES = range(4)


class _Piece(NamedTuple):
    """A mark, or the horses of one space. `slots` has an entry for each LED: a horse, or None for a gap."""

    space: int
    start: float
    slots: Sequence[str | None] = (None,)
    is_mark: bool = True


def has_room(track: Track, leds: int, horses: int) -> bool:
    """For a mark before every space, and a dark LED on each side of the line."""
    return leds >= max(track.spaces * _LEDS_A_MARK, track.spaces + horses + 1)


def along_runs(track: Track, size: int, course: Path, runs: Sequence[tuple[Path, Sequence[Runner]]]) -> Scene:
    """Runs of equal length side by side, each with the horses that it carries."""
    marks: dict[int, list[int]] = {}
    spots: dict[str, Spot] = {}
    for path, runners in runs:
        for piece, start in _placed(track, len(path), [runner for runner in runners if not runner.out]):
            if piece.is_mark:
                marks.setdefault(piece.space, []).extend(path[start])
                continue
            for horse in filter(None, set(piece.slots)):
                spots[horse] = Spot(path, start + piece.slots.index(horse), piece.slots.count(horse))
    home = (spots[runner.horse] for runner in track.order if runner.home)
    scenery = [(Spot(spot.path, max(0, spot.start - 1), spot.width + 2).pixels, HOME_GROUND) for spot in home]
    return Scene(track, size, course, marks, spots, scenery)


def _placed(track: Track, leds: int, runners: Sequence[Runner]) -> list[tuple[_Piece, int]]:
    """As roomily as the run allows."""
    room = leds if has_room(track, leds, len(runners)) else int((leds - len(runners)) / 3)
    marked = marked_spaces(track, room)
    for roominess in (_WIDE_HORSES, _GAPS, _LINE_AND_LAPS, _BARE):
        pieces = _pieces(track, leds, runners, marked, roominess)
        gaps = _gaps(track, pieces, roominess)
        if sum(len(piece.slots) for piece in pieces) + sum(gaps) <= leds:
            break
    wishes = [
        Wish(piece.start, len(piece.slots) + gap, _weight(track, piece))
        for piece, gap in zip(pieces, gaps, strict=True)
    ]
    return list(zip(pieces, spaced(wishes, leds), strict=True))


def _pieces(track: Track, leds: int, runners: Sequence[Runner], marked: list[int], roominess: int) -> list[_Piece]:
    pieces = [_Piece(space, space * leds // track.spaces) for space in marked]
    groups: dict[int, list[Runner]] = {}
    # Those that are home stand beyond any that are passing by, with the winner furthest on.
    for runner in sorted(runners, key=lambda runner: (runner.home, -(runner.place or 0) * runner.home)):
        groups.setdefault(track.drawn_at(runner.space), []).append(runner)
    for space, group in groups.items():
        own = share(space, track.spaces, leds)
        first = own.start + (space in marked)
        free = own.stop - first
        width = max(1, min(_WIDEST_HORSE, leds // track.spaces // len(runners))) if roominess == _WIDE_HORSES else 1
        if roominess == _WIDE_HORSES and len(group) == 1 and track.leaders == {group[0].horse}:
            width = max(width, min(width + 2, free - 2), min(2, free - 1))
        slots: list[str | None] = []
        for runner in group:
            slots += [None] * (runner.home and roominess >= _GAPS)
            slots += [runner.horse] * (max(3, width) if runner.horse in track.lapped and roominess > _BARE else width)
        slots += [None] * (group[-1].home and roominess >= _GAPS)
        pieces.append(_Piece(space, first + (free - len(slots)) / 2, slots, is_mark=False))
    return sorted(pieces, key=lambda piece: (piece.space, not piece.is_mark))


def _gaps(track: Track, pieces: Sequence[_Piece], roominess: int) -> list[int]:
    """The dark LEDs that must follow each piece: on both sides of the line, and between two marks."""
    line = track.mark and track.mark.space
    gaps = []
    for piece, following in pairwise(pieces):
        at_the_line = (piece.is_mark and piece.space == line) or (following.is_mark and following.space == line)
        between_marks = piece.is_mark and following.is_mark
        gaps.append(int((at_the_line and roominess > _BARE) or (between_marks and roominess >= _GAPS)))
    return [*gaps, 0]


def _weight(track: Track, piece: _Piece) -> float:
    """The line keeps its place, and horses keep theirs sooner than plain marks do."""
    if piece.is_mark:
        return 100 if track.mark and piece.space == track.mark.space else 1
    return 2 * len(piece.slots)
