"""The nine horses and the track, as printed."""

from typing import Literal

from msgspec import Struct

FINISH = 15
RED_LINE = 10
CROSSINGS_THAT_CLOSE_BETS = 3
RACES = 4


class Horse(Struct, frozen=True):
    name: str
    totals: tuple[int, ...]
    colour: Literal["blue", "orange", "red", "black"]
    bonus: int

    @property
    def chance(self) -> float:
        """That two dice move this horse."""
        return sum(6 - abs(total - 7) for total in self.totals) / 36


HORSES = (
    Horse("2/3", (2, 3), "blue", 3),
    Horse("4", (4,), "blue", 3),
    Horse("5", (5,), "orange", 2),
    Horse("6", (6,), "red", 1),
    Horse("7", (7,), "black", 0),
    Horse("8", (8,), "red", 1),
    Horse("9", (9,), "orange", 2),
    Horse("10", (10,), "blue", 3),
    Horse("11/12", (11, 12), "blue", 3),
)
NAMES = tuple(horse.name for horse in HORSES)
LANE = {name: lane for lane, name in enumerate(NAMES)}
LANE_OF_TOTAL = {total: lane for lane, horse in enumerate(HORSES) for total in horse.totals}
