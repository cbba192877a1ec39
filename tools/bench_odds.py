"""Times the exact odds beside a plain simulation, on the same positions in the same run."""

import random
import time
from collections.abc import Callable
from statistics import median, quantiles

from companion.games.ready_set_bet.race.horses import FINISH, HORSES, LANE_OF_TOTAL, NAMES
from companion.games.ready_set_bet.race.odds import all_odds
from companion.games.ready_set_bet.race.race import Race, advance

POSITIONS = 200
SIMULATED_RACES = 1000


def simulate(race: Race, dice: random.Random) -> list[float]:
    """Each horse's chance of winning, and nothing else: the cheapest question that a simulation can answer."""
    wins = [0] * len(HORSES)
    for _ in range(SIMULATED_RACES):
        positions, open_pair = list(race.positions), race.open_pair
        while True:
            lane = LANE_OF_TOTAL[int(6 * dice.random()) + int(6 * dice.random()) + 2]
            positions[lane] += 1 + (HORSES[lane].bonus if lane == open_pair else 0)
            open_pair = None if lane == open_pair else lane
            if positions[lane] >= FINISH:
                wins[lane] += 1
                break
    return [count / SIMULATED_RACES for count in wins]


def main() -> None:
    dice, race, races = random.Random(1), Race(), []
    while len(races) < POSITIONS:
        races.append(race)
        race = advance(race, dice.randint(1, 6) + dice.randint(1, 6))
        race = Race() if race.finished else race
    all_odds(race.positions)  # builds the tables that every later call shares

    ways: dict[str, Callable[[Race], object]] = {
        f"Simulation of {SIMULATED_RACES:,} races, win only": lambda race: simulate(race, dice),
        "Exact, all 64 bets": lambda race: all_odds(race.positions, race.open_pair),
    }
    baseline = None
    for name, way in ways.items():
        times = []
        for race in races:
            began = time.thread_time()
            way(race)
            times.append(1000 * (time.thread_time() - began))
        baseline = baseline or median(times)
        usual, slowest = median(times), quantiles(times, n=100)[-1]
        print(f"{name:<38} median {usual:5.2f} ms, 99th percentile {slowest:5.2f} ms, {usual / baseline:.2f}x")

    errors = []
    for race in races:
        exact = all_odds(race.positions, race.open_pair)
        errors.append(
            max(abs(exact[f"win:{name}"] - won) for name, won in zip(NAMES, simulate(race, dice), strict=True))
        )
    print(f"The simulation's worst horse is off by {100 * median(errors):.1f} points (median)")


if __name__ == "__main__":
    main()
