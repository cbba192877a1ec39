"""Lays a race out on a panel as an oval, run anticlockwise, with the order of the field below it."""

from companion.games.colours import Colour
from companion.games.track import Track
from companion.lights.arrangement import PANEL_LEDS, PANEL_SIDE
from companion.lights.pixels import Path, Step, at_power, dim, share
from companion.lights.scene import HOME_GROUND, Scene, Spot, mark_colours, marked_spaces

_BOTTOM = 11
_ORDER_ROWS = (13, 14, 15)
_DEEPEST = 6


def _rail() -> list[tuple[int, int, int, int]]:
    """Each LED of the outer rail from the finish on: its column and row, and the way from it to the infield."""
    right = PANEL_SIDE - 1
    half = [
        *((column, _BOTTOM, 0, -1) for column in range(3, right - 2)),
        (right - 2, _BOTTOM - 1, -1, -1),
        (right - 1, _BOTTOM - 1, -1, -1),
        (right - 1, _BOTTOM - 2, -1, -1),
        *((right, row, -1, 0) for row in range(_BOTTOM - 3, 2, -1)),
        (right - 1, 2, -1, 1),
        (right - 1, 1, -1, 1),
        (right - 2, 1, -1, 1),
    ]
    rail = half + [(right - column, _BOTTOM - row, -across, -down) for column, row, across, down in half]
    return rail[8:] + rail[:8]


# The outer rail, and the rings inside it on which horses stand abreast.
RINGS: list[Path] = [
    [((row + depth * down) * PANEL_SIDE + column + depth * across,) for column, row, across, down in _rail()]
    for depth in range(_DEEPEST)
]


def on_the_oval(track: Track) -> Scene:
    rail = RINGS[0]
    marks = {space: rail[share(space, track.spaces, len(rail))[-1]] for space in marked_spaces(track, len(rail))}
    unmarked, colours = list({step[0] for step in rail} - {step[0] for step in marks.values()}), mark_colours(track)
    scenery = [(unmarked, colours(0)), ([*rail[-1], *RINGS[1][-1]], colours(track.spaces - 1)), *_order(track)]
    spots: dict[str, Spot] = {}
    taken: set[int] = set()
    for runner in (runner for runner in track.order if not runner.home):
        along = share(track.drawn_at(runner.space), track.spaces, len(rail))[-1]
        start, width = (max(0, min(along - 1, len(rail) - 3)), 3) if runner.horse in track.lapped else (along, 1)
        choices = [Spot(ring, start, width) for ring in RINGS]
        spots[runner.horse] = next((spot for spot in choices if taken.isdisjoint(spot.pixels)), choices[-1])
        taken.update(spots[runner.horse].pixels)
    return Scene(track, PANEL_LEDS, rail, marks, spots, scenery)


def _order(track: Track) -> list[tuple[Step, Colour]]:
    """From the leader on the left. A horse that is home stands on gold, and a lapped one is split and dim."""
    order = track.order[: PANEL_SIDE // 2]
    pitch = 3 if 3 * len(order) - 1 <= PANEL_SIDE else 2
    left = (PANEL_SIDE - pitch * len(order) + 3 - pitch) // 2
    patches: list[tuple[Step, Colour]] = []
    for place, runner in enumerate(order):
        top, middle, bottom = ([row * PANEL_SIDE + left + pitch * place + n for n in (0, 1)] for row in _ORDER_ROWS)
        if runner.home:
            patches += [(top + middle, dim(runner.colour, 0.3)), (bottom, HOME_GROUND)]
        elif runner.horse in track.lapped:
            patches.append((top + bottom, at_power(runner.colour, 12)))
        else:
            patches.append((middle + bottom, at_power(runner.colour, 36)))
    return patches
