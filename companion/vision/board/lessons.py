"""What the reader learns from the tokens that the table confirms.

Only their pictures are kept, so the lessons outlast any change to the networks.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

from companion.vision.board.networks import Classifier, Opinions, chances
from companion.vision.board.pictures import CROP
from companion.vision.board.reading import COLOURS, VALUES, Picture

KEPT_OF_A_KIND = 3
_NEAR = 0.25  # features this far apart, as one less their cosine, still teach each other a little
_STEPS, _RATE, _CAUTION = 60, 2.0, 0.005


class Lesson(NamedTuple):
    colour: str
    value: int
    png: bytes

    @property
    def crop(self) -> Picture:
        crop = cv2.imdecode(np.frombuffer(self.png, np.uint8), cv2.IMREAD_COLOR) if self.png else None
        if crop is None or crop.shape != (CROP, CROP, 3):
            raise ValueError("a lesson's picture is damaged")
        return crop


class _Stored(msgspec.Struct):
    version: Literal[1]
    tokens: Annotated[tuple[Lesson, ...], msgspec.Meta(max_length=len(COLOURS) * len(VALUES) * KEPT_OF_A_KIND)]


@dataclass(frozen=True)
class Lessons:
    tokens: tuple[Lesson, ...] = ()  # the newest first

    def with_confirmed(self, confirmed: Iterable[tuple[Picture, str, int]]) -> "Lessons":
        """Takes each token's crop, printed colour and value. A colour or value that no token has teaches nothing."""
        new = [
            Lesson(colour, value, cv2.imencode(".png", crop)[1].tobytes())
            for crop, colour, value in confirmed
            if colour in COLOURS and value in VALUES
        ]
        kept: dict[bytes, Lesson] = {}  # so a mended token replaces what was first said of it
        counts = Counter[tuple[str, int]]()
        for lesson in (*new, *self.tokens):
            if lesson.png not in kept and counts[lesson.colour, lesson.value] < KEPT_OF_A_KIND:
                kept[lesson.png] = lesson
                counts[lesson.colour, lesson.value] += 1
        return Lessons(tuple(kept.values()))

    def to_bytes(self) -> bytes:
        return msgspec.msgpack.encode(_Stored(1, self.tokens))

    @staticmethod
    def from_bytes(data: bytes) -> "Lessons":
        """Raises ValueError if they are damaged."""
        tokens = msgspec.msgpack.decode(data, type=_Stored).tokens
        if not all(lesson.colour in COLOURS and lesson.value in VALUES and lesson.crop.size for lesson in tokens):
            raise ValueError("a lesson names no token")
        return Lessons(tokens)


class Learnt:
    """Shifts the classifier's opinion of tokens that look like the lessons, as far as those need to be read rightly."""

    def __init__(self, lessons: Lessons, classifier: Classifier) -> None:
        self.lessons = lessons
        own = classifier.opinions([lesson.crop for lesson in lessons.tokens])
        self._features = _unit(own.features)
        likeness = self._likeness(own)
        self._colours = _shifts(likeness, own.colours, [COLOURS.index(lesson.colour) for lesson in lessons.tokens])
        self._values = _shifts(likeness, own.values, [VALUES.index(lesson.value) for lesson in lessons.tokens])

    def corrected(self, opinions: Opinions) -> Opinions:
        likeness = self._likeness(opinions)
        return opinions._replace(
            colours=opinions.colours + likeness @ self._colours, values=opinions.values + likeness @ self._values
        )

    def _likeness(self, opinions: Opinions) -> NDArray[np.float32]:
        return np.asarray(np.exp((_unit(opinions.features) @ self._features.T - 1) / _NEAR), np.float32)


def _unit(features: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-6))


def _shifts(likeness: NDArray[np.float32], logits: NDArray[np.float32], right: list[int]) -> NDArray[np.float32]:
    """Kernel logistic regression, starting from the network's own answers."""
    wanted, shifts = np.eye(logits.shape[1])[right], np.zeros(logits.shape)
    rate = _RATE / likeness.sum(axis=1, keepdims=True)
    for _ in range(_STEPS):
        shifts += rate * (wanted - chances(logits + likeness @ shifts) - _CAUTION * shifts)
    return shifts.astype(np.float32)
