"""Which spots a photo does not show: those beyond its edge, under a hand or lost in glare."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.board import layout
from companion.vision.board.layout import Spot
from companion.vision.board.lines import Lines
from companion.vision.board.pictures import part
from companion.vision.board.reading import Picture

_SIZE = layout.WIDTH // 4, layout.HEIGHT // 4
_GLARING = 170  # in the weakest channel


class Hidden(NamedTuple):
    spots: set[Spot]
    glaring: set[Spot]  # some of those


def hidden(flat: Picture, lines: Lines, size: tuple[int, int]) -> Hidden:
    """A spot in the photo shows if it has the board's green, or else the fine detail of print or of a token."""
    small = cv2.resize(flat, _SIZE, interpolation=cv2.INTER_AREA).astype(np.float32)
    palest = small.min(axis=2)
    greenness = (small[..., 1] - small[..., 2]) / (small[..., 1] + 20)
    detail = abs(palest - cv2.blur(palest, (5, 5)))
    inside = [spot for spot, box in layout.SPOTS.items() if _in_photo(box.grown(-22), lines, size)]
    squares = [layout.SQUARES[spot] for spot in inside if spot in layout.SQUARES]
    if not squares:
        return Hidden(set(layout.SPOTS), set())
    green = greenness > 0.4 * np.median([np.percentile(part(greenness, box), 80) for box in squares])
    detail /= np.median([np.median(part(detail, box)) for box in squares]) + 1e-6
    sides = dict(zip(layout.SQUARES, lines.sides, strict=True))

    def shows(spot: Spot) -> bool:
        box = layout.SPOTS[spot]
        if part(green, box.grown(-10)).mean() > 0.25:
            return True
        if spot in sides:
            return bool(sides[spot] == 4 and (part(detail, box.grown(-12)) > 0.4).mean() > 0.3)
        return bool((part(detail, box) > 0.2).mean() > 0.22)  # a card's print may be pale

    covered = {spot for spot in inside if not shows(spot)}
    glaring = {spot for spot in covered if np.median(part(palest, layout.SPOTS[spot])) > _GLARING}
    return Hidden(covered | set(layout.SPOTS).difference(inside), glaring)


def _in_photo(box: layout.Box, lines: Lines, size: tuple[int, int]) -> bool:
    corners = lines.grid.to_photo(np.array(box.corners, float))
    return bool(((corners >= 0) & (corners < size)).all())
