"""Proposes the places in a picture where a die's top face may be."""

import math
from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np

from companion.vision.dice.pictures import CELL, Picture, Place, mean_side, shrink, standardised

# The network knows dice of 8 to 44 pixels, so three levels span a 37th of the picture to all of it. Each level has its
# mean side and the least score that counts: the coarse ones have few cells, and can afford to be generous.
FEW_LEVELS = {296: 0.3, 104: 0.1, 48: 0.1}
_ALL_LEVELS = {296: 0.3, 168: 0.3, 104: 0.1, 72: 0.1, 48: 0.1}  # any die is seen at two sizes or more
_FINE_SIDE = 592
_LONGEST_SIDE = 1024
_BEST_DIE = 17  # pixels
_LEAST_SCORE = 0.3
_MOST_PLACES = 64


class Finder:
    def __init__(self, model: Path) -> None:
        # One network a level, because OpenCV plans afresh whenever the input's shape changes.
        weights = np.fromfile(model, np.uint8)
        self._networks = {side: cv2.dnn.readNetFromONNX(weights) for side in (0, _FINE_SIDE, *_ALL_LEVELS)}

    def places(self, picture: Picture, levels: Mapping[int, float] = _ALL_LEVELS) -> list[Place]:
        """The likeliest first."""
        level, found = picture, []
        for side, least in levels.items():
            level = _level(level, picture, side)
            found += _peaks(self._answer(level, side), least, picture)
        return _distinct(found) if min(picture.shape[:2]) >= 2 * CELL else []

    def places_of_size(self, picture: Picture, size: float) -> list[Place]:
        """One level only, which is all that dice of a known size need."""
        side = min(_FINE_SIDE, round(mean_side(picture) * _BEST_DIE / size))
        found = _peaks(self._answer(_level(picture, picture, side), 0), _LEAST_SCORE, picture)
        return _distinct(found) if min(picture.shape[:2]) >= 2 * CELL else []

    def small_places(self, picture: Picture) -> list[Place]:
        """Dice down to a 75th of the picture, at over three times the cost of `places`."""
        if mean_side(picture) < 1.6 * max(_ALL_LEVELS):
            return []  # Dice so small would have too few pixels to be read.
        found = _peaks(self._answer(_level(picture, picture, _FINE_SIDE), _FINE_SIDE), _LEAST_SCORE, picture)
        return _distinct([place for place in found if place.size < mean_side(picture) / 22])

    def _answer(self, level: Picture, side: int) -> Picture:
        self._networks[side].setInput(standardised(level)[None])
        answer: Picture = self._networks[side].forward()[0]
        return answer


def _level(source: Picture, picture: Picture, side: int) -> Picture:
    height, width = picture.shape[:2]
    zoom = min(side / mean_side(picture), _LONGEST_SIDE / max(height, width))
    columns, rows = (max(2, round(length * zoom / CELL)) for length in (width, height))
    return shrink(source, columns * CELL, rows * CELL)


def _distinct(found: list[Place]) -> list[Place]:
    kept: list[Place] = []
    for place in sorted(found, key=lambda place: -place.score):
        x, y, size, _ = place
        for other in kept:  # Spelt out, as it runs hundreds of times a picture.
            if math.hypot(x - other.x, y - other.y) < 0.5 * other.size and 0.55 < size / other.size < 1.8:
                break
        else:
            kept.append(place)
            if len(kept) == _MOST_PLACES:
                break
    return kept


def _peaks(answer: Picture, least: float, picture: Picture) -> list[Place]:
    cell_height, cell_width = picture.shape[0] / answer.shape[1], picture.shape[1] / answer.shape[2]
    rows, columns = np.nonzero(answer[0] > math.log(least / (1 - least)))
    cells = zip(rows.tolist(), columns.tolist(), answer[:, rows, columns].T.tolist(), strict=True)
    return [
        Place(
            x=(column + 0.5 + dx) * cell_width - 0.5,
            y=(row + 0.5 + dy) * cell_height - 0.5,
            size=2 * math.exp(log_size) * math.sqrt(cell_width * cell_height),
            score=1 / (1 + math.exp(-logit)),
        )
        for row, column, (logit, dx, dy, log_size) in cells
    ]
