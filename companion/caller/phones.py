"""The phones that have their sound on, and which of them is awake. Only one speaks, so that six do not echo."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Seconds. A phone answers what comes on its stream, where there is a heartbeat every 1.5 s.
ASLEEP = 2.4
MAX_PHONES = 64


class Phones:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._heard: dict[str, float] = {}  # when each last answered; the one tapped last comes last
        self._lapsed: set[str] = set()
        self._streams: Counter[str] = Counter()

    def turn_on(self, phone: str) -> None:
        with self._lock:
            self._forget(phone)
            self._heard[phone] = self._clock()
            self._forget_the_oldest()

    def turn_off(self, phone: str) -> None:
        with self._lock:
            self._forget(phone)

    def answered(self, phone: str, *, speaking: bool = False) -> None:
        """After a restart no phone is known, and the one that was speaking goes first again."""
        with self._lock:
            if phone not in self._heard and not speaking:
                self._heard = {phone: 0.0, **self._heard}
            self._heard[phone] = self._clock()
            self._forget_the_oldest()

    @contextmanager
    def listening(self, phone: str) -> Iterator[None]:
        with self._lock:
            self._streams += Counter([phone])
        try:
            yield
        finally:
            with self._lock:
                self._streams -= Counter([phone])

    @property
    def any_page_open(self) -> bool:
        with self._lock:
            return any(self._streams)  # a script's stream has no name

    def awake(self, *, lapsed: bool) -> str | None:
        """The one tapped last, among those that have or have not fallen asleep while speaking."""
        with self._lock:
            fit = (phone for phone in reversed(self._heard) if (phone in self._lapsed) == lapsed and self._up(phone))
            return next(fit, None)

    def lapses(self, phone: str) -> bool:
        """Whether the phone that was speaking has fallen asleep. If so it goes to the back, so that none flaps."""
        with self._lock:
            if asleep := phone in self._heard and not self._up(phone):
                self._lapsed.add(phone)
            return asleep

    def forgive(self) -> None:
        with self._lock:
            self._lapsed.clear()

    def _up(self, phone: str) -> bool:
        return self._streams[phone] > 0 and self._clock() - self._heard[phone] < ASLEEP

    def _forget_the_oldest(self) -> None:
        if len(self._heard) > MAX_PHONES:
            self._forget(min(self._heard, key=self._heard.__getitem__))

    def _forget(self, phone: str) -> None:
        self._heard.pop(phone, None)
        self._lapsed.discard(phone)
