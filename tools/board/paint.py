"""Colours, and strokes of paint on a picture. Colours are blue, green and red, from 0 to 255."""

import colorsys
import functools

import cv2
import numpy as np

from companion.vision.board.layout import Box
from tools.board import typefaces

Rng = np.random.Generator
Span = tuple[float, float]
WHITE = np.full(3, 243, np.float32)


def colour(rng: Rng, hue: Span = (0, 360), saturation: Span = (0, 1), value: Span = (0.1, 1)) -> np.ndarray:
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb[::-1], np.float32) * 255


def pick(rng: Rng, choices: list | tuple) -> object:
    return choices[rng.integers(len(choices))]


def cover(picture: np.ndarray, left: int, top: int, opacity: np.ndarray, paint: np.ndarray) -> None:
    """Lays a colour, or a patch of the opacity's size, on the picture."""
    height, width = opacity.shape
    x0, y0, x1, y1 = max(left, 0), max(top, 0), min(left + width, picture.shape[1]), min(top + height, len(picture))
    if x0 >= x1 or y0 >= y1:
        return
    if paint.ndim == 1:
        paint = cv2.repeat(paint.astype(np.uint8)[None, None], height, width)
    part = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
    picture[y0:y1, x0:x1] = cv2.blendLinear(paint[part], picture[y0:y1, x0:x1], opacity[part], 1 - opacity[part])


@functools.lru_cache(4096)
def _lettering(typeface: str, text: str, height: int, widest: int) -> np.ndarray:
    shape, zoom = typefaces.shape(typeface, text), height / typefaces.HEIGHT
    across = min(zoom, widest / (shape.shape[1] - 2 * typefaces.MARGIN))
    return cv2.resize((shape + 1).clip(0, 1), None, fx=across, fy=zoom, interpolation=cv2.INTER_AREA)


class Sheet:
    """A picture to draw on in the board's units, a pixel each, with the origin `margin` from its corner."""

    def __init__(self, picture: np.ndarray, margin: int = 0) -> None:
        self.picture, self.margin = picture, margin

    def _fine(self, points: object) -> np.ndarray:
        return ((np.asarray(points, float) + self.margin - 0.5) * 8).round().astype(np.int32)

    def polygon(self, points: object, paint: np.ndarray, line: int = 0) -> None:
        if line:
            cv2.polylines(self.picture, [self._fine(points)], True, paint.tolist(), line, cv2.LINE_AA, 3)
        else:
            cv2.fillPoly(self.picture, [self._fine(points)], paint.tolist(), cv2.LINE_AA, 3)

    def box(self, box: Box, paint: np.ndarray, line: int = 0, rounded: float = 0) -> None:
        arcs = np.radians(np.add.outer((180, 270, 0, 90), (0, 30, 60, 90)))
        points = np.array(box.grown(-rounded).corners)[:, None] + rounded * np.dstack([np.cos(arcs), np.sin(arcs)])
        self.polygon(points.reshape(-1, 2) if rounded else box.corners, paint, line)

    def disc(self, at: Span, radius: float, paint: np.ndarray, line: int = -1) -> None:
        cv2.circle(self.picture, self._fine(at).tolist(), round(radius * 8), paint.tolist(), line, cv2.LINE_AA, 3)

    def text(self, text: str, at: Span, height: float, paint: np.ndarray, typeface: str, widest: float = 400) -> None:
        ink = _lettering(typeface, text, round(height), round(widest))
        left, top = (round(middle + self.margin - side / 2) for middle, side in zip(at, ink.shape[::-1], strict=True))
        cover(self.picture, left, top, ink, paint)


def clouds(rng: Rng, size: tuple[int, int], cells: int) -> np.ndarray:
    """Smooth noise, mostly from -1 to 1."""
    return cv2.resize(rng.normal(0, 0.5, (cells, cells)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
