"""The horses' lights are plainly different: 30 apart in CIE76, as linear light and with brightness left out."""

import sqlite3
from contextlib import closing
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from companion.games.colours import COLOUR_BLIND, LIGHTS
from companion.lights.painter import Painter
from companion.settings import Strip
from companion.table.reruns import Reruns
from companion.timed_mode import TimedMode
from tests.support.lights import apart, draw, light_of, pixels_of
from tests.support.runtime import runtime_for
from tests.support.table import TableTop
from tests.support.v65 import quick_race

PLAINLY = 30
# Machado, Oliveira and Fernandes (2009), at full severity, on linear light.
EYES = {
    "protan": ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    "deutan": ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.011820, 0.042940, 0.968881)),
    "tritan": ((1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.303900)),
}


def closest(lights):
    return min(apart(*pair) for pair in combinations(lights, 2))


def seen_by(eye, light):
    return [max(0, sum(weight * level for weight, level in zip(row, light, strict=True))) for row in EYES[eye]]


@pytest.mark.parametrize("palette", ["distinct", "colour-blind"])
def test_at_any_brightness_and_under_any_cap(table, palette):
    table.command("set", palette=palette)
    runtime = runtime_for(table)
    for brightness in range(5, 101):
        for cap in (194, 220, 300, 500):
            frame = runtime.painter(Strip(brightness=brightness)).frame(cap)
            assert closest(pixels_of(frame)[:9]) >= PLAINLY, (brightness, cap)
            assert 144 + sum(frame) * 20 / 255 <= cap
            assert all(map(any, pixels_of(frame)[9::9])), "a mark has gone out"


@pytest.mark.parametrize("eye", EYES)
def test_lights_of_one_rhythm_differ_to_a_colour_blind_eye(eye):
    assert set(COLOUR_BLIND) == set(LIGHTS.values())
    for rhythm in ("steady", "slow", "quick"):
        assert closest(seen_by(eye, light) for light, own in COLOUR_BLIND.values() if own == rhythm) >= PLAINLY


def test_the_rhythms_are_steady_slow_and_quick_and_under_three_a_second(table):
    table.command("set", palette="colour-blind")
    film = [pixels_of(draw(table.snapshot, table.clock() + 10 + step / 40, Strip())) for step in range(161)]
    for led, rhythm in enumerate(table.state["rhythms"].values()):
        levels = [max(frame[led]) for frame in film]
        middle = (max(levels) + min(levels)) / 2
        dips = sum(before > middle >= after for before, after in pairwise(levels))
        assert dips == {"steady": 0, "slow": 2, "quick": 8}[rhythm]


@pytest.mark.parametrize("palette", ["distinct", "printed", "colour-blind"])
def test_the_page_is_told_how_each_light_looks_also_after_a_restart(table, palette):
    table.command("set", palette=palette)
    table.restart()
    lights, gate = table.state["lights"], pixels_of(draw(table.snapshot, table.clock(), Strip()))
    assert list(lights) == list(table.race["positions"])
    assert all(apart(light_of(swatch), gate[lane]) < 2 for lane, swatch in enumerate(lights.values()))
    assert (apart(light_of(lights["6"]), light_of(lights["8"])) < PLAINLY) == (palette == "printed")


def test_a_disqualified_horse_keeps_its_swatch_and_leaves_the_strip(table):
    quick_race(table)
    table.next()
    table.command("disqualify", horse="Bo")
    assert table.state["lights"] == {"Ada": "#ff0000", "Bo": "#003bff", "Cy": "#00ff00"}
    assert not any(blue > 50 for _, _, blue in pixels_of(draw(table.snapshot, table.clock() + 10, Strip())))


def test_a_stored_choice_of_colours_is_kept(tmp_path, clock):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as journal:
        journal.executescript((Path(__file__).parents[1] / "samples" / "journal-1-palette.sql").read_text())
    with closing(TableTop(tmp_path / "journal.sqlite", clock)) as table:
        assert (table.totals, table.state["rhythms"]["6"]) == ([6], "slow")


@pytest.mark.parametrize(
    ("chosen", "layout", "is_blue"),
    [
        (None, {"leds": 256, "layout": "panel"}, True),
        (None, {"layout": "lanes", "rows": 9}, True),
        (None, {"layout": "serpentine", "rows": 8}, False),
        (None, {"layout": "line"}, False),
        ("distinct", {"leds": 256, "layout": "panel"}, False),
    ],
)
def test_horse_10_is_blue_as_on_the_board_where_it_has_a_lane_of_its_own(table, clock, chosen, layout, is_blue):
    table.command("set", **({"palette": chosen} if chosen else {"pace": 3}))
    table.restart()
    table.roll(10, 10, 10, 10)
    clock.wait(10)
    frame = Painter(table, Reruns(table), TimedMode(clock), Strip(**layout)).frame()
    greens = [(red, green, blue) for red, green, blue in pixels_of(frame) if green > 100 and red == blue == 0]
    assert bool(greens) != is_blue
    assert (table.state["lights_in_lanes"]["10"] == "#00ff00") == (chosen == "distinct")
