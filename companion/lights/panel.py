"""What only the 16x16 panel shows: the roll, signs in words, the winner and a podium."""

import math

from companion.games.colours import Colour
from companion.games.moments import Kind
from companion.games.track import Runner, Track
from companion.lights.arrangement import PANEL_LEDS, PANEL_SIDE
from companion.lights.lettering import DIE, HEIGHT, HORSE, enlarged, lettered, passing_time, write
from companion.lights.pixels import DARK, GOLD, RED, VIOLET, WHITE, Picture, at_power, fill, pulse, share
from companion.lights.results import wave
from companion.lights.timing import Instant

# The rows above the lanes hold the number, and one more sets it off.
LANE_ROWS = range(HEIGHT + 1, PANEL_SIDE)
_INFIELD_TOP = 3
# Seconds: for a new number to fade in, for it to stay when the next horse is to throw, and for each whole-panel sign.
_FADE, _NUMBER, _NO_ENTRY, _WINNER = 0.25, 1.5, 1.5, 3.0
_POWER = 42

_FROM_THE_MIDDLE = [math.hypot(pixel % PANEL_SIDE - 7.5, pixel // PANEL_SIDE - 7.5) for pixel in range(PANEL_LEDS)]
_SIGN = [
    DARK if far > 7.6 else (9, 9, 9) if far < 6 and 6 <= pixel // PANEL_SIDE <= 9 else (14, 0, 0)
    for pixel, far in enumerate(_FROM_THE_MIDDLE)
]
# Win, place and show: each step's columns and height.
_STEPS = ((range(5, 11), 9), (range(4), 6), (range(12, 16), 4))


def no_entry(instant: Instant) -> Picture | None:
    """The road sign, for the first moments of an alert."""
    track = instant.track
    return list(_SIGN) if track.alert and not track.winner and instant.since(Kind.ALERT) < _NO_ENTRY else None


def show_sign(picture: Picture, instant: Instant) -> None:
    """Above the lanes, or in the oval's infield."""
    track, thrown = instant.track, instant.since(Kind.ROLL)
    top = _INFIELD_TOP if track.oval else 0
    last, winner, to_throw = track.last_throw, track.runner(track.winner), track.runner(track.turn)
    mover = last and track.runner(last.horse)
    alerted = instant.since(Kind.ALERT) - _NO_ENTRY
    alert = track.alert and instant.language.gettext(track.alert)
    if instant.asking:
        write(picture, "?", at_power(VIOLET, _POWER * (0.5 + pulse(instant.now, 1))), top)
    elif winner:
        fits = not track.oval and 0 < len(lettered(winner.horse)) <= PANEL_SIDE
        write(picture, winner.horse if fits else HORSE, at_power(winner.colour, _POWER), top)
    elif alert and alerted < passing_time(alert):
        write(picture, alert, at_power(RED, _POWER), top, alerted)
        return
    elif last and mover and (thrown < _NUMBER or not to_throw):
        # It fades in, so that the same number twice is seen to be two throws.
        power = _POWER * min(1, 0.2 + thrown / _FADE)
        write(picture, str(last.number), at_power(mover.colour, power), top)
        if last.bonus:
            fill(picture, _row(top + HEIGHT)[3:-3], at_power(GOLD, _POWER))
    elif to_throw:
        _die(picture, to_throw.colour, top)
    else:
        write(picture, HORSE, at_power(GOLD, _POWER / 2), top)
    if alert and not winner:
        for row in range(HEIGHT):
            fill(picture, _row(row)[:: PANEL_SIDE - 1], at_power(RED, _POWER))


def _die(picture: Picture, colour: Colour, top: int) -> None:
    write(picture, DIE, at_power(colour, _POWER), top)
    fill(picture, (_row(top + row)[column] for row in (1, 4) for column in (6, 9)), DARK)


def podium(track: Track, age: float) -> Picture:
    """The winner's number fills the panel, and then stands over three steps in the colours of win, place and show."""
    picture = [DARK] * PANEL_LEDS
    if not (winner := track.runner(track.winner)):
        return picture
    name, colour = winner.horse if lettered(winner.horse) else HORSE, at_power(winner.colour, _POWER)
    if age < _WINNER and len(lettered(name)) <= PANEL_SIDE:
        edge = [*_row(0), *range(PANEL_SIDE - 1, PANEL_LEDS, PANEL_SIDE)[1:-1]]
        edge += [PANEL_LEDS - 1 - pixel for pixel in edge]
        fill(picture, edge[int(age * 10) % 3 :: 3], at_power(GOLD, _POWER))
        enlarged(picture, name, colour)
        return picture
    write(picture, name, colour, 0, age)
    for runners, (columns, height) in zip(track.podium, _STEPS, strict=True):
        _step(picture, runners, columns, height)
    return picture


def _step(picture: Picture, runners: list[Runner], columns: range, height: int) -> None:
    """Horses that tie share it in stripes. An empty one is only its top."""
    top = PANEL_SIDE - height
    fill(picture, (_row(top)[column] for column in columns), at_power(WHITE, 6))
    for index, runner in enumerate(runners):
        for row in share(index, len(runners), height):
            fill(picture, (_row(top + row)[column] for column in columns), at_power(runner.colour, 30))


def ceremony(colours: tuple[Colour, ...], age: float) -> Picture:
    """Rings of the champions' colours."""
    rings = [wave(colours, distance, age) for distance in range(PANEL_SIDE)]
    return [rings[int(far)] for far in _FROM_THE_MIDDLE]


def _row(row: int) -> range:
    return range(row * PANEL_SIDE, (row + 1) * PANEL_SIDE)
