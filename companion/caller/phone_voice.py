"""The one phone that speaks, so that six do not echo."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.caller.director import Line
from companion.caller.wording import estimate
from companion.feed import Feed
from companion.games.speech import Phrase

# A phone that has reported no line for this many seconds has gone to sleep without closing its stream.
_ASLEEP = 12.0


class PhoneVoice:
    """The phone gets each line on its event stream, and reports when it has said it."""

    def __init__(self, clock: Callable[[], float], finished: Callable[[int], None]) -> None:
        self.chosen = Feed("")
        self._clock, self._finished = clock, finished
        self._lock = threading.Lock()
        self._streams: Counter[str] = Counter()
        self._owing_since = math.inf
        self._slowness = 1.2
        self._begun = (0, 0.0, 1.0)

    @property
    def name(self) -> str:
        return self.chosen.value

    @property
    def ready(self) -> bool:
        return self._streams[self.name] > 0 and self._clock() - self._owing_since < _ASLEEP

    def choose(self, phone: str) -> None:
        self._owing_since = math.inf
        self.chosen.publish(phone)

    def release(self, phone: str) -> None:
        if phone == self.name:
            self.chosen.publish("")

    @contextmanager
    def listening(self, phone: str) -> Iterator[None]:
        if not phone:
            yield
            return
        with self._lock:
            self._streams += Counter([phone])
        if phone == self.name:
            self._owing_since = math.inf
        try:
            yield
        finally:
            with self._lock:
                self._streams -= Counter([phone])

    def said(self, phone: str, number: int) -> None:
        if phone != self.name:
            return
        self._owing_since = math.inf
        begun_number, begun, estimated = self._begun
        if number == begun_number:
            # Voices differ in speed, so the director plans with what this one has been taking.
            self._slowness += 0.2 * (min(2.5, max(0.7, (self._clock() - begun) / estimated)) - self._slowness)
        self._finished(number)

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        return estimate(phrases) * self._slowness

    def begin(self, number: int, line: Line) -> float:
        self._owing_since = min(self._owing_since, self._clock())
        self._begun = (number, self._clock(), estimate(line.phrases))
        return 2 * self.duration(line.phrases) + 1
