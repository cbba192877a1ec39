"""Ready Set Bet as the lights draw it."""

from dataclasses import replace

from companion.errors import N_
from companion.games.ceremony import champions_lights
from companion.games.colours import LIGHTS
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import FINISH, NAMES, RED_LINE
from companion.games.ready_set_bet.race.race import ranks
from companion.games.track import LastThrow, Mark, Runner, Track

# Each light is as near its printed colour as nine different ones allow: the blue horses have the cool colours.
# A light cannot be black, so horse 7 is white. As printed, horses of one colour differ only a little.
LEGEND = (
    Runner("2/3", LIGHTS["blue"], printed=(0, 0, 255)),
    Runner("4", LIGHTS["black"], printed=(0, 110, 255)),
    Runner("5", LIGHTS["yellow"], printed=(255, 70, 0)),
    Runner("6", LIGHTS["red"]),
    Runner("7", LIGHTS["white"]),
    Runner("8", LIGHTS["pink"], printed=(255, 0, 8)),
    Runner("9", LIGHTS["orange"], printed=(255, 110, 0)),
    Runner("10", LIGHTS["green"], printed=(0, 170, 220)),
    Runner("11/12", LIGHTS["purple"], printed=(12, 12, 255)),
)


def track(evening: Evening) -> Track:
    race = evening.race
    places = ranks(race.positions) if race.finished else (None,) * len(NAMES)
    move = race.moves[-1] if race.moves else None
    counting = evening.count and evening.count.missing
    return Track(
        spaces=FINISH + 1,
        finish=FINISH,
        runners=tuple(
            replace(runner, space=space, place=place)
            for runner, space, place in zip(LEGEND, race.positions, places, strict=True)
        ),
        mark=Mark(RED_LINE, LIGHTS["red"]),
        alert="" if race.bets_open else N_("No more bets"),
        winner=NAMES[race.winner] if race.finished else None,
        champions=champions_lights(evening.standings) if evening.over and not counting else (),
        last_throw=LastThrow(NAMES[move.lane], move.total, bool(move.bonus)) if move else None,
    )
