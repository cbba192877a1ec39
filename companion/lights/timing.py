"""How long each look lasts, and how far along it is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Self

from companion.games.moments import Kind, Moment
from companion.games.track import Track
from companion.table.play import Happening
from companion.table.snapshot import Snapshot

# Seconds.
MOVE = 0.45
BONUS = 0.7
TRAIL = 0.3  # after the horse has arrived
START = 0.6
CROSSING = 1.0
ALERT = 2.0
# The finishing order and the podium take turns, and the order stays.
ORDER, PODIUM, ROUNDS = 8.0, 8.0, 3
CEREMONY = 30.0
UNUSED, FALLING_ASLEEP = 15 * 60.0, 3.0
_ENGLISH = NullTranslations()


@dataclass(frozen=True)
class Instant:
    """All that a picture is drawn from."""

    track: Track
    now: float = 0.0
    recent: tuple[Happening, ...] = ()
    asking: bool = False
    language: NullTranslations = _ENGLISH

    @classmethod
    def of(cls, snapshot: Snapshot, now: float, language: NullTranslations = _ENGLISH, rows: int = 1) -> Self:
        return cls(snapshot.track_on(rows), now, snapshot.recent, bool(snapshot.questions), language)

    def moments(self, within: float) -> Iterator[tuple[Moment, float]]:
        """Oldest first, each with its age."""
        for happening in self.recent:
            if 0 <= (age := self.now - happening.at) < within:
                for moment in happening.moments:
                    yield moment, age

    def since(self, kind: Kind) -> float:
        """Infinite if it was before a restart, or has been forgotten."""
        for happening in reversed(self.recent):
            for moment in happening.moments:
                if moment.kind == kind:
                    return max(0, self.now - happening.at)
        return math.inf


def podium_age(finished: float) -> float | None:
    """For how long the podium has been up, this long after the finish. None while it is not."""
    if finished >= ROUNDS * (ORDER + PODIUM) or finished % (ORDER + PODIUM) < ORDER:
        return None
    return finished % (ORDER + PODIUM) - ORDER
