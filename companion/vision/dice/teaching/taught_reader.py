"""Reads a picture with two opinions, the networks' and the table's own. Where they differ, it asks."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.dice.finding.reader import Opinion, Reader, as_die, real_dice
from companion.vision.dice.pictures import Picture, Place, colour_gap, mean_side
from companion.vision.dice.reading import Die, Reading
from companion.vision.dice.teaching.bare_tray import Differences
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.templates import Sample, face_colour

# Likeness to a sample: less is another thing altogether, and more is that very face.
ALIKE, SAME = 0.6, 0.85
# A face's misfit over the next best face's: below the first it is plain, and above the second it could be either.
_PLAIN, _EITHER = 0.55, 0.85
_OTHER_COLOUR = 0.35
_WAVERS = 0.2  # the networks' chance of a face that is not their first choice, and that they do not rule out
# Sides between two places. A side face is nearer than a neighbour can be.
_SAME_DIE, _SIDE_FACE = 0.75, 0.92
# A hunt tries so many spots at most, so many sides apart.
_MOST_TRIES, _GRID = 300, 0.08


@dataclass(frozen=True, eq=False)
class _Match:
    """One place, with the networks' opinion and its likeness to each sample."""

    opinion: Opinion
    place: Place
    crop: Picture
    samples: tuple[Sample, ...]
    likeness: NDArray[np.float32]
    hunted: bool  # The templates chose the place, so the networks' agreement is no second opinion.

    @cached_property
    def best(self) -> Sample:
        return self.samples[self.likeness.argmax()]

    @cached_property
    def score(self) -> float:
        return float(self.likeness.max())

    def misfit(self, face: int, marked: bool | None = None) -> float:
        """Of the sample that is most like it among those of this face, and of this die if one is named."""
        own = [one.face == face and marked in (None, one.marked) for one in self.samples]
        return 1.005 - float(self.likeness.max(where=own, initial=-1))

    @cached_property
    def contest(self) -> float:
        return self.misfit(self.best.face) / min(self.misfit(face) for face in range(1, 7) if face != self.best.face)

    @property
    def known(self) -> bool:
        if self.hunted:
            return self.score > SAME and not self.other_colour
        agreed = self.opinion.die > 0.5 and self.best.face == self.opinion.face and self.contest < _EITHER
        return self.score > (ALIKE if agreed else SAME) and (self.opinion.evident or not self.other_colour)

    @cached_property
    def other_colour(self) -> bool:
        seen = face_colour(self.crop)
        return min(colour_gap(seen, one.colour) for one in self.samples if one.face == self.best.face) > _OTHER_COLOUR


class TaughtReader:
    """`dice` is how many make a throw, if that is known. Once they are all found, it searches no further."""

    def __init__(self, reader: Reader, knowledge: Knowledge, dice: int | None = None) -> None:
        self._reader, self.knowledge, self._expected = reader, knowledge, dice
        self._shift: tuple[float, float] | None = None

    def read(self, picture: Picture, *, hurry: bool = False) -> Reading:
        """In a `hurry` it only says where dice may be, and all its faces are the networks' first guess."""
        size, bare = self.knowledge.size * mean_side(picture), self.knowledge.bare
        opinions = self._reader.search_for(picture, size, hurry=hurry)
        if hurry and len(found := real_dice(opinions)) == self._expected:
            return Reading(tuple(as_die(opinion, found, picture) for opinion in found))
        differences = Differences(bare, picture, self._shift if hurry else None) if bare else None
        self._shift, change = (differences.shift, differences.change) if differences else (None, None)
        if differences and not differences.usable(size):
            differences, change = None, change or "moved"
        if hurry:
            return self._glance(picture, opinions, differences, size)
        if sum(opinion.evident for opinion in real_dice(opinions)) != self._expected:
            opinions += self._reader.search(picture)
        matches = self._dice(picture, opinions, differences, size)
        dice = [self._die(match, matches, picture) for match in matches]
        outside = [die for die in dice if differences and not differences.inside(die.place)]
        # A die beyond the tray's walls counts only if the throw is short without it.
        if outside and self._expected in (None, len(dice) - len(outside)):
            dice = [die for die in dice if die not in outside or (self._expected is None and not die.foreign)]
        places, whole = [die.place for die in dice], len(dice) == self._expected
        stray = bool(differences and differences.blobs(size, places, touching=not whole))
        return Reading(tuple(sorted(dice, key=lambda die: die.x)), stray=stray, change=change)

    def _glance(self, picture: Picture, opinions: list[Opinion], new: Differences | None, size: float) -> Reading:
        found = [it for it in real_dice(opinions) if not (new and new.had(it.place))]
        dice = [as_die(opinion, found, picture) for opinion in found]
        for blob in new.blobs(size, [it.place for it in found]) if new else ():
            x, y = blob.mean(axis=0).tolist()
            dice.append(Die(x, y, size, 1, 0, numeral=False, colour=(0, 0, 0), doubt="face"))
        return Reading(tuple(dice))

    def _dice(self, picture: Picture, opinions: list[Opinion], new: Differences | None, size: float) -> list[_Match]:
        """Known faces first, and then whatever else the networks take for a die."""
        opinions = [it for it in opinions if not (new and new.had(it.place))]
        matches: list[_Match] = []

        def free(place: Place, reach: float) -> bool:
            return all(place.distance(it.place) > reach * min(place.size, it.place.size) for it in matches)

        def take(candidates: list[_Match], reach: float = _SAME_DIE) -> None:
            for match in sorted(candidates, key=lambda match: -match.score):
                if match.known and free(match.place, reach):
                    matches.append(match)

        dice = real_dice(opinions)
        sized = [it for it in opinions if it in dice or 0.6 < it.place.size / size < 1.6]
        tried = {it: self._best_match(picture, it, size) for it in sized if it in dice or it.die > 0.1}
        take([match for opinion, match in tried.items() if opinion in dice])
        take([match for opinion, match in tried.items() if opinion not in dice and match.score > SAME], _SIDE_FACE)
        for _ in range(2):  # a blob may be two dice that lie flush
            sure = [it.place for it in matches] + [it.place for it in dice if it.evident]
            take([self._hunt(picture, blob, size) for blob in new.blobs(size, sure)] if new else [])
        if not new and len(matches) < (self._expected or 1):
            take([self._hunt(picture, self._by_colour(picture, size, matches), size)])
        enough = len(matches) == self._expected
        for opinion in dice:
            reach = _SAME_DIE if opinion.evident else _SIDE_FACE
            place, taken = opinion.place, (it.place for it in matches)
            hidden = any(place.distance(other) < reach * max(place.size, other.size) for other in taken)
            if not hidden and (opinion.evident or not enough):
                matches.append(tried[opinion])
        return matches

    def _best_match(self, picture: Picture, opinion: Opinion, size: float) -> _Match:
        """Dice that the networks did not know in set-up are also badly placed by them."""
        match = self._match(picture, opinion)
        if opinion.evident or match.score > 0.9 or not any(sample.misread for sample in match.samples):
            return match
        around = np.mgrid[-4:5, -4:5].reshape(2, -1).T * _GRID * size + opinion.place[:2]
        hunted = self._hunt(picture, around, size)
        return hunted if hunted.known and hunted.score > match.score else match

    def _match(self, picture: Picture, opinion: Opinion, place: Place | None = None) -> _Match:
        templates = self.knowledge.templates
        # An evident die is well placed already, and a walk could end with one of its pips in the middle, as a one.
        lean, steps = 0 if place else opinion.view.lean, 1 if opinion.evident else 3
        centre, crop, likeness = templates.centred(picture, place or opinion.place, lean, 1 if place else steps)
        return _Match(opinion, centre, crop, templates.samples, likeness, hunted=bool(place))

    def _hunt(self, picture: Picture, points: Picture, size: float) -> _Match:
        """Tries the templates all over something that the networks did not find, and then asks them about the best."""
        grid = np.unique(np.round(points / (_GRID * size)), axis=0) * _GRID * size
        grid, templates = grid[:: math.ceil(len(grid) / _MOST_TRIES)], self.knowledge.templates
        # With dice that the networks cannot read at all, everything rests on the hunt, so it tries other sizes too.
        zooms = (1, 0.92, 1.08) if all(sample.misread for sample in templates.samples) else (1,)
        centred = (
            templates.centred(picture, Place(x, y, size * zoom, 0.5))
            for zoom in zooms
            for x, y in grid[np.argsort(-templates.scan(picture, grid, size * zoom))[:3]].tolist()
        )
        place, *_ = max(centred, key=lambda found: found[2].max())
        return self._match(picture, self._reader.study(picture, place, hurry=True), place)

    def _by_colour(self, picture: Picture, size: float, found: list[_Match]) -> Picture:
        """The points most like a face in their mean colour, for when the bare tray is not known."""
        step = _GRID * size
        small = cv2.resize(picture, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
        means = np.log(cv2.blur(small, (11, 11)).astype(np.float32) + 20)
        shown = (one.colour for one in self.knowledge.samples if one.shown)
        gaps = np.min([np.abs(means - np.log(np.add(colour, 20))).sum(axis=2) for colour in shown], axis=0)
        for match in found:
            cv2.circle(gaps, (round(match.place.x / step), round(match.place.y / step)), 10, (99,), -1)
        nearest = np.unravel_index(np.argsort(gaps, axis=None)[:_MOST_TRIES], gaps.shape)
        return np.column_stack(nearest[::-1]) * step

    def _die(self, match: _Match, matches: list[_Match], picture: Picture) -> Die:
        opinion, place = match.opinion, match.place
        die = replace(as_die(opinion, [it.opinion for it in matches], picture), x=place.x, y=place.y, size=place.size)
        face, sure = _verdict(match)
        # On a face that the networks misread, they also see a tilt or a finger that is not there.
        whole = match.best.misread and match.score > SAME and match.contest < _PLAIN
        whole = whole or (die.doubt == "cocked" and self._lies_flat(match, matches, picture))
        doubt = die.doubt if die.doubt not in (None, "face") and not whole else None if sure else "face"
        sample = Sample(face, match.crop, place.size / mean_side(picture), _marked(match, face), not opinion.evident)
        foreign = match.score < ALIKE or match.other_colour
        die = replace(die, face=face, doubt=doubt, legible=die.legible and face == opinion.face)
        return replace(die, marked=sample.marked, foreign=foreign, disputed=face != opinion.face, sample=sample)

    def _lies_flat(self, match: _Match, matches: list[_Match], picture: Picture) -> bool:
        """A die beside another can seem to lean. It does not, if it matches as well when given its neighbour's lean."""
        leans = (other.opinion.view.lean for other in matches if other is not match and other.opinion.evident)
        scores = (self.knowledge.templates.centred(picture, match.place, lean)[2].max() for lean in leans)
        return match.opinion.view.cocked < 0.9 and max(scores, default=0) > max(0.93, match.score - 0.005)


def _verdict(match: _Match) -> tuple[int, bool]:
    """The face, and whether it is sure."""
    opinion, best = match.opinion, match.best
    unknown = match.score < ALIKE or match.other_colour or all(one.face != opinion.face for one in match.samples)
    if unknown and (opinion.evident or not (best.misread and match.known)):
        return opinion.face, opinion.evident  # the table has nothing to say of this die or this face
    plain = match.score > SAME and match.contest < _PLAIN
    if best.face == opinion.face:
        likely = match.score > SAME and match.contest < _EITHER and opinion.face_chance > 0.7
        return best.face, plain or likely or (opinion.evident and not match.hunted)
    objects = match.score > SAME and match.misfit(best.face) / match.misfit(opinion.face) < _PLAIN
    # A face that the networks misread in set-up may be fooling them again, as a clear die's 1 does.
    suspect = any(
        one.misread and one.face != opinion.face and match.misfit(one.face) * _EITHER < match.misfit(opinion.face)
        for one in match.samples
    )
    if opinion.evident and not (objects or suspect or best.misread):
        return opinion.face, True
    if plain and not opinion.evident and opinion.view.faces[best.face - 1] > _WAVERS:
        return best.face, True
    # They differ. That is settled only where set-up has shown the networks to be wrong about this very face.
    return best.face, plain and best.misread and len({sample.face for sample in match.samples}) == 6


def _marked(match: _Match, face: int) -> bool | None:
    """By its marks if the two dice differ in those, and else by its colour."""
    own = [sample for sample in match.samples if sample.face == face and sample.marked is not None]
    if len({sample.marked for sample in own}) < 2:
        return own[0].marked if own else None
    marked, plain = match.misfit(face, marked=True), match.misfit(face, marked=False)
    if min(marked, plain) < 0.4 * max(marked, plain):
        return marked < plain
    seen = face_colour(match.crop)
    marked, plain = (min(colour_gap(seen, one.colour) for one in own if one.marked is which) for which in (True, False))
    return marked < plain if abs(marked - plain) > _OTHER_COLOUR / 2 else None
