"""Draws one frame of the strip. docs/play.md says what each look means."""

import math
from collections.abc import Iterable

from companion.games.colours import Colour
from companion.games.moments import Kind, Moment
from companion.games.track import Track
from companion.lights.arrangement import Arrangement
from companion.lights.layout import Layout, Step
from companion.table.snapshot import Snapshot

# Seconds that each look lasts.
MOVE = 0.35
BONUS = 0.8
CROSSING = 1.0
ALERT = 2.0
START = 0.6
CELEBRATION = 6.0

_DARK: Colour = (0, 0, 0)
_GOLD: Colour = (255, 190, 20)
_RED: Colour = (255, 0, 0)
_GREEN: Colour = (0, 200, 0)
_VIOLET: Colour = (170, 0, 255)
# The ground is far dimmer than any horse, so that a red horse stands out on a red mark.
_MARK_GLOW = 0.04
_FINISH_GLOW: Colour = (0, 8, 0)
_ALERT_GLOW: Colour = (4, 0, 2)


def draw(snapshot: Snapshot, now: float, strip: Arrangement) -> bytes:
    """Red, green and blue for each LED, from the wired end on."""
    track = snapshot.track
    layout = _layout(track, strip)
    if track.champions:
        return strip.wired(_ceremony(track.champions, now, layout))
    pixels = _ground(track, layout)
    for happening in snapshot.recent:
        if 0 <= (age := now - happening.at) < CELEBRATION:
            for moment in happening.moments:
                _show(pixels, moment, age, track, layout)
    if snapshot.questions:
        ends = [*layout.space(0), *layout.space(track.spaces - 1)]
        _fill(pixels, ends, _dim(_VIOLET, 0.1 + 0.3 * _pulse(now, 1)))
    _horses(pixels, track, layout, now)
    return strip.wired(pixels)


def ruler(snapshot: Snapshot, strip: Arrangement) -> bytes:
    """For lining the strip up: the gate is green, the finish blue, the mark its colour, and even spaces white."""
    track = snapshot.track
    layout = _layout(track, strip)
    pixels = [_DARK] * layout.leds
    for space in range(0, track.spaces, 2):
        _fill(pixels, layout.space(space), (25, 25, 25))
    if track.mark:
        _fill(pixels, layout.space(track.mark.space), _dim(track.mark.colour, 0.47))
    _fill(pixels, layout.space(0), (0, 120, 0))
    _fill(pixels, layout.space(track.spaces - 1), (0, 0, 120))
    return strip.wired(pixels)


def _layout(track: Track, strip: Arrangement) -> Layout:
    return strip.laid_out(track.spaces, max(1, len(track.runners)))


def _ceremony(colours: tuple[Colour, ...], now: float, layout: Layout) -> list[Colour]:
    """Waves of the champions' colours roll out from the middle, with a glint of gold between them."""
    pixels, course = [_DARK] * layout.leds, layout.course()
    for along, step in enumerate(course):
        wave, place = divmod(abs(along - len(course) // 2) - int(now * 12), 12)
        _fill(pixels, step, _dim(_GOLD, 0.4) if place == 0 else _dim(colours[wave % len(colours)], 0.03 * place))
    return pixels


def _ground(track: Track, layout: Layout) -> list[Colour]:
    pixels = [_ALERT_GLOW if track.alert and not track.winner else _DARK] * layout.leds
    if track.mark:
        _fill(pixels, layout.space(track.mark.space), _dim(track.mark.colour, _MARK_GLOW))
    _fill(pixels, layout.space(track.spaces - 1), _dim(_GOLD, 0.08) if track.winner else _FINISH_GLOW)
    return pixels


def _show(pixels: list[Colour], moment: Moment, age: float, track: Track, layout: Layout) -> None:
    """A look ends at once if an undo has made it untrue."""
    lane = next((lane for lane, runner in enumerate(track.runners) if runner.horse == moment.horse), None)
    runner = None if lane is None else track.runners[lane]
    match moment.kind:
        case Kind.START if age < START:
            course = layout.course()
            _comet(pixels, course, age / START, _GREEN, tail=max(3, len(course) // 6))
        case Kind.MOVE if lane is not None and runner and runner.space == moment.to and age < BONUS:
            origin, to = track.drawn_at(moment.origin or 0), track.drawn_at(runner.space)
            if to < origin and runner.space > (moment.origin or 0):
                origin = 0  # it has just begun another lap
            if moment.bonus:
                _sparkle(pixels, layout.path(origin, to, lane), age)
            elif age < MOVE:
                _comet(pixels, layout.path(origin, to, lane), age / MOVE, runner.colour, tail=4)
        case Kind.HOME if runner and runner.space >= track.finish and age < CROSSING:
            course = layout.course()
            for step in course[len(course) * 9 // 10 :]:
                _fill(pixels, step, _dim(runner.colour, 0.6 * (1 - age / CROSSING)))
        case Kind.CROSSING if runner and track.mark and runner.space >= track.mark.space and age < CROSSING:
            _fill(pixels, layout.space(track.mark.space), _dim(track.mark.colour, 0.6 * (1 - age / CROSSING) + 0.05))
        case Kind.ALERT if track.alert and not track.winner and age < ALERT:
            # Two flashes a second: three or more can bring on seizures.
            _fill(pixels, range(layout.leds), _dim(_RED, 0.03 + 0.3 * _pulse(age, 2)))
        case Kind.FINISH if runner and runner.horse == track.winner:
            fade = min(1.0, CELEBRATION - age) * 0.3
            for along, step in enumerate(layout.course()):
                if (stripe := (along - int(age * 24)) % 18) < 6:
                    _fill(pixels, step, _dim(runner.colour if stripe < 4 else _GOLD, fade))


def _horses(pixels: list[Colour], track: Track, layout: Layout, now: float) -> None:
    sharing: dict[int, list[Colour]] = {}
    for lane, runner in enumerate(track.runners):
        level = 1.0 if track.winner is None else 0.6 + 0.4 * _pulse(now, 0.7) if runner.horse == track.winner else 0.35
        if runner.horse == track.turn:
            level = 0.35 + 0.65 * _pulse(now, 1.2)
        for led in layout.light(track.drawn_at(runner.space), lane):
            sharing.setdefault(led, []).append(_dim(runner.colour, level))
    for led, colours in sharing.items():
        pixels[led] = colours[int(now * 2) % len(colours)]


def _comet(pixels: list[Colour], path: list[Step], progress: float, colour: Colour, tail: int) -> None:
    run = round((len(path) - 1) * progress)
    for behind in range(min(tail, run + 1)):
        _fill(pixels, path[run - behind], _dim(colour, 0.5 * (1 - behind / tail)))


def _sparkle(pixels: list[Colour], path: list[Step], age: float) -> None:
    """No spark outshines a horse, not even a red one."""
    reach = round((len(path) - 1) * min(1.0, 2 * age / BONUS))
    for along, step in enumerate(path[: reach + 1]):
        _fill(pixels, step, _dim(_GOLD, (0.48 if (along - int(age * 20)) % 3 == 0 else 0.12) * (1.1 - age / BONUS)))


def _fill(pixels: list[Colour], leds: Iterable[int], colour: Colour) -> None:
    for led in leds:
        pixels[led] = colour


def _pulse(seconds: float, per_second: float) -> float:
    return 0.5 + 0.5 * math.cos(2 * math.pi * per_second * seconds)


def _dim(colour: Colour, level: float) -> Colour:
    red, green, blue = colour
    return round(red * level), round(green * level), round(blue * level)
