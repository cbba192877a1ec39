"""A V65 race as the lights draw it."""

from companion.games.ceremony import champions_lights
from companion.games.colours import LIGHTS
from companion.games.track import LastThrow, Runner, Track
from companion.games.v65.evening import Evening
from companion.games.v65.views.page import present_race


def track(evening: Evening) -> Track:
    race, status, lap = present_race(evening), evening.status, evening.box.track.lap
    names = [trotter.name for trotter in race.trotters]
    places = {} if status == "waiting" else {lane: place for place, lane in enumerate(race.order, 1)}
    move = race.moves[-1] if race.moves else None
    return Track(
        spaces=min(lap or race.length + 1, race.length + 1),
        finish=race.length,
        runners=tuple(
            Runner(
                trotter.name,
                LIGHTS[trotter.colour],
                trotter.progress,
                place=places.get(lane),
                home=lane in places and trotter.progress >= race.length,
                out=trotter.out,
            )
            for lane, trotter in enumerate(race.trotters)
        ),
        turn=names[race.turn] if status == "running" and race.turn is not None else None,
        winner=names[race.order[0]] if places and race.finished else None,
        champions=champions_lights(evening.champions) if evening.champions else (),
        last_throw=LastThrow(names[move.lane], move.fields) if move else None,
        oval=True,
    )
