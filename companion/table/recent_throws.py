"""What the latest throws show of the table's habits: its pace, who enters them, and whether the dice still lie."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from companion.games.commands import Throw
from companion.table.trail import Sender

CAMERA, AUTOMATIC = "camera", "automatic"
REPORTS_KEPT = 16
# A habit is judged by so many throws, and until there are two the pace is this many seconds.
_HABIT, _FIRST_PACE = 8, 1.0


@dataclass(frozen=True)
class Counted:
    """A throw that counted, as entry `seq`. `also` have reported it too; `hands` have done so or gone past it.

    A camera's throw that was held up on its way was called so many seconds `late`.
    """

    at: float
    seq: int
    roll_id: int
    throw: Throw
    by: Sender
    hands: frozenset[str] = frozenset()
    also: frozenset[str] = frozenset()
    late: float = 0.0


@dataclass(frozen=True)
class RecentThrows:
    """The latest throws in the order thrown, and the one that a finger got to before the camera.

    The rest is about the dice that the camera saw last: when, how well, and whether they have been taken up since.
    """

    counted: tuple[Counted, ...] = ()
    keyed: Counted | None = None
    camera_at: float = -math.inf
    camera_doubted: bool = False
    taken: bool = False

    @property
    def pace(self) -> float:
        """Seconds from throw to throw."""
        times = [one.at for one in self.counted[-_HABIT:] if one.at > -math.inf]
        return median([later - earlier for earlier, later in pairwise(times)] or [_FIRST_PACE])

    def both_enter(self, name: str, one: Counted) -> bool:
        """Whether that hand has been entering the same throws as whoever entered this one."""
        both = [{name, one.by.name} <= {other.by.name, *other.also} for other in self._before(one)[-_HABIT // 2 :]]
        return any(both) and 2 * sum(both) >= len(both)

    def take_turns(self, name: str, one: Counted) -> bool:
        """Whether that hand has been sharing the throws with others, and so enters only its own."""
        names = [other.by.name for other in (*self._before(one), one)[-_HABIT:]]
        changes = sum(first != second for first, second in pairwise((*names, name)))
        return name in names and changes >= min(3, len(names)) and not self.both_enter(name, one)

    def keyed_since(self, at: float) -> list[Counted]:
        """The new rolls that hands have entered since then, and that the camera has not reported."""
        own = (one for one in self.counted if one.at > at and one.seq == one.roll_id)
        return [one for one in own if CAMERA not in {one.by.name, *one.also}]

    def plus(self, one: Counted) -> "RecentThrows":
        return replace(self, counted=tuple(sorted((*self.counted, one), key=lambda one: one.at))[-REPORTS_KEPT:])

    def passed(self, name: str, one: Counted) -> "RecentThrows":
        """That hand has got as far as this throw."""
        count = len(self._before(one)) + 1
        passed = (replace(other, hands=other.hands | {name}) for other in self.counted[:count])
        return replace(self, counted=(*passed, *self.counted[count:]))

    def reported(self, roll_id: int, also: frozenset[str]) -> "RecentThrows":
        counted = (replace(one, also=also) if one.roll_id == roll_id else one for one in self.counted)
        return replace(self, counted=tuple(counted))

    def _before(self, one: Counted) -> list[Counted]:
        return [other for other in self.counted if (other.at, other.seq) < (one.at, one.seq)]
