"""Slows the guessing of the host code, address by address, and never turns the right code away for good."""

import threading
import time
from collections import Counter
from collections.abc import Callable

from werkzeug.exceptions import TooManyRequests

from companion.errors import N_

FREE_GUESSES = 10
SECONDS_A_GUESS = 0.5
# A guess that waits holds one of the server's threads.
_WAITING_EACH, _WAITING_IN_ALL = 1, 2
_MOST_ADDRESSES = 4096


class Guesses:
    """Past its free guesses an address waits for each verdict, so a right guess tells it nothing sooner."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._forgiven_at: dict[str, float] = {}
        self._waiting: Counter[str] = Counter()
        self._lock = threading.Lock()

    def judge(self, address: str, right: bool) -> bool:
        with self._lock:
            now = self._clock()
            owed = max(0.0, self._forgiven_at.get(address, now) - now)
            wait = owed - (FREE_GUESSES - 1) * SECONDS_A_GUESS
            if wait > 0 and (self._waiting[address] >= _WAITING_EACH or self._waiting.total() >= _WAITING_IN_ALL):
                raise _too_many()
            if not right:
                self._forgiven_at.pop(address, None)
                self._forgiven_at[address] = now + owed + SECONDS_A_GUESS
                if len(self._forgiven_at) > _MOST_ADDRESSES:
                    del self._forgiven_at[next(iter(self._forgiven_at))]
            if wait <= 0:
                return right
            self._waiting[address] += 1
        self._sleep(wait)
        with self._lock:
            self._waiting -= Counter([address])
        if not right:
            raise _too_many()
        return True


def _too_many() -> TooManyRequests:
    return TooManyRequests(N_("Too many wrong host codes. Wait a moment."))
