"""What moves on the strip, and when."""

from itertools import groupby, pairwise

import pytest

from companion.games.colours import LIGHTS
from companion.lights.arrangement import Arrangement
from companion.lights.timing import ORDER
from tests.support.lights import apart, draw, horses_among, horses_on, pixels_of
from tests.support.races import CLOSING_ROLL, TIED_FINISH, TIED_RACE, fair_race
from tests.support.runtime import runtime_for
from tests.support.v65 import quick_race

AT_REST = 60


def pixels(table, after=0.0, **strip):
    return pixels_of(draw(table.snapshot, table.clock() + after, Arrangement(**strip)))


def changed(table, after):
    """The LEDs that differ from the picture at rest."""
    both = zip(pixels(table, after), pixels(table, AT_REST), strict=True)
    return {led: now for led, (now, rest) in enumerate(both) if now != rest}


def play(table, totals):
    for total in totals:
        table.clock.wait(10)
        table.roll(total)


def leds_in(colour, lit, least=1):
    return [led for led, pixel in enumerate(lit) if max(pixel) >= least and apart(pixel, LIGHTS[colour]) < 22]


def test_a_horses_new_space_glows_from_the_instant_of_the_roll(table):
    table.next()
    for total in fair_race(1):
        play(table, [total])
        if table.race["bets_open"]:
            assert horses_on(pixels(table)) == horses_on(pixels(table, 3)) == table.race["positions"]


def test_a_horse_sets_off_quickly_slows_to_a_stop_and_leaves_a_fading_trail(table):
    play(table, [7, 7, 7, 4, 7, 4])
    film = [pixels(table, step / 10) for step in range(5)]
    heads = [max(leds_in("black", lit), key=lambda led: lit[led][2]) for lit in film]
    strides = [later - earlier for earlier, later in pairwise(heads)]
    assert (heads[0], heads[-1]) == (14, 23) and strides == sorted(strides, reverse=True) and strides[0] > strides[-1]
    trail = [pixel[2] for pixel in film[3][heads[3] - 5 : heads[3]]]
    assert trail == sorted(set(trail)) and trail[0] > 0
    assert not changed(table, 0.8)


def test_a_bonus_is_a_longer_trail_of_gold(table):
    play(table, [4, 4])
    assert sum(red > green > blue for red, green, blue in changed(table, 0.6).values()) > 20


def test_the_leader_is_wider_and_brighter(table):
    play(table, [6, 8, 6])
    lit = pixels(table, AT_REST)
    assert (leds_in("red", lit, 255), len(leds_in("pink", lit, 100)), leds_in("pink", lit, 150)) == (
        [22, 23, 24],
        1,
        [],
    )


def test_the_red_line_flares_when_it_is_crossed(table):
    play(table, [7] * 10)
    assert set(changed(table, 0.8)) == {90}
    assert pixels(table, 0.8)[90][0] > pixels(table, AT_REST)[90][0]


def test_closing_the_bets_flashes_the_whole_strip_and_leaves_the_marks_red(table):
    play(table, TIED_RACE[: CLOSING_ROLL - 1])
    assert pixels(table, 10)[18] == (5, 5, 5)
    play(table, [7])
    assert len(changed(table, 1)) > 130
    assert pixels(table, 1)[20][0] > 5 * pixels(table, 1.25)[20][0]
    assert pixels(table, 10)[18] == (5, 0, 0)


def test_the_finish_holds_the_order_then_shows_win_place_and_show_and_comes_to_rest(table):
    play(table, [6, 8, 6, 8, 6, 5, *[7] * 15])
    for after in (1, 4, ORDER - 0.1, 2 * ORDER + 1, AT_REST):
        assert horses_on(pixels(table, after)) == table.race["positions"]
    blocks = [(horse, len(list(leds))) for horse, leds in groupby(horses_among(pixels(table, ORDER + 2))) if horse]
    assert blocks == [("8", 21), ("6", 43), ("7", 64)]
    assert not any(changed(table, AT_REST + step / 7) for step in range(30))


def test_horses_that_tie_share_a_block_and_nobody_shows(table):
    play(table, TIED_RACE)
    assert horses_on(pixels(table, 2)) == TIED_FINISH
    assert [horse for horse, _ in groupby(horses_among(pixels(table, ORDER + 2)))] == [None, "8", "9", None, "7"]


def test_an_undo_ends_the_celebration_at_once(table):
    play(table, [4] * 6)
    table.undo()
    assert not changed(table, 0.8) and not changed(table, ORDER + 2)


def test_a_question_turns_the_marks_violet_until_it_is_answered(table):
    play(table, [6])
    table.throw(3, doubt="cocked", after=10)
    red, green, blue = pixels(table, AT_REST)[27]
    assert blue > red > green
    table.roll(7)
    assert pixels(table, AT_REST)[27] == (5, 5, 5)


def test_a_restart_replays_no_effects(table):
    play(table, [4] * 6)
    table.restart()
    assert not changed(table, 0.2) and not changed(table, ORDER + 2)


def test_between_races_nothing_moves_and_a_quarter_of_an_hour_unused_puts_the_lights_out(table, clock):
    play(table, [4] * 6)
    table.next()
    table.restart()
    painter = runtime_for(table).painter(Arrangement())
    lit = painter.frame()
    for wait in (0.3, 1.1, 14 * 60):
        clock.wait(wait)
        assert painter.frame() == lit
    clock.wait(60)
    assert 0 < sum(painter.frame()) < sum(lit)
    clock.wait(5)
    assert painter.frame() == bytes(3 * 144)
    table.seat("Ada")
    assert painter.frame() == lit


@pytest.fixture
def oval(table):
    """Sixty fields on a lap of forty. Ada is red, Bo blue and Cy green."""
    quick_race(table)
    table.command("box", box={"track": {"lap": 40}})
    quick_race(table, 60)
    table.next()
    return table


@pytest.mark.parametrize(
    "strip", [{}, {"leds": 60}, {"layout": "lanes", "rows": 3, "leds": 48}, {"leds": 256, "layout": "panel"}]
)
def test_v65s_horse_to_throw_a_lapped_horse_and_one_that_is_home(oval, strip):
    def lit(colour, least):
        return leds_in(colour, pixels(oval, AT_REST, **strip), least)

    assert len(lit("red", 3)) > 8 > len(lit("blue", 3)), "the marks are in the colour of the horse to throw"
    oval.command("roll", trot=3, plain=3)
    assert len(lit("blue", 3)) > len(lit("red", 20)) + 5
    assert len(lit("green", 70)) == 1
    oval.command("adjust", horse="Ada", by=45)
    halves = lit("green", 70)
    assert (len(halves), lit("green", 100)) == (2, []) and abs(halves[0] - halves[1]) > 1
    before = pixels(oval, AT_REST, **strip)
    oval.command("adjust", horse="Ada", by=12)
    oval.command("home", horse="Ada")
    after = pixels(oval, AT_REST, **strip)
    if strip.get("layout") == "lanes":
        assert after[:15] == [(64, 38, 2)] * 15
    else:
        assert [sum(pixel == (20, 12, 1) for pixel in one) for one in (before, after)] == [0, 2]
