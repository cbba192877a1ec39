"""Drains a source without pause, so that a slow reader gets the present and never a queue of the past."""

import math
import threading
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

# Seconds. After a stall, a driver first hands over the frames that it had queued, all at once.
STALE = 0.5
_BURST = 0.015


class NewestFrame(Generic[T]):
    def __init__(self, clock: Callable[[], float]) -> None:
        self.ended = False
        self.missed = -math.inf  # when a frame last came and was too old to use
        self._clock = clock
        self._changed = threading.Condition()
        self._held: tuple[T, float] | None = None
        self._error: Exception | None = None
        self._arrived = math.inf
        self._catching_up = False

    def drain(self, source: Iterator[T]) -> None:
        """Runs in a thread of its own."""
        try:
            for frame in source:
                self.put(frame)
        except Exception as error:  # raised again in the reader's thread, whose supervisor reports it
            self._error = error
        with self._changed:
            self.ended = True
            self._changed.notify()

    def put(self, frame: T) -> None:
        now = self._clock()
        gap, self._arrived = now - self._arrived, now
        self._catching_up = gap > STALE or (self._catching_up and gap < _BURST)
        with self._changed:
            self._held = None if self._catching_up else (frame, now)
            self.missed = now if self._catching_up else self.missed
            self._changed.notify()

    def take(self, timeout: float) -> tuple[T, float] | None:
        """The newest frame and when it came. Each is given once, and only while it is fresh."""
        with self._changed:
            self._changed.wait_for(lambda: self._held or self.ended, timeout)
            held, self._held = self._held, None
        if held is None and self._error:
            raise self._error
        if held and self._clock() - held[1] > STALE:
            held, self.missed = None, self._clock()
        return held
