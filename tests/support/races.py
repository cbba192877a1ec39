"""Races that tests share."""

import random

from companion.games.ready_set_bet.race.race import Race, advance

# Worked by hand: 2/3 earns a bonus on the second roll, 8, 9 and 7 cross on rolls 11, 17 and 27, and 8 and 9 tie.
TIED_RACE = [3, 2, 5, 5, *[8] * 7, *[9] * 6, *[7] * 10, 8, 12, 9, 8, 8, 9, *[7] * 5]
TIED_FINISH = {"2/3": 5, "4": 0, "5": 4, "6": 0, "7": 15, "8": 14, "9": 14, "10": 0, "11/12": 1}
CLOSING_ROLL = 27


def fair_race(seed):
    dice, race = random.Random(seed), Race()
    while not race.finished:
        race = advance(race, dice.randint(1, 6) + dice.randint(1, 6))
    return [move.total for move in race.moves]
