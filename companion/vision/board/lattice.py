"""Finds lattices of dark squares between light lines, which is how the board's grid looks from anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.board.grid import Points, transformed
from companion.vision.board.reading import Picture

FEWEST_SQUARES = 6
_MOST_SEEDS, _MOST_QUADS = 12, 600
# A square's inside, in steps of the lattice, clockwise from the top left.
_INSIDE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.46


@dataclass(frozen=True, eq=False)
class Lattice:
    steps: NDArray[np.int64]  # each square's column and row, counted from any one of them
    corners: Points  # its four corners in the photo, in the order of _INSIDE


def ink(picture: Picture) -> Picture:
    """High on white and on yellow, and low on green."""
    return cv2.transform(picture, np.array([[0, 0.4, 0.6]]))


def lattices(picture: Picture) -> Iterator[Lattice]:
    """The likeliest to be the board first."""
    quads = _quads(picture)
    if len(quads) < FEWEST_SQUARES:
        return
    centres, sides = quads.mean(axis=1), np.sqrt([cv2.contourArea(quad.astype(np.float32)) for quad in quads])
    near = np.linalg.norm(centres[:, None] - centres, axis=2) < 2.6 * sides
    company = (near & (abs(np.log(sides[:, None] / sides)) < 0.2)).sum(axis=0)
    across, down = (0.85 * quads + 0.15 * centres[:, None]).round().astype(int).T
    _, green, red = np.median(picture[down, across], axis=0).T
    unused = company > 2
    for _ in range(_MOST_SEEDS):
        if not unused.any():
            return
        seed = int((unused * (company + 100 * (green > red))).argmax())
        members, lattice = _grown(quads, seed)
        unused[[seed, *members]] = False
        if len(members) >= FEWEST_SQUARES:
            yield lattice


def _quads(picture: Picture) -> Points:
    """The dark patches whose hulls have four corners. A hull is the same with a numeral or a token inside."""
    light = cv2.GaussianBlur(ink(picture), (3, 3), 0.6)
    ground = cv2.morphologyEx(light, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
    level = cv2.min(cv2.addWeighted(ground, 1.08, ground, 0, 9), cv2.add(cv2.blur(light, (61, 61)), np.full(1, 20.0)))
    outlines, family = cv2.findContours(cv2.compare(light, level, cv2.CMP_LT), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    quads = []
    for outline, parent in zip(outlines, family[0, :, 3] if outlines else (), strict=True):
        if parent >= 0 or not 60 < cv2.contourArea(outline) < light.size / 20:
            continue
        hull = cv2.convexHull(outline)
        quad = cv2.approxPolyDP(hull, 0.035 * cv2.arcLength(hull, True), True)
        if len(quad) == 4 and (area := cv2.contourArea(quad, True)) and abs(area) > 0.82 * cv2.contourArea(hull):
            quads.append((abs(area), quad[:: 1 if area > 0 else -1, 0]))
    quads.sort(key=lambda quad: -quad[0])
    return np.array([corners for _, corners in quads[:_MOST_QUADS]], float)


def _grown(quads: Points, seed: int) -> tuple[list[int], Lattice]:
    """Takes in the quads that lie where those so far say that squares should, ever further out."""
    members, lattice = [seed], Lattice(np.zeros((1, 2), np.int64), quads[[seed]])
    for reach in (1, 1, 2, 2, 2, 3, 3, 3):
        placed = transformed(quads, _to_steps(lattice)).reshape(-1, 4, 2).clip(-99, 99)
        first = placed.sum(axis=2).argmin(axis=1)
        order = np.arange(len(quads))[:, None], (first[:, None] + np.arange(4)) % 4
        centres = placed.mean(axis=1)
        steps = centres.round().astype(np.int64)
        fits = abs(placed[order] - centres[:, None] - _INSIDE).max(axis=(1, 2)) < 0.24
        fits &= abs(centres - steps).max(axis=1) < 0.3
        fits &= abs(steps[:, None] - lattice.steps).max(axis=2).min(axis=1) <= reach
        if not fits.any():
            break
        members, lattice = np.flatnonzero(fits).tolist(), Lattice(steps[fits], quads[order][fits])
    return members, lattice


def _to_steps(lattice: Lattice) -> NDArray[np.float64]:
    """A few squares cannot tell the perspective."""
    seen, ideal = lattice.corners.reshape(-1, 2), (lattice.steps[:, None] + _INSIDE).reshape(-1, 2)
    if len(lattice.steps) > 5 and (perspective := cv2.findHomography(seen, ideal)[0]) is not None:
        return np.asarray(perspective, float)
    return np.vstack([np.linalg.lstsq(np.column_stack([seen, np.ones(len(seen))]), ideal, rcond=None)[0].T, (0, 0, 1)])
