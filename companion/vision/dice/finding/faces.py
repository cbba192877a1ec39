"""Takes one close look at a place in a picture, with the face network."""

import cmath
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.dice.pictures import CROP, Picture, Place, crop_to_picture, cut_crop, with_marks

_FACE = slice(CROP * 9 // 32, CROP * 23 // 32, 2)

# Of the six faces, and last of any other mark, such as a logo.
Chances = NDArray[np.float64]


@dataclass(frozen=True)
class View:
    """The network's opinion, in probabilities. The place's score is that of its being the top of a cube with marks."""

    place: Place
    faces: Chances
    numeral: float
    cocked: float
    hidden: float
    lean: complex  # the top face's normal across the line of sight, as x + yj
    crop: Picture

    @staticmethod
    def mean(views: list["View"]) -> "View":
        """At the last view's place, since each view centres the next."""
        count, last = len(views), views[-1]
        if count == 1:
            return last
        return View(
            place=last.place._replace(score=sum(view.place.score for view in views) / count),
            faces=np.add.reduce([view.faces for view in views]) / count,
            numeral=sum(view.numeral for view in views) / count,
            cocked=sum(view.cocked for view in views) / count,
            hidden=sum(view.hidden for view in views) / count,
            lean=sum(view.lean for view in views) / count,
            crop=last.crop,
        )

    @property
    def colour(self) -> tuple[int, int, int]:
        """The median of the top face, which is the body's since pips cover less than half."""
        pixels = np.sort(self.crop[_FACE, _FACE].reshape(-1, 3), axis=0)
        blue, green, red = pixels[len(pixels) // 2].tolist()
        return red, green, blue


class FaceNetwork:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def view(self, picture: Picture, place: Place, zoom: float = 1, turn: float = 0) -> View:
        size = place.size * zoom
        crop = cut_crop(picture, crop_to_picture(place.x, place.y, size, turn))
        odds = np.exp(answer := self._answer(crop))
        die, *_, numeral, cocked, hidden = (odds / (1 + odds))[:11].tolist()
        dx, dy, _, across, down = answer[11:].tolist()
        upright = cmath.rect(1, turn)
        centre = complex(place.x, place.y) + complex(dx, dy) * upright * size
        found = Place(centre.real, centre.imag, size * min(max(float(odds[13]), 0.6), 1.6), die)
        return View(found, odds[1:8] / odds[1:8].sum(), numeral, cocked, hidden, complex(across, down) * upright, crop)

    def from_above(self, picture: Picture, view: View, turn: float) -> Chances:
        """A face that has been placed, with its slant undone. Then it may be turned any way."""
        x, y, size, _ = view.place
        odds = np.exp(self._answer(cut_crop(picture, crop_to_picture(x, y, size, turn, view.lean)))[1:8])
        return np.asarray(odds / odds.sum())

    def _answer(self, crop: Picture) -> NDArray[np.float64]:
        self._network.setInput(with_marks(crop)[None])
        return np.asarray(self._network.forward()[0], np.float64)
