"""What the camera has learnt of one table: its dice's faces and its bare tray, and how that grows in play."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from companion.vision.dice.teaching.bare_tray import BareTray
from companion.vision.dice.teaching.templates import Sample, Templates

# Of each face, beside those from set-up.
MOST_LEARNT = 6
MOST_UNCONFIRMED = 12
_SAME_FACE, _NOTHING_NEW, _TWINS = 0.85, 0.95, 0.97  # likeness


@dataclass(frozen=True, eq=False)
class Knowledge:
    """`unconfirmed` are faces on which the table has overruled the samples once. They are not used for reading."""

    samples: tuple[Sample, ...]
    bare: BareTray | None = None
    unconfirmed: tuple[Sample, ...] = ()

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.samples)

    @cached_property
    def size(self) -> float:
        return median(sample.size for sample in self.samples if sample.shown)

    def learning(self, sample: Sample, *, contested: bool) -> "Knowledge":
        """With a face that the table has confirmed or corrected. One wrong answer changes no reading.

        A face that either opinion contests waits until the table has said the same of a second picture like it.
        """
        likeness = self.templates.likeness(sample.crop)
        if not contested and self.samples[likeness.argmax()].face == sample.face:
            return self if likeness.max() > _NOTHING_NEW else self._with(sample)
        if self.unconfirmed:
            again = Templates(self.unconfirmed).likeness(sample.crop)
            first = self.unconfirmed[again.argmax()]
            if first.face == sample.face and again.max() > max(_SAME_FACE, likeness.max()):
                others = tuple(one for one in self.unconfirmed if one is not first)
                return replace(self, unconfirmed=others)._with(sample)
        return replace(self, unconfirmed=(*self.unconfirmed, sample)[-MOST_UNCONFIRMED:])

    def enlarged(self, zoom: float) -> "Knowledge":
        """For another part of the camera's picture, in which the dice are so much larger and the tray is not known."""
        return Knowledge(tuple(replace(sample, size=sample.size * zoom) for sample in self.samples))

    @property
    def twins(self) -> tuple[int, int] | None:
        """Two faces that were shown and look the same, as when a die was not turned."""
        for sample in (one for one in self.samples if one.shown and one.misread):
            for other, likeness in zip(self.samples, self.templates.likeness(sample.crop), strict=True):
                if other.face != sample.face and likeness > _TWINS:
                    return min(sample.face, other.face), max(sample.face, other.face)
        return None

    def _with(self, sample: Sample) -> "Knowledge":
        learnt = [one for one in self.samples if one.face == sample.face and not one.shown]
        oldest = learnt[0] if len(learnt) >= MOST_LEARNT else None
        return replace(self, samples=(*(one for one in self.samples if one is not oldest), sample))
