"""One race: what each roll does to the horses."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.games.ready_set_bet.race.horses import CROSSINGS_THAT_CLOSE_BETS, FINISH, HORSES, LANE_OF_TOTAL, RED_LINE


class Move(Struct, frozen=True):
    """A counted roll. `roll` is its place among the throws, from 1; `bonus` is as printed, even at the finish."""

    roll: int
    total: int
    lane: int
    origin: int
    to: int
    bonus: int


class Race(Struct, frozen=True):
    positions: tuple[int, ...] = (0,) * len(HORSES)
    moves: tuple[Move, ...] = ()
    throws: int = 0
    open_pair: int | None = None  # the lane whose next roll would complete a pair
    bets_closed_at: int | None = None

    @property
    def finished(self) -> bool:
        return FINISH in self.positions

    @property
    def winner(self) -> int:
        """The lane that has won a finished race."""
        return self.positions.index(FINISH)

    @property
    def bets_open(self) -> bool:
        return self.bets_closed_at is None


def advance(race: Race, total: int | None) -> Race:
    """The race after one more throw. An unread throw (None) moves nobody, and no bonus is guessed across it."""
    roll = race.throws + 1
    if total is None:
        return replace(race, throws=roll, open_pair=None)
    lane = LANE_OF_TOTAL[total]
    completes_pair = race.open_pair == lane
    bonus = HORSES[lane].bonus if completes_pair else 0
    origin = race.positions[lane]
    to = min(origin + 1 + bonus, FINISH)
    positions = (*race.positions[:lane], to, *race.positions[lane + 1 :])
    closes = to == FINISH or sum(space >= RED_LINE for space in positions) >= CROSSINGS_THAT_CLOSE_BETS
    return Race(
        positions=positions,
        moves=(*race.moves, Move(roll, total, lane, origin, to, bonus)),
        throws=roll,
        open_pair=None if completes_pair else lane,
        bets_closed_at=race.bets_closed_at or (roll if closes else None),
    )


def run(totals: Iterable[int | None]) -> Race:
    """The race from the gate. Throws after the finish do not count."""
    race = Race()
    for total in totals:
        if race.finished:
            break
        race = advance(race, total)
    return race


def history(race: Race) -> tuple[Race, ...]:
    """The race at the gate, and after each of its moves."""
    stages = [Race()]
    for move in race.moves:
        stage = stages[-1]
        while stage.throws < move.roll - 1:
            stage = advance(stage, None)
        stages.append(advance(stage, move.total))
    return tuple(stages)


def one_roll_from(race: Race, line: int) -> tuple[int, ...]:
    """The lanes that the next roll could take to this space or past it."""
    return tuple(
        lane
        for lane, space in enumerate(race.positions)
        if space < line <= space + 1 + (HORSES[lane].bonus if race.open_pair == lane else 0)
    )


def ranks(positions: Sequence[int]) -> tuple[int, ...]:
    """For each lane, one plus the number of horses strictly ahead."""
    return tuple(1 + sum(other > space for other in positions) for space in positions)


def lanes_ranked(positions: Sequence[int], rank: int) -> tuple[int, ...]:
    return tuple(lane for lane, own in enumerate(ranks(positions)) if own == rank)
