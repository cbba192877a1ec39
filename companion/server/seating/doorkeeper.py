"""The limits on joining: how often phones may try, and what holds for one that the host has sent away."""

from collections import deque
from collections.abc import Callable

from werkzeug.exceptions import TooManyRequests

from companion.errors import N_

MINUTE = 60.0
# Tries in a minute: from one address, which may be a router with the whole table behind it, and from all.
TRIES_EACH, TRIES_IN_ALL = 30, 120
# Seconds. Whoever is sent away may not ask at all for the first, and needs the host's yes for the second.
REST, PROBATION = MINUTE, 3600.0


class Doorkeeper:
    """`who` is a phone or an address, since a browser that drops its cookie is a new phone."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._tries: deque[tuple[float, str]] = deque(maxlen=TRIES_IN_ALL)
        self._sent_away: dict[str, float] = {}

    def count_try(self, address: str) -> None:
        """Raises TooManyRequests. A try that is turned down here does not count, so one address cannot shut out all."""
        recent = [whose for at, whose in self._tries if self._clock() - at < MINUTE]
        if len(recent) >= TRIES_IN_ALL or recent.count(address) >= TRIES_EACH:
            raise TooManyRequests(N_("Too many tries to join. Wait a minute."))
        self._tries.append((self._clock(), address))

    def send_away(self, who: str) -> None:
        self._sent_away = {other: at for other, at in self._sent_away.items() if self.is_on_probation(other)}
        self._sent_away[who] = self._clock()

    def pardon(self, who: str) -> None:
        self._sent_away.pop(who, None)

    def must_rest(self, who: str) -> bool:
        return self._since(who) < REST

    def is_on_probation(self, who: str) -> bool:
        return self._since(who) < PROBATION

    def _since(self, who: str) -> float:
        return self._clock() - self._sent_away.get(who, float("-inf"))
