"""A stranger with the table card says where every horse is and who leads, from one still frame."""

import random
from dataclasses import replace
from itertools import groupby

import pytest

from companion.games.colours import LIGHTS, css
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.race import Race, history, run
from companion.games.ready_set_bet.views.track import track
from companion.games.track import Runner, Track
from companion.lights.frame import as_frame, race_picture
from companion.lights.timing import Instant
from companion.settings import Strip
from tests.support.lights import CARD, count_marks, horses_among, pixels_of
from tests.support.races import fair_race

POSITIONS = 2000


@pytest.fixture(scope="module")
def tracks():
    """Half are from fair races. The rest are any at all, and crowds that dice would seldom make."""
    chance = random.Random(1)
    races = [stage for seed in range(30) for stage in history(run(fair_race(seed)))][: POSITIONS // 2]
    races += [Race((space,) * 9) for space in range(15)]
    while len(races) < POSITIONS:
        first = chance.randrange(15)
        last = min(14, first + chance.choice((1, 2, 14)))
        races.append(
            Race(tuple(chance.randint(first, last) for _ in range(9)), bets_closed_at=chance.choice((None, 1)))
        )
    return [track(Evening(race=race)) for race in races]


def rows_seen(track, strip, now=0.0):
    """The frame as the box gets it, laid on the table as the strip is wired."""
    pixels = pixels_of(as_frame(race_picture(Instant(track, now), strip), strip, 1, strip.milliamps))
    if strip.layout == "loop":
        return [pixels[strip.offset :] + pixels[: strip.offset]]
    count = {"line": 1, "panel": 16}.get(strip.layout, strip.rows)
    length = len(pixels) // count
    rows = [pixels[row * length : (row + 1) * length] for row in range(count)]
    rows = [row[::-1] if strip.layout in ("serpentine", "panel") and n % 2 else row for n, row in enumerate(rows)]
    return rows[7:] if strip.layout == "panel" else rows


def read(rows, card=CARD):
    """Each horse's space, and the horses at the full brightness of their colour."""
    pixels, length = [pixel for row in rows for pixel in row], len(rows[0])
    horses, spaces = horses_among(pixels, card), {}
    for first in range(0, len(pixels), length):
        own = horses[first : first + length]
        if length == 16:
            spaces |= {horse: column for column, horse in enumerate(own) if horse}
        else:
            spaces |= count_marks(pixels[first : first + length], own)
    levels = {
        horse: max(pixel) / (190 if min(pixel) == max(pixel) else 255)
        for horse, pixel in zip(horses, pixels, strict=True)
        if horse
    }
    return spaces, {horse for horse, level in levels.items() if level > 0.8 * max(levels.values())}


@pytest.mark.parametrize(
    "strip",
    [
        Strip(),
        Strip(leds=60, brightness=10),
        Strip(leds=150, layout="loop", offset=40, max_milliamps=250),
        Strip(layout="lanes"),
        Strip(leds=120, layout="serpentine", rows=3),
        Strip(leds=256, layout="panel"),
    ],
    ids=lambda strip: f"{strip.layout}-{strip.leds}",
)
def test_every_horses_space_and_the_leader_are_read_from_one_frame(tracks, strip):
    assert len(tracks) == POSITIONS
    for one in tracks:
        spaces = {runner.horse: runner.space for runner in one.runners}
        leaders = {horse for horse, space in spaces.items() if space == max(spaces.values())}
        assert read(rows_seen(one, strip)) == (spaces, leaders)


def test_so_they_are_on_any_length_of_strip_and_at_any_brightness(tracks):
    chance = random.Random(2)
    for one in chance.sample(tracks, 300):
        rows = chance.choice((1, 1, 2, 4, 9))
        leds, brightness = rows * chance.randint(48, 1000 // rows), chance.randint(5, 100)
        leds = chance.choice((leds, chance.randint(30, 50))) if rows == 1 else leds
        strip = Strip(leds, "lanes" if rows > 1 else "line", max(2, rows), brightness=brightness, max_milliamps=5000)
        assert read(rows_seen(one, strip))[0] == {runner.horse: runner.space for runner in one.runners}, strip


def test_so_are_the_colour_blind_lights_at_the_bottom_of_their_rhythms(tracks):
    for one in tracks[::20]:
        lit = one.in_palette("colour-blind")
        card = {runner.horse: css(runner.colour) for runner in lit.runners}
        pixels = rows_seen(lit, Strip(), now=1.3)[0]
        # The line is the brightest mark.
        horses = [horses_among([pixel], card)[0] if max(pixel) > 36 else None for pixel in pixels]
        assert count_marks(pixels, horses) == {runner.horse: runner.space for runner in one.runners}


def test_so_are_the_fields_of_an_oval_that_has_room():
    chance, colours = random.Random(3), dict(list(LIGHTS.items())[:6])
    card = {name: css(colour) for name, colour in colours.items()}
    for _ in range(300):
        middle = chance.randrange(5, 55)
        fields = {name: middle + chance.randint(-5, 5) for name in colours}
        oval = Track(61, 60, tuple(Runner(name, colours[name], fields[name]) for name in colours), oval=True)
        assert read(rows_seen(oval, Strip(layout="loop")), card)[0] == fields


@pytest.mark.parametrize("leds", [144, 60])
def test_level_horses_touch_others_do_not_and_the_red_line_stands_alone(tracks, leds):
    for one in tracks[::5]:
        pixels = rows_seen(one, Strip(leds))[0]
        groups = [set(group) for lit, group in groupby(horses_among(pixels), bool) if lit]
        spaces = sorted({runner.space for runner in one.runners})
        assert groups == [{runner.horse for runner in one.runners if runner.space == space} for space in spaces]
        line = pixels.index((36, 0, 0))
        assert pixels[line - 1] == pixels[line + 1] == (0, 0, 0)


def test_on_144_leds_the_ruler_is_right_unless_seven_or_more_horses_are_level(tracks):
    for one in tracks[::5]:
        spaces = {runner.horse: runner.space for runner in one.runners}
        if max(map(list(spaces.values()).count, spaces.values())) < 7:
            horses = horses_among(rows_seen(one, Strip())[0])
            assert {(horse, led // 9) for led, horse in enumerate(horses) if horse} == set(spaces.items())


@pytest.mark.parametrize("brightness", [100, 30, 5])
def test_every_fifth_mark_is_stronger(tracks, brightness):
    marks = rows_seen(replace(tracks[0], runners=()), Strip(brightness=brightness))[0][9::9]
    assert [space for space, mark in enumerate(marks, 1) if max(mark) > max(marks[0]) > 0] == [5, 10, 15]
