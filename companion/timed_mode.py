"""A mode that lasts only while some page keeps asking for it, so that a closed tab cannot leave it on."""

import threading
from collections.abc import Callable

SECONDS = 3.0


class TimedMode:
    """Each page holds it for itself, and so cannot end it for another."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._until: dict[str, float] = {}

    def renew(self, wanted: bool, page: str = "") -> None:
        with self._lock:
            others = {holder: self._until[holder] for holder in self.holders - {page}}
            self._until = others | ({page: self._clock() + SECONDS} if wanted else {})

    @property
    def holders(self) -> set[str]:
        now = self._clock()
        return {holder for holder, until in self._until.items() if now < until}

    @property
    def held(self) -> bool:
        return bool(self.holders)
