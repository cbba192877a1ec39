"""A V65 race on the display, with a line for each of its six horses."""

from companion.games.screens import GameScreen, Lane
from companion.games.speech import Wording
from companion.games.v65.race.race import Race
from companion.games.v65.speech.names import pawn


def line_up_screen(heading: str, race: Race, wording: Wording, foot: str, pointed: int | None = None) -> GameScreen:
    """`pointed` is the lane that the keys act on."""
    lanes = tuple(
        Lane(f"{_label(race, lane, wording)} {_own_name(race, lane, wording)}", trotter.form, to_throw=lane == pointed)
        for lane, trotter in enumerate(race.trotters)
    )
    return GameScreen(heading, foot=foot, lanes=lanes)


def race_screen(heading: str, race: Race, wording: Wording, foot: str, urgent: bool) -> GameScreen:
    """In lane order, so that each horse keeps its line."""
    _ = wording.language.gettext
    last = race.moves[-1] if race.moves else None
    lanes = []
    for lane, trotter in enumerate(race.trotters):
        label = _label(race, lane, wording)
        if trotter.out:
            lanes.append(Lane(label, _("out")))
        elif lane in race.order:
            lanes.append(Lane(label, _("no. {place}").format(place=race.order.index(lane) + 1)))
        elif race.on_board:
            lanes.append(Lane(f"{label} {_own_name(race, lane, wording)}", ""))
        else:
            moved = f"{last.fields:+}" if last and last.lane == lane else ""
            along = min(1, trotter.progress / race.length)
            lanes.append(Lane(label, str(trotter.progress), along, moved, lane == race.turn))
    return GameScreen(heading, foot=foot, urgent=urgent, lanes=tuple(lanes))


def result_screen(heading: str, race: Race, wording: Wording) -> GameScreen:
    _ = wording.language.gettext
    colours = [pawn(trotter.colour, wording).shown for trotter in race.trotters]
    placed = [
        Lane(f"{place}. {colours[lane]} {_own_name(race, lane, wording)}", "")
        for place, lane in enumerate(race.order, 1)
    ]
    out = [Lane(f"   {colours[lane]}", _("out")) for lane, trotter in enumerate(race.trotters) if trotter.out]
    foot = _("{horse} wins!").format(horse=colours[race.order[0]]) if race.order else ""
    return GameScreen(heading, foot=foot, urgent=True, lanes=(*placed, *out))


def _label(race: Race, lane: int, wording: Wording) -> str:
    return f"{lane + 1} {pawn(race.trotters[lane].colour, wording).shown}"


def _own_name(race: Race, lane: int, wording: Wording) -> str:
    """Nothing for a horse that is named for its pawn."""
    trotter = race.trotters[lane]
    return "" if trotter.name == pawn(trotter.colour, wording).shown else trotter.name
