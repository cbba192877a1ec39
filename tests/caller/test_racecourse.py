"""What plays when."""

from companion.caller.racecourse import ambience, effects
from tests.support.races import CLOSING_ROLL, TIED_RACE

QUICK_V65 = {"length": 12, "horses": [{"name": "Ada", "form": "3+"}, {"name": "Bo", "form": "3+"}]}


def set_off(table, kind, **fields):
    before = table.snapshot
    table.command(kind, **fields)
    return effects(before, table.snapshot)


def scene(table):
    return ambience(table.snapshot, table.clock())


def test_an_evening_from_the_bugle_to_the_fanfare(table):
    assert set_off(table, "new-game", game="ready-set-bet") == ("bugle",)
    assert set_off(table, "next") == ("gates",)
    heard = {roll: set_off(table, "roll", total=total) for roll, total in enumerate(TIED_RACE, 1)}
    assert (heard[1], heard[2], heard[CLOSING_ROLL], heard[len(TIED_RACE)]) == (
        (),
        ("gasp",),
        ("bets-closed",),
        ("roar",),
    )
    for _ in range(3):
        assert set_off(table, "next") == ("bugle",)
        table.roll(*[4] * 6)
    assert set_off(table, "next") == ("fanfare",)


def test_taking_back_and_mending_are_met_in_silence(table):
    table.roll(*[4] * 6)
    table.next()
    assert set_off(table, "undo") == set_off(table, "undo") == ()
    assert set_off(table, "correct", roll=2, total=5) == set_off(table, "correct", roll=2, total=4) == ()


def test_the_crowd_swells_and_the_voice_rises_as_the_finish_nears_and_more_so_if_it_is_close(table):
    table.roll(7)
    early = scene(table)
    table.roll(*[7] * 13)
    runaway = scene(table)
    table.roll(*[8] * 9)
    close = scene(table)
    assert early.loops["cheering"] < 0.05 < runaway.loops["cheering"] < 0.7 < close.loops["cheering"]
    assert [early.level, runaway.level, close.level] == ["calm", "lively", "shouting"]
    assert "gallop" in early.loops
    table.roll(7)
    assert (set(scene(table).loops), scene(table).level) == ({"crowd"}, "calm")


def test_a_table_that_leaves_for_dinner_and_one_just_plugged_in_are_quiet(table, clock):
    table.roll(7)
    clock.wait(61)
    assert scene(table).loops == {}
    table.roll(7)
    assert "gallop" in scene(table).loops
    table.restart()
    assert scene(table).loops == {}


def test_v65_trots_and_roars_for_the_first_horse_home(table):
    table.command("new-game", game="v65", quick=QUICK_V65)
    table.command("roll", trot=5, plain=1)
    assert "trot" in scene(table).loops and "gallop" not in scene(table).loops
    table.command("adjust", horse="Ada", by=9)
    assert set_off(table, "home", horse="Ada") == ("roar",)


def test_the_volumes_go_down_to_off(table):
    table.command("set", voice_volume=50, racecourse_volume=0)
    assert (scene(table).voice, scene(table).racecourse) == (0.25, 0)
