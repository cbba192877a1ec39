"""Compares thumbnails of frames, cheaply enough for every frame, blind to flicker and slight sway."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

import cv2
import numpy as np

from companion.vision.dice.pictures import LOG, Picture, discs, in_any_channel, likeness, mean_side, zoomed
from companion.vision.dice.reading import Die

_SIDE = 128
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_CHANGE = 14  # about a sixth brighter or darker
_STILL_PIXELS = 4
_MOST_THINGS = 4  # two dice, each parted from its shadow
_ARM = 2.5  # as many tops of dice as would cover what has changed at the edge
_SHIMMER = 0.2  # of the contrast round a pixel


def _clear_of_the_edge(boxes: Picture, picture: Picture) -> Picture:
    """For each box from OpenCV's connected components. An arm always reaches the edge."""
    return np.asarray(((boxes[:, :2] > 0) & (boxes[:, :2] + boxes[:, 2:4] < picture.shape[::-1])).all(axis=1))


class Thumbnail:
    def __init__(self, frame: Picture) -> None:
        self._zoom = _SIDE / mean_side(frame)
        self._small = zoomed(frame, self._zoom)
        self._log = cv2.LUT(self._small, LOG)
        self._detail = cv2.addWeighted(self._log, 1, cv2.blur(self._log, (21, 21)), -1, 128)

    @property
    def blank(self) -> bool:
        """As from a camera that is starting up, or in a dark room."""
        return int(self._small.max()) < 16

    @cached_property
    def _bounds(self) -> tuple[Picture, Picture]:
        """A little wider than each pixel's neighbours, since a fine pattern shimmers as the view sways."""
        low, high = cv2.erode(self._detail, _NEIGHBOURS), cv2.dilate(self._detail, _NEIGHBOURS)
        return cv2.addWeighted(low, 1 + _SHIMMER, high, -_SHIMMER, 0), cv2.addWeighted(
            high, 1 + _SHIMMER, low, -_SHIMMER, 0
        )

    def _changes(self, earlier: "Thumbnail") -> Picture:
        """Pixels unlike all their earlier neighbours, or the other way about."""
        beyond = np.zeros_like(self._detail)
        for one, other in ((self, earlier), (earlier, self)):
            low, high = other._bounds
            outside = cv2.max(cv2.subtract(low, one._detail), cv2.subtract(one._detail, high))
            beyond = cv2.max(beyond, outside)
        changes = in_any_channel(beyond, _CHANGE)
        changes[[0, -1]] = changes[:, [0, -1]] = 0  # Sway brings things in from beyond the edge.
        return changes

    def repeats(self, earlier: "Thumbnail") -> bool:
        return np.array_equal(self._small, earlier._small)

    def still_since(self, earlier: "Thumbnail") -> bool:
        return cv2.countNonZero(self._changes(earlier)) < _STILL_PIXELS

    def _patches(self, earlier: "Thumbnail") -> Picture:
        """The changes, without the scattered pixels that a swaying or drifting camera makes."""
        changes = self._changes(earlier)
        changes[cv2.blur(changes, (3, 3)) < 255 * 2.5 / 9] = 0
        return changes

    def untouched_since(self, earlier: "Thumbnail") -> bool:
        return cv2.countNonZero(self._patches(earlier)) < 3 * _STILL_PIXELS

    def motion_beside(self, dice: Sequence[Die], earlier: "Thumbnail") -> Literal["die", "arm"] | None:
        side = max(2.0, dice[0].size * self._zoom)
        changes = self._patches(earlier)
        changes[self._discs(dice, 1)] = 0
        if cv2.countNonZero(changes) < max(_STILL_PIXELS, 0.06 * side * side):
            return None
        reach = round(side) * 2 + 1
        joined = cv2.dilate(changes, np.ones((reach, reach), np.uint8))
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
        changed = np.bincount(labels[changes > 0].astype(np.intp), minlength=count)
        small = (boxes[:, 2:4].max(axis=1) < reach + 4 * side) & _clear_of_the_edge(boxes, labels)
        return "die" if (small & (changed > max(_STILL_PIXELS, 0.06 * side * side)))[1:].any() else "arm"

    def _discs(self, dice: Iterable[Die], sides: float) -> Picture:
        return discs(self._small, (die.place for die in dice), self._zoom, sides)

    def left(self, dice: list[Die], lying: "Thumbnail", before: "Thumbnail") -> list[bool]:
        """For each die, whether the table shows where it lay, and nothing hides it.

        The table there is like its surroundings or, if it has a pattern, like it was `before` the dice were thrown.
        """
        unlike, near, answers = self._unlike(lying), self._discs(dice, 1.4), []
        for die in dice:
            ring, spot = self._discs([die], 2.2) & ~near, self._discs([die], 0.45)
            if not ring.any() or not spot.any() or unlike[ring].mean() > 0.25:
                answers.append(False)
                continue
            now, then, bare = (it._log[spot] - np.median(it._log[ring], axis=0) for it in (self, lying, before))
            answers.append(any(np.abs(now - table).mean() < 0.4 * np.abs(then - table).mean() for table in (0, bare)))
        return answers

    def same_apart_from(self, dice: list[Die], earlier: "Thumbnail") -> bool:
        return bool(((self._changes(earlier) > 0) & ~self._discs(dice, 2.2)).mean() < 0.003)

    def same_around(self, die: Die, earlier: "Thumbnail") -> bool:
        """Whether the spot holds what it held before, however far out of focus that was."""
        spot = self._discs([die], 1.2)
        if not spot.any() or (self._changes(earlier)[self._discs([die], 0.7)] > 0).mean() < 0.02:
            return True
        side = max(1, round(die.size * self._zoom))
        now, before = (cv2.blur(thumbnail._detail, (side, side))[spot] for thumbnail in (self, earlier))
        return likeness(now, before) > 0.93 and bool(before.std() > 0.5 * now.std())

    def has_gained_dice(self, earlier: "Thumbnail", size: float | None) -> bool:
        """Whether something as large as a die or two has come, and no arm. It needs no network, and reads no face."""
        side = size * self._zoom if size else _SIDE / 12
        # Blurred, so that a fine pattern may come into focus.
        details = [cv2.blur(thumbnail._detail, (3, 3)) for thumbnail in (self, earlier)]
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(in_any_channel(cv2.absdiff(*details), _CHANGE))
        inside = _clear_of_the_edge(boxes, labels)
        if boxes[1:][~inside[1:], 4].sum() > _ARM * side * side:
            return False
        # What has come stands out now. What has left stood out before, and a cloth that has drifted always did.
        now, then = (np.bincount(labels.ravel(), np.abs(it - 128.0).sum(axis=2).ravel(), count) for it in details)
        come = boxes[inside & (now > 2.5 * then) & (boxes[:, 4] > 0.5 * side * side)]
        return 0 < len(come) <= _MOST_THINGS and bool((come[:, 2:4] < 5 * side).all())

    def _unlike(self, earlier: "Thumbnail", blur: int = 1) -> Picture:
        """Pixels of another colour, or much lighter or darker than a soft shadow would make them."""
        planes = cv2.split(cv2.blur(cv2.subtract(self._log, earlier._log, dtype=cv2.CV_32F), (blur, blur)))
        blue, green, red = (plane - np.median(plane[::4, ::4]) for plane in planes)
        tint = cv2.max(cv2.absdiff(red, green), cv2.absdiff(blue, green))
        return np.asarray((tint > _CHANGE * 0.8) | (np.abs(green) > _CHANGE * 2.5))

    def in_hand(self, dice: list[Die], table: "Thumbnail") -> bool:
        """Whether any of the dice has skin all around it, where there was table before."""
        for die in dice:
            ring = self._discs([die], 1.5) & ~self._discs(dice, 0.95)
            blue, green, red = np.median(self._small[ring], axis=0) if ring.any() else (0, 0, 0)
            skin = 1.1 * green < red < 2.2 * green and blue < 1.15 * green
            # A patterned table that has shifted is unlike itself pixel by pixel, but not patch by patch.
            if skin and all(self._unlike(table, blur)[ring].mean() > 0.6 for blur in (1, 7)):
                return True
        return False
