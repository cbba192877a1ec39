"""A story: one fact that is worth a remark."""

from collections.abc import Hashable
from dataclasses import dataclass


@dataclass(frozen=True)
class Story:
    """`occasion` tells a later story of the same kind, horses and players from this one.

    Of the stories that share a `topic`, one is told in a race. `race` is the one that it is about, if not the present.
    """

    kind: str
    weight: float
    lanes: tuple[int, ...] = ()
    count: int = 0
    occasion: int = 0
    players: tuple[str, ...] = ()
    topic: str = ""
    race: int | None = None

    @property
    def subject(self) -> Hashable:
        return None if self.topic else (self.lanes, self.players, self.occasion)
