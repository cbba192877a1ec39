"""Runs the two networks: one finds tokens on the flattened board, and one tells what each is."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.board import layout, pictures
from companion.vision.board.reading import COLOURS, VALUES, Picture

MODELS = Path(__file__).parent / "models"
TURNS = 4  # at which each crop is looked at
_FAINTEST, _MOST_PLACES = 0.015, 100
_BATCH = 16


class Place(NamedTuple):
    x: float
    y: float
    logit: float


class Opinions(NamedTuple):
    """A row for each crop. All but the features are logits."""

    present: NDArray[np.float32]
    stacked: NDArray[np.float32]
    colours: NDArray[np.float32]
    values: NDArray[np.float32]
    features: NDArray[np.float32]


def chances(logits: NDArray[np.floating]) -> NDArray[np.float64]:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True), dtype=float)
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def chance(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


class Finder:
    def __init__(self, models: Path = MODELS) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(models / "finder.onnx", np.uint8))

    def places(self, flat: Picture, faintest: float = _FAINTEST) -> list[Place]:
        """Where there may be a token, the likeliest first."""
        self._network.setInput(pictures.planes(pictures.overview(flat))[None])
        logits, across, down = self._network.forward()[0]
        peaks = (logits == cv2.dilate(logits, np.ones((3, 3), np.uint8))) & (logits > math.log(faintest))
        places: list[Place] = []
        for row, column in sorted(np.argwhere(peaks).tolist(), key=lambda cell: -logits[cell[0], cell[1]]):
            x, y = (
                float(cell + 0.5 + off[row, column]) * pictures.CELL for cell, off in ((column, across), (row, down))
            )
            if all(math.hypot(x - other.x, y - other.y) > layout.TOKEN / 2 for other in places):
                places.append(Place(x, y, float(logits[row, column])))
            if len(places) == _MOST_PLACES:
                break
        return places


class Classifier:
    def __init__(self, models: Path = MODELS) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(models / "classifier.onnx", np.uint8))

    def opinions(self, crops: Sequence[Picture]) -> Opinions:
        """The mean over several turns, which is steadier than any one."""
        turns = [pictures.turning(math.tau * (turn + 0.25) / TURNS) for turn in range(TURNS)]
        answers = []
        for start in range(0, len(crops), _BATCH // TURNS):
            some = crops[start : start + _BATCH // TURNS]
            batch = [pictures.with_numeral(pictures.close_up(crop, turn)) for crop in some for turn in turns]
            # OpenCV lays the network out afresh whenever the size of a batch changes.
            self._network.setInput(np.stack(batch + batch[:1] * (_BATCH - len(batch))))
            answers.append(self._network.forward()[: len(batch)].reshape(len(some), TURNS, -1).mean(axis=1))
        parts = np.cumsum([1, 1, len(COLOURS), len(VALUES), 2])
        present, stacked, colours, values, _, features = np.split(np.vstack(answers), parts, axis=1)
        return Opinions(present[:, 0], stacked[:, 0], colours, values, features)
