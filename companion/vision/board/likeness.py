"""How much a photo's colours are like the board's, which tells which way round a lattice of squares lies."""

import functools

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.board import layout
from companion.vision.board.reading import Picture

_SKETCH_ZOOM = 0.06
_SKETCH = round(layout.WIDTH * _SKETCH_ZOOM), round(layout.HEIGHT * _SKETCH_ZOOM)
_OPPONENTS = np.array([[0, -1, 1], [-1, 0.5, 0.5], [0.1, 0.2, 0.2]], np.float32)  # red, yellow, and a little of light
_HAND = np.ones((9, 9), np.uint8)  # in the sketch's pixels: larger than any patch of print that is not green


class Colours:
    def __init__(self, small: Picture, full_width: int, earlier: Picture | None = None) -> None:
        self._models = [_sketch()]
        if earlier is not None:
            shrunk = cv2.GaussianBlur(cv2.resize(earlier, _SKETCH, interpolation=cv2.INTER_AREA), (3, 3), 0.6)
            known = cv2.transform(shrunk.astype(np.float32), _OPPONENTS)
            self._models.append((known, _uncovered(known)))
        tones = cv2.transform(cv2.blur(small, (3, 3)).astype(np.float32), _OPPONENTS)
        self._tones = np.dstack([tones, np.ones(small.shape[:2], np.float32)])  # the last is 0 beyond the edge
        zoom = small.shape[1] / full_width
        self._from_photo = np.array([[zoom, 0, zoom / 2 - 0.5], [0, zoom, zoom / 2 - 0.5], [0, 0, 1]])

    def likeness(self, perspective: NDArray[np.generic]) -> float:
        """The correlation with a sketch of the board or with its earlier photo, if it lies so."""
        warp = self._from_photo @ np.asarray(perspective, float) @ [[1, 0, 0.5], [0, 1, 0.5], [0, 0, _SKETCH_ZOOM]]
        seen = cv2.warpPerspective(self._tones, warp, _SKETCH, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        shows = (seen[..., 3] > 0.99) & _uncovered(seen)
        return max(_correlation(seen[shows & known][:, :3], model[shows & known]) for model, known in self._models)


def _uncovered(tones: Picture) -> NDArray[np.bool_]:
    covered = cv2.morphologyEx((tones[..., 0] > -3).astype(np.uint8), cv2.MORPH_OPEN, _HAND)
    return np.asarray(cv2.dilate(covered, _HAND[:3, :3]) == 0)


def _correlation(one: Picture, other: Picture) -> float:
    if len(one) < 400:
        return 0
    one, other = ((part - part.mean(axis=0)).ravel() for part in (one, other))
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))


@functools.cache
def _sketch() -> tuple[Picture, NDArray[np.bool_]]:
    """The board as it looks from far away, and where no card lies on it."""
    blue, orange, red, black = (220, 160, 100), (40, 160, 240), (100, 80, 230), (50, 45, 45)
    horses = (blue, blue, orange, red, black, red, orange, blue, blue)
    patches = [
        *(
            (box.grown(3), (115, 140, 110) if bet.startswith("place") else (65, 135, 110))
            for (bet, _), box in layout.SQUARES.items()
        ),
        *zip(layout.SPECIALS.values(), (blue, orange, red, black), strict=True),
        *zip((box.grown(-20) for box in layout.PRINTED_HORSES.values()), horses, strict=True),
    ]
    sketch: Picture = np.full((layout.HEIGHT // 5, layout.WIDTH // 5, 3), (65, 105, 55), np.float32)
    for box, colour in patches:
        left, top, right, bottom = (round(edge / 5) for edge in box)
        sketch[top:bottom, left:right] = colour
    sketch = cv2.GaussianBlur(cv2.resize(sketch, _SKETCH, interpolation=cv2.INTER_AREA), (3, 3), 0.7)
    printed = np.zeros(_SKETCH[::-1], bool)
    printed[round(128 * _SKETCH_ZOOM) : round(1280 * _SKETCH_ZOOM), 1:-2] = True
    return cv2.transform(sketch, _OPPONENTS), printed
