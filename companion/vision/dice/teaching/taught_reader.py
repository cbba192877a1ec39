"""Reads a picture as the untaught reader does, with what the table has shown as further evidence."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from companion.vision.dice.finding.reader import Opinion, Reader, reading_of, the_throw
from companion.vision.dice.pictures import CROP, CROP_IN_SIDES, Picture, Place, mean_side
from companion.vision.dice.reading import ANY_DICE, Die, Expected, Reading
from companion.vision.dice.teaching.bare_tray import Differences
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.match import Match
from companion.vision.dice.teaching.templates import Sample

# Sides between two places. A side face is nearer than a neighbour can be.
_NEIGHBOUR = 0.92
# A hunt tries so many spots at most, so many sides apart.
_MOST_TRIES, _GRID = 300, 0.08


class TaughtReader:
    def __init__(self, reader: Reader, knowledge: Knowledge) -> None:
        self._reader, self.knowledge = reader, knowledge
        self._taken_for = _mistakes(reader, knowledge.samples)

    def glance(self, picture: Picture, expected: Expected) -> Reading:
        """Dice with faces that the networks do not know are found by what is new on the bare tray."""
        size, bare = expected.size or self._size(picture), self.knowledge.bare
        reading = self._reader.glance(picture, replace(expected, size=size))
        hard = any(sample.misread for sample in self.knowledge.samples)
        if len(reading.dice) == expected.count or not (
            hard and bare and (new := Differences(bare, picture)).usable(size)
        ):
            return reading
        middles = (blob.mean(axis=0).tolist() for blob in new.blobs(size, [die.place for die in reading.dice]))
        unread = (Die(x, y, size, 1, 0, numeral=False, colour=(0, 0, 0), doubt="face") for x, y in middles)
        return Reading((*reading.dice, *unread))

    def read(self, picture: Picture, expected: Expected = ANY_DICE) -> Reading:
        size, bare, count = self._size(picture), self.knowledge.bare, expected.count
        new = Differences(bare, picture) if bare else None
        change = new.change if new else None
        if new and not new.usable(size):
            new, change = None, change or "moved"
        opinions = self._reader.opinions(picture, replace(expected, size=expected.size or size))
        matches = self._matches(picture, [it for it in opinions if not (new and new.had(it.place))], new, count)
        # A die beyond the tray's walls counts only if the throw is short without it.
        inside = [it for it in matches if not new or new.inside(it.place) or not (count or it.foreign)]
        found = the_throw([match.opinion for match in inside], count)
        if count and len(found) < count:
            found = the_throw([match.opinion for match in matches], count)
        own = [next(match for match in matches if match.opinion.view is opinion.view) for opinion in found]
        dice = tuple(_with_sample(*pair, picture) for pair in zip(reading_of(found, picture).dice, own, strict=True))
        stray = bool(new and new.blobs(size, [die.place for die in dice], touching=False))
        return Reading(dice, stray=stray, change=change)

    def _size(self, picture: Picture) -> float:
        return self.knowledge.size * mean_side(picture)

    def _matches(
        self, picture: Picture, opinions: list[Opinion], new: Differences | None, count: int | None
    ) -> list[Match]:
        """Of the networks' dice. While one is missing or unclear, known faces are looked for elsewhere."""
        size, views = self._size(picture), [it.view for it in the_throw(opinions, None) + the_throw(opinions, count)]
        likely = [it for it in opinions if any(it.view is view for view in views)]
        matches = [self._match(picture, it) for it in likely]

        def plain() -> list[Place]:
            return [match.place for match in matches if match.opinion.evident]

        def take(found: list[Match]) -> None:
            for match in sorted((it for it in found if it.known), key=lambda it: -it.score):
                if all(match.place.distance(other) > _NEIGHBOUR * size for other in plain()):
                    matches.append(match)

        if len(plain()) != count:
            others = (it for it in opinions if it not in likely and it.cube > 0.1 and 0.6 < it.place.size / size < 1.6)
            take([self._match(picture, it) for it in others])
        for _ in range(2):  # a blob may be two dice that lie flush
            if new and len(plain()) != count:
                take([self._hunt(picture, blob, size) for blob in new.blobs(size, plain())])
        return matches

    def _match(self, picture: Picture, opinion: Opinion) -> Match:
        templates = self.knowledge.templates
        # An evident die is well placed already, and a walk could end with one of its pips in the middle, as a one.
        place, crop, likeness = templates.centred(
            picture, opinion.place, opinion.view.lean, 1 if opinion.evident else 3
        )
        return Match(opinion, place, crop, templates.samples, likeness, self._taken_for)

    def _hunt(self, picture: Picture, points: Picture, size: float) -> Match:
        """Tries the samples all over something that the networks did not find, and then asks them about the best."""
        grid = np.unique(np.round(points / (_GRID * size)), axis=0) * _GRID * size
        grid, templates = grid[:: math.ceil(len(grid) / _MOST_TRIES)], self.knowledge.templates
        spots = grid[np.argsort(-templates.scan(picture, grid, size))[:3]].tolist()
        centred = (templates.centred(picture, Place(x, y, size, 0.5)) for x, y in spots)
        place, crop, likeness = max(centred, key=lambda found: found[2].max())
        opinion = self._reader.study(picture, place, hurry=True)
        return Match(opinion, place, crop, templates.samples, likeness, self._taken_for)


def _mistakes(reader: Reader, samples: tuple[Sample, ...]) -> NDArray[np.float64]:
    """For each true face, the most chance that the networks give each other face in a sample that they misread."""
    mistakes, middle = np.zeros((6, 6)), Place((CROP - 1) / 2, (CROP - 1) / 2, CROP / CROP_IN_SIDES, 1)
    for sample in (one for one in samples if one.misread):
        chances = reader.study(sample.crop, middle, hurry=True).chances[:6]
        mistakes[sample.face - 1] = np.maximum(mistakes[sample.face - 1], chances)
    mistakes[0, 5] = mistakes[0].any()  # A one that is misread is as a rule on a clear die, with its six below.
    np.fill_diagonal(mistakes, 0)
    return mistakes


def _with_sample(die: Die, match: Match, picture: Picture) -> Die:
    networks = match.networks
    sample = Sample(die.face, match.crop, match.place.size / mean_side(picture), match.marked, not networks.evident)
    return replace(die, marked=sample.marked, foreign=match.foreign, disputed=die.face != networks.face, sample=sample)
