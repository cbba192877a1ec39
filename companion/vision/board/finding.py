"""Finds the board in a photo, and which way up it lies. It goes by lines and colours, and reads no word."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import cv2
import numpy as np

from companion.vision.board import layout
from companion.vision.board.grid import Points, fitted
from companion.vision.board.lattice import FEWEST_SQUARES, Lattice, ink, lattices
from companion.vision.board.likeness import Colours
from companion.vision.board.lines import Lines, followed
from companion.vision.board.reading import BadPhoto, Flaw, Picture, Point

_SIDES = (1100, 1700, 700, 2400, 450)  # to look for the lattice at, in turn
_INSIDES = np.array([box.grown(-3).corners for box in layout.SQUARES.values()], float).reshape(9, 7, 4, 2)
# A board laid rightly scores about 0.7, one laid wrongly up to 0.4, and green tiles 0.1.
_ALIKE, _A_LITTLE_ALIKE, _CLEAR_LEAD = 0.46, 0.22, 0.25
_MOST_LATTICES, _MOST_WAYS, _MOST_FITS = 16, 150, 2
_NEARLY_ALL_SIDES = 3.95


# A way that the board may lie: some points on it, and where they are in the photo.
_Way = tuple[Points, Points]


def find_board(picture: Picture, corners: Sequence[Point] | None = None, earlier: Picture | None = None) -> Lines:
    """`corners` are those of the ruled grid, in any order, in parts of the picture's width and height.

    `earlier` is a flattened photo of the same board, by which even a corner of it can be known.
    """
    inked, colours = ink(picture), Colours(_shrunk(picture, 400), picture.shape[1], earlier)

    def follow(way: _Way) -> Lines | None:
        return followed(inked, grid) if (grid := fitted(*way)) else None

    if corners is not None:
        turns = _by_likeness(colours, _turns_of(np.array(corners, float) * picture.shape[1::-1] - 0.5))
        if turns and (lines := follow(turns[0][1])):
            return lines
    fits, flaw = list[Lines](), Flaw.NO_BOARD
    for lattice in islice(_lattices(picture), _MOST_LATTICES):
        ways = _by_likeness(colours, _ways_to_lie(lattice))
        best, second, *_ = *(likeness for likeness, _ in ways), 0, 0
        if best < _ALIKE or best - second < _CLEAR_LEAD * (1 - second):
            if best > _A_LITTLE_ALIKE and flaw == Flaw.NO_BOARD:
                flaw = Flaw.HALF_A_BOARD  # too little of it to tell which part
        elif not (lines := follow(ways[0][1])):
            flaw = Flaw.BLUR  # the colours are there, and the lines are not
        else:
            fits.append(lines)
            if len(fits) == _MOST_FITS or lines.sides.mean() > _NEARLY_ALL_SIDES:
                break
    if not fits:
        raise BadPhoto(Flaw.BLUR if _is_a_green_blur(picture) else flaw)
    return max(fits, key=lambda lines: int(lines.sides.sum()))


def _is_a_green_blur(picture: Picture) -> bool:
    """It has green enough for a board, and edges that are hardly softened by more blur."""
    small = _shrunk(picture, min(700, max(picture.shape))).astype(np.float32)
    blue, green, red = small.transpose(2, 0, 1)
    steepest, softened = (
        np.percentile(cv2.magnitude(cv2.Sobel(light, -1, 1, 0), cv2.Sobel(light, -1, 0, 1)), 99.8)
        for light in (ink(small), cv2.GaussianBlur(ink(small), (0, 0), 2))
    )
    return bool((green > np.maximum(red + 10, blue)).mean() > 0.05 and 20 < steepest < 1.4 * softened)


def _shrunk(picture: Picture, longest: int) -> Picture:
    size = [max(1, round(side * longest / max(picture.shape))) for side in picture.shape[1::-1]]
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2:  # which is much faster than at one go
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)


def _lattices(picture: Picture) -> Iterator[Lattice]:
    for side in dict.fromkeys(min(side, round(1.6 * max(picture.shape))) for side in _SIDES):
        small = _shrunk(picture, side)
        zoom = np.array(picture.shape[1::-1]) / small.shape[1::-1]
        for lattice in lattices(small):
            yield Lattice(lattice.steps, (lattice.corners + 0.5) * zoom - 0.5)


def _ways_to_lie(lattice: Lattice) -> Iterator[_Way]:
    """The turns and shifts that put the most of the lattice on the board's squares. It may take in cards too."""
    steps, corners, ways = lattice.steps, lattice.corners, []
    for _ in range(4):
        steps, corners = steps[:, ::-1] * (-1, 1), np.roll(corners, 1, axis=1)
        steps = steps - steps.min(axis=0)
        spare = np.array((6, 8)) - steps.max(axis=0)
        moved = steps + np.array(list(product(*(range(min(room, 0) - 3, max(room, 0) + 4) for room in spare))))[:, None]
        inside = ((moved >= 0) & (moved < (7, 9))).all(axis=2)
        ways += [
            (moved[way, inside[way]], corners[inside[way]]) for way in np.argsort(-inside.sum(axis=1))[:_MOST_WAYS]
        ]
    ways.sort(key=lambda way: -len(way[0]))
    for moved, corners in ways[:_MOST_WAYS]:
        if len(moved) >= max(FEWEST_SQUARES, 0.8 * len(ways[0][0])):
            yield _INSIDES[moved[:, 1], moved[:, 0]].reshape(-1, 2), corners.reshape(-1, 2)


def _turns_of(corners: Points) -> Iterator[_Way]:
    across, down = (corners - corners.mean(axis=0)).T
    clockwise = corners[np.arctan2(down, across).argsort()]
    if len(corners) == 4 and cv2.isContourConvex(clockwise.astype(np.float32)):
        yield from ((np.array(layout.GRID.corners, float), np.roll(clockwise, turn, axis=0)) for turn in range(4))


def _by_likeness(colours: Colours, ways: Iterator[_Way]) -> list[tuple[float, _Way]]:
    scored = [(colours.likeness(flat), way) for way in ways if (flat := cv2.findHomography(*way)[0]) is not None]
    return sorted(scored, key=lambda pair: -pair[0])
