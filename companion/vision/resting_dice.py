"""Remembers the dice that lie in the tray, and judges whether dice seen later were thrown anew."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from companion.vision.pictures import Picture, crop_to_picture, cut_crop
from companion.vision.reading import Die
from companion.vision.thumbnail import Thumbnail, likeness

# Distances, in sides of a die.
_IN_PLACE = 0.25
_NUDGE = 1.0
_FAR = 2.0

_FAINT = 0.6  # confidence


class Change(Enum):
    NONE = auto()
    NUDGED = auto()
    THROWN = auto()
    PARTLY = auto()  # some dice lie as before, the others are new
    UNCLEAR = auto()  # a hard nudge, or a feeble throw of the same faces


@dataclass(frozen=True, eq=False)
class DiePatch:
    """A die with a small picture of its top face, which shows if it has turned."""

    die: Die
    patch: Picture
    closer: Picture  # the same, a little enlarged, as the reader's sizes vary

    @staticmethod
    def of(die: Die, frame: Picture) -> "DiePatch":
        crop = cut_crop(frame, crop_to_picture(die.x, die.y, die.size * 0.65))
        grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)
        patch, closer = (cv2.resize(part, (14, 14), interpolation=cv2.INTER_AREA) for part in (grey, grey[3:-3, 3:-3]))
        return DiePatch(die, patch, closer)

    def distance(self, other: "DiePatch") -> float:
        return math.hypot(self.die.x - other.die.x, self.die.y - other.die.y) / max(self.die.size, other.die.size)

    def looks_like(self, other: "DiePatch") -> bool:
        pairs = (self.patch, other.patch), (self.closer, other.patch), (self.patch, other.closer)
        return any(likeness(*pair) > 0.8 for pair in pairs)

    def is_still(self, earlier: "DiePatch", slack: float = _IN_PLACE) -> bool:
        both_sure = self.die.doubt is None and earlier.die.doubt is None
        turned_over = both_sure and self.die.face != earlier.die.face
        return self.distance(earlier) < slack and not turned_over and self.looks_like(earlier)


Pairs = list[tuple[DiePatch, DiePatch]]


def _pairs(seen: Sequence[DiePatch], known: Sequence[DiePatch]) -> Pairs:
    """Each die seen with the nearest known die that it could be, slid but not rolled."""

    def could_be(new: DiePatch, old: DiePatch) -> bool:
        unread = new.die.doubt is not None or old.die.doubt is not None
        return new.die.face == old.die.face or (unread and new.distance(old) < 0.6)

    pairs: Pairs = []
    offers = [(new, old) for new in seen for old in known if could_be(new, old)]
    for new, old in sorted(offers, key=lambda offer: offer[0].distance(offer[1])):
        if not any(new is one or old is other for one, other in pairs):
            pairs.append((new, old))
    return pairs


def _slid_together(pairs: Pairs) -> bool:
    """As when the tray or the camera is pushed."""
    shifts = np.array([(new.die.x - old.die.x, new.die.y - old.die.y) for new, old in pairs])
    together = np.abs(shifts - shifts.mean(axis=0)).max() < _IN_PLACE * pairs[0][0].die.size
    return len(pairs) > 1 and bool(together) and all(new.looks_like(old) for new, old in pairs)


def _tumbles(die: Die, known: list[Die]) -> bool:
    """A die that merely slides stays flat, and keeps its face."""
    turned_over = die.doubt is None and all(die.face != old.face for old in known)
    return turned_over or (die.doubt == "cocked" and die.confidence > 0.9 and not any(old.doubt for old in known))


class RestingDice:
    """The dice already accounted for, and what has been seen of them since."""

    def __init__(self, patches: Sequence[DiePatch], thumbnail: Thumbnail, unless: "RestingDice | None" = None) -> None:
        """`unless` holds the dice before a doubtful throw, which may only have been hidden."""
        self._known = list(patches)
        self._former = unless._known if unless else []
        self._gone: set[DiePatch] = set()
        self._rolled = self._all_hidden = False
        self.thumbnail = thumbnail

    def explains_away(self, new: DiePatch, thumbnail: Thumbnail) -> bool:
        """Whether this is a known die's corner between fingers, or a pattern that was there all along."""
        present = (old for old in self._known if old not in self._gone)
        if any(new.distance(old) < 0.7 and new.die.size < 0.7 * old.die.size for old in present):
            return True
        if new.die.doubt is None:
            return False
        vouched_for = any(new.distance(old) < _NUDGE and old.die.confidence > _FAINT for old in self._known)
        return not vouched_for and thumbnail.same_around(new.die, self.thumbnail)

    def _was_overlooked(self, new: DiePatch, thumbnail: Thumbnail) -> bool:
        unknown = all(new.distance(old) > _NUDGE for old in self._known)
        return unknown and thumbnail.same_around(new.die, self.thumbnail)

    def all_among(self, seen: Sequence[DiePatch]) -> bool:
        return bool(seen) and len(_pairs(seen, self._known)) == len(self._known)

    def newcomers(self, seen: Sequence[DiePatch], thumbnail: Thumbnail) -> list[DiePatch]:
        """The dice that do not lie as before. Those missed before, through blur or poor light, do."""
        unmoved = [new for new, old in _pairs(seen, self._known) if self._unmoved(new, old)]
        return [new for new in seen if new not in unmoved and not self._was_overlooked(new, thumbnail)]

    def follow(self, seen: Sequence[DiePatch], thumbnail: Thumbnail, *, still: bool, for_long: bool) -> None:
        """Takes in one reading, at rest or not: dice that creep are followed, and bare spots noted."""
        back = [new.is_still(old, _IN_PLACE / 2) for new, old in _pairs(seen, self._former)]
        if len(back) == len(self._former) == len(seen) > 0 and all(back):
            self._known, self._former = self._former, []
        pairs = _pairs(seen, self._known)
        complete = len(pairs) == len(self._known) == len(seen)
        crept = not (self._gone or self._all_hidden) and all(new.distance(old) < 0.6 for new, old in pairs)
        if complete and (crept or all(new.is_still(old, _IN_PLACE / 2) for new, old in pairs)):
            self._gone, self._rolled, self._all_hidden = set(), False, False
            self._known = [old if new.die.doubt and not old.die.doubt else new for new, old in pairs]
            # An empty view that has changed may be a hand at rest, which is not to be learnt as table.
            if still and (seen or for_long or thumbnail.still_since(self.thumbnail)):
                self.thumbnail = thumbnail
            return
        dice = [old.die for old in self._known]
        self._all_hidden |= all(new.distance(old) > _IN_PLACE for new in seen for old in self._known)
        self._rolled |= any(
            all(new.distance(old) > _NUDGE for old in self._known) and _tumbles(new.die, dice) for new in seen
        )
        for old in self._known:
            missing = old not in self._gone and all(old.distance(new) > _NUDGE for new in seen)
            if missing and thumbnail.shows_table_under(old.die, dice, self.thumbnail):
                self._gone.add(old)
        if not seen and len(self._gone) == len(dice) and thumbnail.same_apart_from(dice, self.thumbnail):
            self._known, self._former, self._gone, self.thumbnail = [], [], set(), thumbnail

    def change(self, seen: Sequence[DiePatch], newcomers: Sequence[DiePatch]) -> Change:
        """What happened, given dice now at rest."""
        if not newcomers:
            return Change.NONE
        pairs = _pairs(seen, self._known)
        slid = [new for new, _ in pairs]
        if any(new not in slid for new in newcomers):
            surely_stayed = any(new.is_still(old) for new, old in pairs if old not in self._gone)
            return Change.PARTLY if surely_stayed else Change.THROWN
        return self._same_faces(pairs, whole=len(pairs) == len(self._known))

    def _unmoved(self, new: DiePatch, old: DiePatch) -> bool:
        if old in self._gone:
            return new.is_still(old, _IN_PLACE / 2)
        if self._all_hidden and new.die.doubt is None and old.die.doubt is None:
            return new.is_still(old)
        return new.distance(old) < (0.6 if new.die.doubt else _IN_PLACE)

    def _same_faces(self, pairs: Pairs, *, whole: bool) -> Change:
        moves = [new.distance(old) for new, old in pairs]
        stayed = any(new.is_still(old) for new, old in pairs if old not in self._gone)
        if stayed and whole and self._all_hidden and self._gone and (max(moves) > _FAR or self._rolled):
            return Change.UNCLEAR  # One die may by chance have landed just as it lay.
        if stayed or _slid_together(pairs):
            return Change.NUDGED if whole else Change.NONE
        if self._rolled:
            return Change.THROWN
        all_moved = min(moves) > _IN_PLACE / 2
        if len(self._gone) == len(self._known):
            # A hand of the table's colour can make a die that never moved seem gone.
            return Change.THROWN if all_moved else Change.UNCLEAR
        unseen = self._all_hidden and len(pairs) > 1 and all_moved
        if max(moves) < _NUDGE and not (self._gone or unseen):
            return Change.NUDGED if whole else Change.NONE
        least = _IN_PLACE if unseen else _NUDGE
        return Change.THROWN if min(moves) > least and max(moves) > _FAR else Change.UNCLEAR
