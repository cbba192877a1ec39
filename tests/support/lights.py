"""Reads the lights as a player would, from the legend on the table card and nothing else."""

import math
from functools import cache

from companion.games.colours import css
from companion.games.ready_set_bet.views.track import LEGEND
from companion.lights.frame import as_frame, race_picture
from companion.lights.timing import Instant

_TO_XYZ = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))
# Each horse's swatch, as printed.
CARD = {runner.horse: css(runner.colour) for runner in LEGEND}


def draw(snapshot, now, strip):
    return as_frame(race_picture(Instant.of(snapshot, now), strip), strip)


def pixels_of(frame):
    return list(zip(frame[0::3], frame[1::3], frame[2::3], strict=True))


@cache
def lab(light):
    """CIELAB of linear light, with brightness left out: as if its strongest level were full."""
    parts = (sum(weight * level for weight, level in zip(row, light, strict=True)) / sum(row) for row in _TO_XYZ)
    x, y, z = (t ** (1 / 3) if t > 216 / 24389 else t * 841 / 108 + 4 / 29 for t in (p / max(light) for p in parts))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def apart(one, other):
    """CIE76."""
    return math.dist(lab(tuple(one)), lab(tuple(other)))


@cache
def light_of(swatch):
    return tuple((level / 255) ** 2.2 for level in bytes.fromhex(swatch[1:]))


@cache
def _nearest(pixel, card):
    return min(card, key=lambda entry: apart(pixel, light_of(entry[1])))[0]


def horses_among(pixels, card=CARD):
    """Bright lights are horses. For each LED, the horse whose swatch is most like it, or None."""
    kinds, entries = set(pixels), tuple(card.items())
    bright = 0.33 * max(map(max, kinds))
    return list(map({pixel: _nearest(pixel, entries) for pixel in kinds if max(pixel) > bright}.get, pixels))


def count_marks(pixels, horses):
    """A faint mark begins each space, so a horse's space is the number of marks behind it."""
    spaces, marks = {}, 0
    for pixel, horse in zip(pixels, horses, strict=True):
        if horse:
            assert spaces.setdefault(horse, marks) == marks, f"{horse} is in two places"
        elif any(pixel):
            marks += 1
    return spaces


def horses_on(pixels):
    """Where each horse is or is bound for, by the default strip's ruler: its furthest light between the marks."""
    assert len(pixels) == 144
    lit = [(led // 9, pixel) for led, pixel in enumerate(pixels) if any(pixel) and (led % 9 or not led)]
    return {
        horse: max((space for space, pixel in lit if apart(pixel, light_of(swatch)) < 8), default=None)
        for horse, swatch in CARD.items()
    }
