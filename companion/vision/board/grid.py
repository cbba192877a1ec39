"""Where each point of the board is in a photo: one perspective, and a bend for each of the six panels."""

from collections.abc import Callable
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.board import layout
from companion.vision.board.reading import Picture

Points = NDArray[np.float64]  # a row for each, across and down

_STEP = 10  # pixels between the points that a flattening works out exactly
_STIFFNESS = 0.02  # keeps a panel flat where little of it is seen


def panel_weights(points: Points) -> NDArray[np.float64]:
    """How much each of the panels' twelve corners moves each point."""
    across = np.array([np.interp(points[:, 0], layout.FOLDS_ACROSS, own) for own in np.eye(3)])
    down = np.array([np.interp(points[:, 1], layout.FOLDS_DOWN, own) for own in np.eye(4)])
    return (down[:, None] * across).reshape(12, -1).T


def transformed(points: Points, homography: NDArray[np.floating]) -> Points:
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, float).reshape(1, -1, 2), homography)[0], float)


@dataclass(frozen=True, eq=False)
class Grid:
    """In the photo, as in OpenCV, whole numbers are the middles of pixels."""

    perspective: NDArray[np.float64]
    bends: Points = field(default_factory=lambda: np.zeros((12, 2)))  # in the board's units

    def to_photo(self, points: Points) -> Points:
        return transformed(points + panel_weights(points) @ self.bends, self.perspective)


def fitted(on_board: Points, in_photo: Points) -> Grid | None:
    """The grid that best takes the one to the other, heeding little the points that are far out."""
    perspective = cv2.findHomography(on_board, in_photo)[0]
    if perspective is None or np.linalg.cond(perspective) > 1e12:
        return None
    weights, trust = panel_weights(on_board), np.ones((len(on_board), 1))
    errors = transformed(in_photo, np.linalg.inv(perspective)) - on_board
    for _ in range(4):
        bends = np.linalg.solve(weights.T @ (weights * trust) + _STIFFNESS * np.eye(12), weights.T @ (errors * trust))
        trust = 1 / (1 + ((errors - weights @ bends) ** 2).sum(axis=1, keepdims=True) / 9)
    return Grid(np.asarray(perspective, float), np.asarray(bends, float))


def flattened(picture: Picture, to_photo: Callable[[Points], Points], zoom: float) -> Picture:
    """The whole board, upright, at `zoom` pixels to a unit. It is black beyond the photo's edge."""
    width, height = round(layout.WIDTH * zoom), round(layout.HEIGHT * zoom)
    across, down = ((np.arange(side // _STEP + 3) - 0.5) * _STEP / zoom for side in (width, height))
    source = to_photo(np.dstack(np.meshgrid(across, down)).reshape(-1, 2)).reshape(len(down), -1, 2)
    middle = source[len(down) // 2 :, len(across) // 2 :]
    stride = np.linalg.norm([middle[0, 1] - middle[0, 0], middle[1, 0] - middle[0, 0]], axis=1).mean() / _STEP
    while stride > 1.7 and min(picture.shape[:2]) > 1:  # or thin lines would fall between the samples
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        source, stride = (source - 0.5) / 2, stride / 2
    fine = cv2.resize(source.clip(-9999, 30000).astype(np.float32), None, fx=_STEP, fy=_STEP)
    fine = fine[_STEP : _STEP + height, _STEP : _STEP + width]
    return cv2.remap(picture, fine[..., 0], fine[..., 1], cv2.INTER_CUBIC if stride < 1 else cv2.INTER_LINEAR)
