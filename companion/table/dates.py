"""The date for the journal's entries, and so for History. It is 0 where nobody knows it."""

import math
import time
from collections.abc import Callable
from datetime import UTC, datetime

from companion.system.machine import knows_the_date

# A program's own clock may count from anywhere.
_LATEST = datetime(2200, 1, 1, tzinfo=UTC).timestamp()
_SLOW = 3600  # seconds by which a host's clock may be behind


def own_date() -> float:
    return time.time() if knows_the_date() else 0


class Calendar:
    """A Pi with no internet falls behind, so a host's later date is believed."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._hosts_date_at_zero = -math.inf

    def hear(self, hosts_date: float) -> None:
        if time.time() - _SLOW < hosts_date < _LATEST:
            self._hosts_date_at_zero = hosts_date - self._clock()

    def now(self) -> float:
        return max(own_date(), self._hosts_date_at_zero + self._clock())
