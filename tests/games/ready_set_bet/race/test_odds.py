import random
from functools import cache

import numpy as np
import pytest

from companion.games.ready_set_bet.race.bets import BETS, winning
from companion.games.ready_set_bet.race.horses import HORSES, NAMES
from companion.games.ready_set_bet.race.odds import all_odds, win_chances
from companion.games.ready_set_bet.race.race import Race, advance, history, run
from tests.support.races import fair_race

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}


def outcome(positions):
    won = winning(positions)
    return np.array([bet in won for bet in BETS], dtype=float)


@cache
def enumerated(positions, open_pair):
    """Every way that the race can go on, by the rules themselves."""
    if 15 in positions:
        return outcome(positions)
    races = [(horse, advance(Race(positions, open_pair=open_pair), horse.totals[0])) for horse in HORSES]
    return sum(
        sum(WAYS[total] for total in horse.totals) / 36 * enumerated(race.positions, race.open_pair)
        for horse, race in races
    )


def odds(positions, open_pair):
    return outcome(positions) if 15 in positions else np.array(list(all_odds(positions, open_pair).values()))


@pytest.mark.parametrize(
    ("positions", "open_pair"),
    [
        ((14,) * 9, None),
        ((13, 14, 12, 13, 12, 14, 13, 14, 14), 2),
        ((14, 11, 14, 13, 13, 14, 14, 13, 14), 1),
        ((3, 14, 14, 14, 8, 14, 14, 14, 14), 0),
        ((14, 14, 14, 5, 14, 9, 14, 14, 14), 5),
        ((2, 14, 14, 14, 14, 14, 14, 14, 3), 4),
    ],
)
def test_late_positions_agree_with_enumeration(positions, open_pair):
    assert np.abs(odds(positions, open_pair) - enumerated(positions, open_pair)).max() < 1e-9


@pytest.mark.parametrize("seed", range(3))
def test_anywhere_in_a_race_the_odds_are_the_mean_of_those_after_the_next_roll(seed):
    for race in random.Random(seed).sample(history(run(fair_race(seed)))[:-1], 8):
        after = [(ways / 36, advance(race, total)) for total, ways in WAYS.items()]
        mean = sum(chance * odds(later.positions, later.open_pair) for chance, later in after)
        assert np.abs(odds(race.positions, race.open_pair) - mean).max() < 1e-9


@pytest.mark.parametrize(
    ("horse", "chances"),
    [
        ("11/12", (0.04779658, 0.12674462, 0.20577669)),
        ("5", (0.11047284, 0.25512789, 0.38093093)),
        ("8", (0.18279897, 0.39109709, 0.54952866)),
        ("7", (0.22227009, 0.47826432, 0.65559096)),
    ],
)
def test_from_the_gate(horse, chances):
    gate = all_odds((0,) * 9)
    assert [gate[f"{kind}:{horse}"] for kind in ("win", "place", "show")] == pytest.approx(chances, abs=1e-8)


def test_the_quicker_ways_give_the_same_odds():
    position = ((12, 3, 8, 9, 11, 7, 5, 2, 4), 0)
    every = all_odds(*position)
    assert win_chances(*position) == pytest.approx([every[f"win:{horse}"] for horse in NAMES], abs=1e-12)
