"""A V65 race as the lights draw it."""

from companion.games.ceremony import champions_lights
from companion.games.colours import LIGHTS
from companion.games.track import LastThrow, Runner, Track
from companion.games.v65.evening import Evening
from companion.games.v65.race.race import Trotter
from companion.games.v65.views.page import present_race

# Only for drawing the start and the finish, while the race has no length.
_UNKNOWN_LENGTH = 20


def track(evening: Evening) -> Track:
    race, status, lap = present_race(evening), evening.status, evening.box.track.lap
    names = [trotter.name for trotter in race.trotters]
    places = {} if status == "waiting" else {lane: place for place, lane in enumerate(race.order, 1)}
    move = race.moves[-1] if race.moves and not race.on_board else None
    length = race.length or _UNKNOWN_LENGTH

    def runner(lane: int, trotter: Trotter) -> Runner:
        light, place = LIGHTS[trotter.colour], places.get(lane)
        if race.on_board and status != "waiting":  # a horse is seen again only when it is home
            return Runner(trotter.name, light, length if place else 0, place=place, home=bool(place), out=not place)
        home = bool(place) and trotter.progress >= length
        return Runner(trotter.name, light, trotter.progress, place=place, home=home, out=trotter.out)

    return Track(
        spaces=min(lap or length + 1, length + 1),
        finish=length,
        runners=tuple(runner(lane, trotter) for lane, trotter in enumerate(race.trotters)),
        turn=names[race.turn] if status == "running" and race.turn is not None else None,
        winner=names[race.order[0]] if places and race.finished else None,
        champions=champions_lights(evening.champions) if evening.champions else (),
        last_throw=LastThrow(names[move.lane], move.fields) if move else None,
        oval=True,
    )
