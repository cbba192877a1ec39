"""Fits a rough grid to the printed lines, and measures how well they show."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.board import layout
from companion.vision.board.grid import Grid, Points, fitted, flattened
from companion.vision.board.reading import Picture

_ZOOM = 0.5
_BESIDE = 3  # pixels from a line's middle to the green on both sides, even between two lines
_HEADINGS = [
    layout.Box(columns[0], top, columns[-1], bottom)
    for columns in layout.COLUMNS.values()
    for top, bottom in (layout.ROWS[0][:2], layout.ROWS[-1][-2:])
]
_BOXES = np.array([*layout.SQUARES.values(), *_HEADINGS], float)
_CENTRES = (_BOXES[:, :2] + _BOXES[:, 2:]) / 2
_SHOWS = 0.35  # of a side's length


@dataclass(frozen=True, eq=False)
class Lines:
    grid: Grid
    sides: NDArray[np.int64]  # how many of its four sides show, for each of layout.SQUARES
    width: float  # of a line as it looks, in the board's units, in the direction that is blurred most


def followed(ink: Picture, grid: Grid) -> Lines | None:
    """None if the lines are not there."""
    for reach in (15, 15, 8, 3):
        flat = flattened(ink, grid.to_photo, _ZOOM)
        sides = _across_sides(_ridges(flat), _ridges(cv2.transpose(flat)), reach)
        # A box moves as one, so that neither of two close lines is taken for the other.
        pairs = np.sqrt(sides[:, :2] + 0.02) * np.sqrt(sides[:, 2:] + 0.02)
        found = pairs.max(axis=2).min(axis=1) > 0.25
        shifts = (_peaks(pairs) - reach) / _ZOOM
        if found.sum() < 8 or not (better := fitted(_CENTRES[found], grid.to_photo((_CENTRES + shifts)[found]))):
            return None
        grid = better
    showing = sides[:, :, 1:-1].max(axis=2) > _SHOWS
    return Lines(grid, showing.sum(axis=1)[: len(layout.SQUARES)], _width(flat, showing))


def _ridges(flat: Picture) -> NDArray[np.float32]:
    """From 0 to 1: how surely a thin light line runs down through each pixel."""
    smooth = cv2.blur(flat.astype(np.float32), (1, 5))
    beside = np.maximum(np.roll(smooth, _BESIDE, axis=1), np.roll(smooth, -_BESIDE, axis=1))
    rise = np.maximum(smooth - beside - 1, 0)
    return np.asarray(rise / (rise + 8), np.float32)


def _across_sides(upright: Picture, level: Picture, reach: int) -> NDArray[np.float64]:
    """For each box, and its left, top, right and bottom sides: the mean along it, at each offset across it.

    The second picture is transposed.
    """
    offsets, profiles = np.arange(-reach, reach + 1), []
    edges = (_BOXES * _ZOOM).astype(int)
    for picture, own, start, end in ((upright, [0, 2], 1, 3), (level, [1, 3], 0, 2)):
        sums, columns = np.cumsum(picture, axis=0, dtype=np.float32), edges[:, own, None] + offsets
        first, last = edges[:, start, None, None] + 2, edges[:, end, None, None] - 2
        profiles.append((sums[last, columns] - sums[first, columns]) / (last - first))
    return np.stack(profiles, axis=2).reshape(len(edges), 4, -1)


def _peaks(profiles: NDArray[np.float64]) -> Points:
    """Where each is highest, to a fraction of a pixel."""
    places = np.arange(profiles.shape[2])
    weights = profiles**2 * (abs(places - profiles.argmax(axis=2)[..., None]) <= 1)
    return np.asarray(weights @ places / weights.sum(axis=2))


def _width(flat: Picture, showing: NDArray[np.bool_]) -> float:
    """From how fast the lines fall off: a bell of this width at half its height would do the same."""
    sides, widths = _across_sides(flat, cv2.transpose(flat), 4), []
    for direction in (0, 1):
        profiles = sides[:, direction::2][showing[:, direction::2]]
        if not len(profiles):
            return np.inf
        rises = profiles - profiles.min(axis=1, keepdims=True)
        widths.append(np.median(rises.sum(axis=1) / (rises.max(axis=1) + 1e-6)) / _ZOOM)
    return float(max(widths))
