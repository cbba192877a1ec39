"""One place in a picture beside the faces that the table has shown, and the opinion that both together give."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from companion.vision.dice.finding.reader import Opinion
from companion.vision.dice.pictures import Picture, Place, colour_gap
from companion.vision.dice.teaching.templates import Sample, face_colour

# Likeness to a sample: less is another thing altogether, and more is that very face.
_ALIKE, _SAME = 0.6, 0.85
# These four were fitted to rendered dice. A face is 8 times as likely for half the misfit, between these bounds.
_SHARPNESS, _LEAST_MISFIT, _MOST_MISFIT = 3, 0.05, 0.7
_SLIP = 0.015  # the chance that the networks overlook a face which they misread in set-up
_AGAIN = 0.6  # that they take it for the same other face again, as with the pips that show through a clear die
_OTHER_COLOUR = 0.35


@dataclass(frozen=True, eq=False)
class Match:
    networks: Opinion
    place: Place
    crop: Picture
    samples: tuple[Sample, ...]
    likeness: NDArray[np.float32]
    taken_for: NDArray[np.float64]  # for each true face, what the networks made of it in set-up

    @cached_property
    def best(self) -> Sample:
        return self.samples[self.likeness.argmax()]

    @cached_property
    def score(self) -> float:
        return float(self.likeness.max())

    @cached_property
    def foreign(self) -> bool:
        """Whether it is unlike the dice that were shown."""
        seen, own = face_colour(self.crop), (one for one in self.samples if one.face == self.best.face)
        return self.score < _ALIKE or min(colour_gap(seen, one.colour) for one in own) > _OTHER_COLOUR

    @property
    def known(self) -> bool:
        """Whether the samples vouch for its being a die. Any spot is like a one, so that takes the networks' word."""
        return self.score > _SAME and not self.foreign and (self.best.face > 1 or self.best.misread)

    @cached_property
    def opinion(self) -> Opinion:
        """The networks' chances, each times the weight of that face's samples. Samples of other dice weigh little."""
        chances, view = self.networks.chances.copy(), self.networks.view
        nearest = [self._nearest(face) for face in range(1, 7)]
        # Nothing speaks against a face that was never shown.
        misfits = np.array([misfit if sample else 1 + _LEAST_MISFIT - self.score for sample, misfit in nearest])
        weights = np.maximum(1, _MOST_MISFIT / misfits) ** _SHARPNESS
        misread = np.array([bool(sample and sample.misread) and not self.foreign for sample, _ in nearest])
        # A mark that the networks do not know is for the samples alone to name.
        overlooked = chances[6] * weights**2 / (weights**2).sum()
        overlooked += _AGAIN * self.taken_for @ chances[:6]
        chances[:6] = (chances[:6] + np.where(misread, _SLIP + overlooked, 1e-4)) * weights
        cube = max(self.networks.cube, 0.85 * self.known)
        if self.known and self.best.misread:  # There they also misplace it, and see a tilt or a finger.
            view = replace(view, place=self.place, cocked=0, hidden=0)
        return Opinion(cube, chances / chances.sum(), view)

    @property
    def marked(self) -> bool | None:
        """By its marks if the two dice differ in those, and else by its colour."""
        face = self.opinion.face
        own = [sample for sample in self.samples if sample.face == face and sample.marked is not None]
        if len({sample.marked for sample in own}) < 2:
            return own[0].marked if own else None
        marked, plain = (self._nearest(face, which)[1] for which in (True, False))
        if min(marked, plain) < 0.5 * max(marked, plain):
            return marked < plain
        seen = face_colour(self.crop)
        marked, plain = (min(colour_gap(seen, one.colour) for one in own if one.marked is it) for it in (True, False))
        return marked < plain if abs(marked - plain) > _OTHER_COLOUR / 2 else None

    def _nearest(self, face: int, marked: bool | None = None) -> tuple[Sample | None, float]:
        """Among the samples of this face, and of this die if one is named; and its misfit."""
        own = (at for at, one in enumerate(self.samples) if one.face == face and marked in (None, one.marked))
        at = max(own, key=lambda at: self.likeness[at], default=None)
        return (None, 2) if at is None else (self.samples[at], 1 + _LEAST_MISFIT - float(self.likeness[at]))
