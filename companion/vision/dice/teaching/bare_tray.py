"""What the tray looks like with nothing in it, and what is new in a later picture."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from companion.vision.dice.pictures import LOG, Picture, Place, discs, in_any_channel, likeness, mean_side, zoomed
from companion.vision.dice.reading import Change

_SIDE = 160
_NEIGHBOURS = np.ones((3, 3), np.uint8)
# On the log scale: what counts as a change, and the edge that tells a thing from a shadow.
_CHANGE, _EDGE = 20, 40
_OTHER_LIGHT = 75  # about twice or half the light
_MOST_SHIFT = 0.12  # of the mean side
_MOVED, _MOST_CHANGED = 0.1, 0.45  # shares of the picture
_MOST_BLOBS = 4


def reduced(picture: Picture) -> Picture:
    return cv2.GaussianBlur(zoomed(picture, _SIDE / mean_side(picture), least=8), (3, 3), 0.6)


def _edges(log: Picture) -> Picture:
    grey = cv2.cvtColor(log, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray(grey - cv2.blur(grey, (15, 15)))


def _shift(bare: "BareTray", log: Picture) -> tuple[float, float]:
    (x, y), certainty = cv2.phaseCorrelate(bare.edges, _edges(log))
    return (x, y) if certainty > 0.15 and math.hypot(x, y) < _MOST_SHIFT * _SIDE else (0, 0)


class BareTray:
    """`floor` marks the inside of the tray, or the whole picture if its walls could not be made out."""

    def __init__(self, small: Picture, floor: Picture | None = None) -> None:
        self.small = small
        self.floor = np.full(small.shape[:2], 255, np.uint8) if floor is None else floor
        self.log = cv2.LUT(small, LOG)

    @staticmethod
    def under(pictures: Sequence[tuple[Picture, Sequence[Place]]]) -> "BareTray":
        """From pictures of one view with the dice at these places. What dice hide in all of them is painted in."""
        layers, dice = [], []
        for picture, places in pictures:
            small, zoom = reduced(picture), _SIDE / mean_side(picture)
            hidden = discs(small, places, zoom, 1.3).astype(np.uint8)
            layers.append(np.asarray(cv2.inpaint(small, hidden, 3, cv2.INPAINT_TELEA), np.uint8))
            dice += [Place(x * zoom, y * zoom, size * zoom) for x, y, size, _ in places]
        return BareTray(np.median(layers, axis=0).astype(np.uint8)).walled(dice)

    def walled(self, dice: Sequence[Place]) -> "BareTray":
        """Finds the floor: the even region that holds all these places, which are in the small picture's pixels."""
        if not dice:
            return self
        smooth = cv2.medianBlur(self.log, 7)
        steep = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, _NEIGHBOURS).max(axis=2) > 12
        _, regions = cv2.connectedComponents((~steep).astype(np.uint8), connectivity=4)
        near = discs(regions, dice, 1, 1)
        own = np.bincount(regions[near & ~steep].astype(np.intp), minlength=2).argmax()
        region = (regions == own).astype(np.uint8)
        floor = np.zeros_like(region)
        if own:
            cv2.fillConvexPoly(floor, cv2.convexHull(cv2.findNonZero(region)), (255,))
        side = max(place.size for place in dice)
        roomy = cv2.countNonZero(floor) > max(25 * side**2, 0.15 * floor.size)
        if not roomy or region.sum() < 0.85 * cv2.countNonZero(floor) or (floor[near] == 0).mean() > 0.1:
            return BareTray(self.small)
        # The wall's own shade is no part of the even region, but dice lie in it.
        reach = round(0.6 * side) * 2 + 1
        return BareTray(self.small, cv2.dilate(floor, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach))))

    @property
    def outline(self) -> list[tuple[float, float]]:
        """Of the floor, in shares of the picture's width and height."""
        height, width = self.floor.shape
        corners = cv2.approxPolyDP(cv2.convexHull(cv2.findNonZero(self.floor)), 1, closed=True)[:, 0]
        return [((x + 0.5) / width, (y + 0.5) / height) for x, y in corners.tolist()]

    @cached_property
    def edges(self) -> Picture:
        return _edges(self.log)


class Differences:
    """One picture, laid over the bare tray. Sway, a pushed tray and a change of light are taken out."""

    def __init__(self, bare: BareTray, picture: Picture) -> None:
        self._zoom = _SIDE / mean_side(picture)
        self._log = cv2.LUT(reduced(picture), LOG)
        self._same_shape = self._log.shape == bare.log.shape
        if not self._same_shape:
            bare = BareTray(reduced(picture))
        across, down = _shift(bare, self._log)
        moving, size = np.array([[1.0, 0, across], [0, 1, down]]), bare.floor.shape[::-1]
        self._before = cv2.warpAffine(bare.log, moving, size, borderMode=cv2.BORDER_REPLICATE)
        self._floor = cv2.warpAffine(bare.floor, moving, size, borderMode=cv2.BORDER_REPLICATE) > 0
        # Each colour has its own gain, which undoes the camera's white balance as well.
        gains = np.median((self._log[::8, ::8].astype(np.int16) - self._before[::8, ::8]).reshape(-1, 3), axis=0)
        self._gain = float(np.abs(gains).max())
        self._now = cv2.subtract(self._log, np.append(gains, 0))
        low, high = cv2.erode(self._before, _NEIGHBOURS), cv2.dilate(self._before, _NEIGHBOURS)
        beyond = cv2.max(cv2.subtract(low, self._now), cv2.subtract(self._now, high))
        self._changed = cv2.medianBlur(in_any_channel(beyond, _CHANGE), 3)  # without the specks of a dark picture
        self._things: dict[float, list[Picture]] = {}

    @property
    def change(self) -> Change | None:
        """What seems to have happened to the view. In one picture, an arm can look the same."""
        if self._gain > _OTHER_LIGHT:
            return "light"
        return None if self._same_shape and self._share < _MOVED else "moved"

    def usable(self, size: float) -> bool:
        """Whether enough is as it was for new things of this size to stand out."""
        return self._same_shape and self._share < _MOST_CHANGED and len(self._things_of(size)) <= _MOST_BLOBS

    @property
    def _share(self) -> float:
        return cv2.countNonZero(self._changed) / self._changed.size

    def inside(self, place: Place) -> bool:
        return bool(self._floor[discs(self._floor, [place], self._zoom, 0.2)].any())

    def had(self, place: Place) -> bool:
        """Whether what is there now was there on the bare tray."""
        spot = discs(self._floor, [place], self._zoom, 0.8)
        if not spot.any() or (self._changed[spot] > 0).mean() > 0.08:
            return False
        return likeness(self._log[spot], self._before[spot]) > 0.8

    def blobs(self, size: float, dice: Sequence[Place] = (), *, touching: bool = True) -> list[Picture]:
        """The points of each new thing on the floor that could be a die or two, apart from these dice.

        An arm comes in from the edge, and a shadow has no sharp edges, so neither is one.
        What is `touching` a die may be another that lies flush, or only its shadow from a hard light.
        """
        area, things = (size * self._zoom) ** 2, self._things_of(size)
        unexplained = self._floor & ~discs(self._floor, dice, self._zoom, 0.95) if things else self._floor
        rest = (thing & unexplained for thing in things if touching or unexplained[thing & self._floor].all())
        real = (own for own in rest if own.sum() > 0.3 * area and (own & self._sharp).sum() > 0.15 * area)
        return [np.argwhere(own)[:, ::-1] / self._zoom for own in real]

    def _things_of(self, size: float) -> list[Picture]:
        if size not in self._things:
            side = size * self._zoom
            reach = max(1, round(side / 4)) * 2 + 1
            joined = cv2.morphologyEx(self._changed, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
            _, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
            corners, area = np.hstack([boxes[:, :2], labels.shape[::-1] - boxes[:, :2] - boxes[:, 2:4]]), boxes[:, 4]
            fitting = (area > 0.3 * side**2) & (area < np.where(corners.min(axis=1) == 0, 2, 8) * side**2)
            self._things[size] = [labels == label for label in np.flatnonzero(fitting) if label]
        return self._things[size]

    @cached_property
    def _sharp(self) -> Picture:
        difference = cv2.addWeighted(self._now, 0.5, self._before, -0.5, 128)
        return np.asarray(in_any_channel(cv2.morphologyEx(difference, cv2.MORPH_GRADIENT, _NEIGHBOURS), _EDGE // 2) > 0)
