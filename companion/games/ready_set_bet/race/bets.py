"""The 64 bets, and which of them a finished race wins."""

from collections.abc import Sequence

from msgspec import Struct

from companion.games.ready_set_bet.race.horses import HORSES, LANE, NAMES
from companion.games.ready_set_bet.race.race import ranks

WORST_RANK = {"win": 1, "place": 2, "show": 3}
COLOURS = ("blue", "orange", "red")

_BLUES = "2/3,4,10,11/12"
_RIVALS = {
    "2/3": "5 6 8 9",
    "4": "5 6 8 9",
    "5": "6 7 8",
    "6": f"5,9 {_BLUES}",
    "7": f"5,9 {_BLUES}",
    "8": f"5,9 {_BLUES}",
    "9": "6 7 8",
    "10": "5 6 8 9",
    "11/12": "5 6 8 9",
}
# Each prop card: the horse's lane, and the lanes that it must finish ahead of. A tie loses.
PROPS = {
    f"prop:{horse}>{rivals}": (LANE[horse], tuple(LANE[rival] for rival in rivals.split(",")))
    for horse, cards in _RIVALS.items()
    for rivals in cards.split()
}


class Exotic(Struct, frozen=True):
    """Wins when at least `horses` of the beaten horses end on `spaces`, or when fewer do if `wanted` is false."""

    spaces: range
    horses: int
    wanted: bool

    def holds(self, positions: Sequence[int]) -> bool:
        return (sum(space in self.spaces for space in positions) >= self.horses) == self.wanted


EXOTICS = {
    "exotic:by-a-nose": Exotic(range(14, 15), 1, wanted=True),
    "exotic:blow-out": Exotic(range(10, 15), 1, wanted=False),
    "exotic:tight-race": Exotic(range(6), 1, wanted=False),
    "exotic:late-start": Exotic(range(4), 2, wanted=True),
    "exotic:photo-finish": Exotic(range(12, 15), 2, wanted=True),
}

BETS = (
    *(f"{kind}:{horse}" for kind in WORST_RANK for horse in NAMES),
    *(f"colour:{colour}" for colour in COLOURS),
    "seven-fifth",
    *PROPS,
    *EXOTICS,
)


def winning(positions: Sequence[int]) -> list[str]:
    """The bets won by a race that finished on these spaces, in the order of BETS."""
    rank = ranks(positions)
    won = {
        f"{kind}:{NAMES[lane]}" for kind, worst in WORST_RANK.items() for lane in LANE.values() if rank[lane] <= worst
    }
    won.add(f"colour:{HORSES[rank.index(1)].colour}")
    if rank[LANE["7"]] >= 5:
        won.add("seven-fifth")
    won.update(bet for bet, (lane, rivals) in PROPS.items() if all(positions[lane] > positions[r] for r in rivals))
    won.update(bet for bet, exotic in EXOTICS.items() if exotic.holds(positions))
    return [bet for bet in BETS if bet in won]


def tied_props(positions: Sequence[int]) -> list[str]:
    """The props whose horse is level with its best rival."""
    return [bet for bet, (lane, rivals) in PROPS.items() if positions[lane] == max(positions[r] for r in rivals)]
