"""Compares a die's top face with the faces that this table has shown, at every angle at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.dice.pictures import CROP, CROP_IN_SIDES, Picture, Place, crop_to_picture, cut_crop

# A face is read along rings, so that turning it is a shift, and one Fourier transform tries every turn.
_SIDE = CROP / CROP_IN_SIDES
_RADII = np.linspace(0.04, 0.42, 8) * _SIDE  # short of the edge, where the light and the neighbours differ
_ANGLES, _WAVES = 48, 15
_FOURIER = np.exp(-2j * np.pi * np.outer(np.arange(_WAVES), np.arange(_ANGLES)) / _ANGLES).astype(np.complex64)
_BACK = (_FOURIER.conj().T * np.where(np.arange(_WAVES), 2, 1) / _ANGLES).astype(np.complex64)
# The network's centre and size waver, so neighbouring ones are tried as well: x, y and zoom.
_STEP = 0.045
_TRIES = np.array([(x, y, zoom) for zoom in (1, 0.92, 1.08) for x in (0, -_STEP, _STEP) for y in (0, -_STEP, _STEP)])

_Maps = tuple[NDArray[np.float32], NDArray[np.float32]]


@dataclass(frozen=True, eq=False)
class Sample:
    """One face of one die. `size` is a share of the picture's mean side, and `crop` shows the face from straight above.

    `misread` says that the networks were not sure of this face, or took it for another.
    """

    face: int
    crop: Picture
    size: float
    marked: bool | None = None
    misread: bool = False
    shown: bool = False  # in set-up, and so never forgotten to make room

    @cached_property
    def colour(self) -> Sequence[float]:
        return face_colour(self.crop)


def face_colour(crop: Picture) -> Sequence[float]:
    """The mean of the face, marks and all."""
    part = slice(CROP // 4, -CROP // 4)
    return cv2.mean(crop[part, part])[:3]


def face_crop(picture: Picture, place: Place, lean: complex = 0) -> Picture:
    """From straight above, so that a face seen from the side turns like any other."""
    return cut_crop(picture, crop_to_picture(place.x, place.y, place.size, lean=lean))


def _ring_maps(tries: NDArray[np.float64]) -> _Maps:
    """A row for each angle, and along it each try's rings."""
    points = np.exp(2j * np.pi * np.arange(_ANGLES) / _ANGLES)[:, None, None] * _RADII
    centres = (CROP - 1) / 2 * (1 + 1j) + (tries[:, 0] + 1j * tries[:, 1]) * _SIDE
    spots = (centres[:, None] + tries[:, 2, None] * points).reshape(_ANGLES, -1)
    return spots.real.astype(np.float32), spots.imag.astype(np.float32)


_MIDDLE, _AROUND = _ring_maps(_TRIES[:1]), _ring_maps(_TRIES)


def _spectra(crop: Picture, maps: _Maps) -> NDArray[np.complex64]:
    """For each wave round the rings and each try: every ring's and colour's part, scaled to a length of one in all."""
    smooth = cv2.GaussianBlur(crop, (5, 5), 0.8).astype(np.float32)
    rings, tries = cv2.remap(smooth, *maps, cv2.INTER_LINEAR).reshape(_ANGLES, -1), maps[0].shape[1] // len(_RADII)
    coloured = (_FOURIER @ rings).reshape(_WAVES, tries, len(_RADII), 3)
    coloured[0] -= coloured[0].mean(axis=1, keepdims=True)
    waves = coloured.reshape(_WAVES, tries, -1)
    power = np.square(waves.view(np.float32)).sum(axis=2)
    # A blank face stays near zero, and is like nothing.
    length = np.sqrt((2 * power.sum(axis=0) - power[0]) / _ANGLES + _ANGLES * len(_RADII))
    return np.asarray(waves / length[:, None], np.complex64)


class Templates:
    """Likeness is a correlation: 1 for the same face in any light and at any angle."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = tuple(samples)
        spectra = np.concatenate([_spectra(sample.crop, _MIDDLE) for sample in samples], axis=1)
        self._spectra = np.ascontiguousarray(spectra.conj().transpose(0, 2, 1))

    def likeness(self, crop: Picture) -> NDArray[np.float32]:
        """To each sample."""
        return np.asarray(self._scores(crop, _AROUND).max(axis=0))

    def scan(self, picture: Picture, points: NDArray[np.float64], size: float) -> NDArray[np.float32]:
        """For each point, the best likeness of a face of this size with its middle there."""
        corner, zoom = points.min(axis=0) - CROP_IN_SIDES / 2 * size, _SIDE / size
        (left, top), (width, height) = corner * zoom, (np.ptp(points, axis=0) * zoom + CROP).astype(int).tolist()
        part = cv2.warpAffine(picture, np.array([[zoom, 0, -left], [0, zoom, -top]]), (width, height))
        tries = np.column_stack([(points - points.min(axis=0)) / size, np.ones(len(points))])
        return np.asarray(self._scores(part, _ring_maps(tries)).max(axis=1))

    def centred(
        self, picture: Picture, place: Place, lean: complex = 0, steps: int = 3
    ) -> tuple[Place, Picture, NDArray[np.float32]]:
        """Walks to where the face is most like any sample. Gives that place, its crop and its likeness to each."""
        likeness = np.full(len(self.samples), -1, np.float32)
        for _ in range(steps):
            crop = face_crop(picture, place, lean)
            scores = self._scores(crop, _AROUND)
            likeness = np.maximum(likeness, scores.max(axis=0))
            x, y, zoom = _TRIES[scores.max(axis=1).argmax()]
            if (x, y, zoom) == (0, 0, 1) or likeness.max() > 0.95:
                break
            place = place._replace(x=place.x + x * place.size, y=place.y + y * place.size, size=place.size * zoom)
        return place, crop, likeness

    def _scores(self, crop: Picture, maps: _Maps) -> NDArray[np.float32]:
        """A row for each try, and a column for each sample."""
        products = (_spectra(crop, maps) @ self._spectra).reshape(_WAVES, -1)
        return np.asarray((_BACK @ products).real.max(axis=0).reshape(-1, len(self.samples)))
