"""Pictures and places in them. They are prepared for the networks in the same way for training and for reading."""

import cmath
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]

CROP = 48
CROP_IN_SIDES = 1.7
CELL = 8
_MOST_LEAN = 0.89  # about 63 degrees

# On a log scale, a change of light adds the same to every pixel. The offset tames noise in the dark.
LOG = (np.log1p(np.arange(256) / 16) * 90).astype(np.uint8)

_FACE = np.flatnonzero(np.hypot(*np.mgrid[:CROP, :CROP] - (CROP - 1) / 2) < 0.4 * CROP / CROP_IN_SIDES)


class Place(NamedTuple):
    x: float
    y: float
    size: float
    score: float = 1

    def distance(self, other: "Place") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def mean_side(picture: Picture) -> float:
    return math.sqrt(picture.shape[0] * picture.shape[1])


def discs(picture: Picture, places: Iterable[Place], zoom: float, sides: float) -> Picture:
    """A mask of the picture, which is `zoom` times as large as the one that the places are in."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    for x, y, size, _ in places:
        cv2.circle(mask, (round(x * zoom), round(y * zoom)), math.ceil(size * sides * zoom), (255,), -1)
    return mask > 0


def zoomed(picture: Picture, zoom: float, least: int = 1) -> Picture:
    return shrink(picture, max(least, round(picture.shape[1] * zoom)), max(least, round(picture.shape[0] * zoom)))


def shrink(picture: Picture, width: int, height: int) -> Picture:
    """Resizes with up to four by four samples a pixel, at a cost that hardly grows with the source."""
    if picture.shape[1] > 2 * width:
        picture = cv2.resize(picture, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_LINEAR)


def as_jpeg(picture: Picture, longest: int, quality: int) -> bytes:
    scale = longest / max(picture.shape)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else picture
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decoded(file: bytes) -> Picture | None:
    return cv2.imdecode(np.frombuffer(file, np.uint8), cv2.IMREAD_COLOR)


def in_any_channel(difference: Picture, least: int) -> Picture:
    """A mask of where it is over `least`."""
    return cv2.bitwise_not(cv2.inRange(difference, np.zeros(3), np.full(3, float(least))))


def likeness(one: Picture, other: Picture) -> float:
    """The correlation of two patches: 1 if they differ only in brightness and contrast."""
    first, second = (patch.ravel() - patch.mean() for patch in (one, other))
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))


def colour_gap(one: Sequence[float], other: Sequence[float]) -> float:
    """Counts a difference of hue for more than one of brightness, which changes with the light."""
    ratios = [math.log((a + 30) / (b + 30)) for a, b in zip(one, other, strict=True)]
    brighter = sum(ratios) / 3
    return math.hypot(*(ratio - brighter for ratio in ratios), brighter * 0.5)


def crop_to_picture(x: float, y: float, size: float, turn: float = 0, lean: complex = 0) -> NDArray[np.float64]:
    """The map from a crop's pixels, counted from its middle, to the picture's.

    With a face's `lean`, the crop shows that face as if from straight above.
    """
    step = size * CROP_IN_SIDES / CROP
    right, down = cmath.rect(step, turn), cmath.rect(step, turn) * 1j
    if lean:
        along, lost = lean / abs(lean), 1 - math.sqrt(1 - min(abs(lean), _MOST_LEAN) ** 2)
        right, down = (axis - lost * along * (axis / along).real for axis in (right, down))
    return np.array([[right.real, down.real, x], [right.imag, down.imag, y]])


def cut_crop(picture: Picture, placing: NDArray[np.float64]) -> Picture:
    """Cuts out what a map from `crop_to_picture` covers; black stands for beyond the edge."""
    fineness = 2 if np.hypot(*placing[:, :2]).max() > 1.5 else 1
    side = CROP * fineness
    warp = placing / (fineness, fineness, 1)
    warp[:, 2] -= (warp[:, 0] + warp[:, 1]) * (side - 1) / 2
    crop = cv2.warpAffine(picture, warp, (side, side), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return crop if fineness == 1 else cv2.resize(crop, (CROP, CROP), interpolation=cv2.INTER_AREA)


def standardised(picture: Picture) -> NDArray[np.float32]:
    """Channels first, with the cast of the light and most of its strength taken out."""
    means, spreads = cv2.meanStdDev(picture)
    planes = np.array(cv2.split(picture), np.float32)
    planes -= means.astype(np.float32)[:, None]
    planes *= 1 / (float(spreads.mean()) + 10)
    return planes


def with_marks(crop: Picture) -> NDArray[np.float32]:
    """The standardised crop, and a fourth plane in which any die's marks are light on dark.

    That plane runs along the colour axis in which the top face varies most, towards the rarer end.
    It spares a small network from learning every face in every pair of colours.
    """
    planes = np.empty((4, CROP, CROP), np.float32)
    planes[:3] = standardised(crop)
    face = planes[:3].reshape(3, -1).take(_FACE, axis=1)
    middle = face.sum(axis=1) / len(_FACE)
    face -= middle[:, None]
    spread = face @ face.T / len(_FACE)
    _, variances, axes = cv2.eigen(spread)
    axis = axes[0] / (math.sqrt(max(variances[0, 0], 0)) + 0.05)
    along = axis @ face
    if along @ (along * along) < 0:
        axis = -axis
    marks = axis @ planes[:3].reshape(3, -1) - axis @ middle
    planes[3] = marks.clip(-3, 4).reshape(CROP, CROP)
    return planes
