"""Prepares a flattened board for the networks, in the same way for training and for reading."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.board import layout
from companion.vision.board.reading import Picture

ZOOM = 0.8  # pixels to a unit, on the flattened board
OVERVIEW = (240, 360)  # the finder's picture of it
CELL = layout.WIDTH / OVERVIEW[0] * 4  # units to each of the finder's answers
CROP = 80  # pixels of the flattened board round a token
CLOSE_UP = 48  # the classifier's picture of a crop's middle
_CLOSE_UP_STEP = 1.42
_WHITE = 240

_FACE = (np.hypot(*np.mgrid[:CLOSE_UP, :CLOSE_UP] - (CLOSE_UP - 1) / 2) < 0.31 * CLOSE_UP).astype(np.uint8)


def part(flat: Picture, box: layout.Box) -> Picture:
    left, top, right, bottom = (max(0, round(edge * flat.shape[1] / layout.WIDTH)) for edge in box)
    return flat[top:bottom, left:right]


def balanced(flat: Picture) -> Picture:
    """Takes out the light's tint and strength, knowing that the place squares are printed in white."""
    left, _, right = layout.COLUMNS["place"]
    pixels = part(flat, layout.Box(left, layout.GRID.top, right, layout.GRID.bottom))[::2, ::2].reshape(-1, 3)
    palest = pixels.min(axis=1)
    if not palest.any():
        return flat
    white = np.median(pixels[palest >= np.percentile(palest[palest > 0], 92)], axis=0)
    return cv2.transform(flat, np.diag(_WHITE / np.maximum(white, 60)))


def overview(flat: Picture) -> Picture:
    return cv2.resize(flat, OVERVIEW, interpolation=cv2.INTER_AREA)


def planes(picture: Picture) -> NDArray[np.float32]:
    return np.ascontiguousarray(picture.transpose(2, 0, 1), np.float32) / np.float32(64) - np.float32(2)


def crop_at(flat: Picture, x: float, y: float) -> Picture:
    return cv2.getRectSubPix(flat, (CROP, CROP), (x * ZOOM - 0.5, y * ZOOM - 0.5))


def turning(turn: float) -> NDArray[np.float64]:
    return np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])


def close_up(crop: Picture, linear: NDArray[np.float64], shift: NDArray[np.float64] | float = 0) -> Picture:
    """The middle of a crop, seen through a turn or some other linear map."""
    linear = linear * _CLOSE_UP_STEP
    warp = np.column_stack([linear, (CROP - 1) / 2 + shift - linear.sum(axis=1) * (CLOSE_UP - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(crop, warp, (CLOSE_UP, CLOSE_UP), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def with_numeral(token: Picture) -> NDArray[np.float32]:
    """A close-up's planes, and a fourth in which a white numeral stands out as well on pale pink as on navy."""
    stack = np.empty((4, CLOSE_UP, CLOSE_UP), np.float32)
    stack[:3] = planes(token)
    palest = stack[:3].min(axis=0)
    mean, spread = (figure.item() for figure in cv2.meanStdDev(palest, mask=_FACE))
    stack[3] = ((palest - mean) / (spread + 0.05)).clip(-3, 3)
    return stack
