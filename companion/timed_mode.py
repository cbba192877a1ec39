"""A mode that lasts only while a page keeps asking for it, so that a closed tab cannot leave it on."""

import math
from collections.abc import Callable

SECONDS = 3.0


class TimedMode:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._until = clock, -math.inf

    def renew(self, wanted: bool) -> None:
        self._until = self._clock() + SECONDS if wanted else -math.inf

    @property
    def held(self) -> bool:
        return self._clock() < self._until
