"""The table says who rolls: its own keys, the camera, or the companion."""

import pytest

from companion.errors import BadField
from tests.support.v65 import quick_race


@pytest.mark.parametrize(("rolls", "totals"), [(None, [7]), ("camera", [7]), ("keys", []), ("companion", [])])
def test_a_camera_counts_unless_the_table_rolls_in_another_way(table, rolls, totals):
    table.command("set", rolls=rolls)
    table.next()
    table.command("auto", on=False)
    table.throw(3, 4)
    assert table.totals == totals
    table.throw(1, 1, doubt="cocked")
    assert len(table.state["questions"]) == len(totals)


@pytest.mark.parametrize("rolls", [None, "keys", "camera", "companion"])
def test_only_the_companions_dice_start_with_each_race(table, rolls):
    table.command("set", rolls=rolls)
    for _race in range(2):
        assert table.command("next").rolling == (rolls == "companion")
        table.roll(*[4] * 6)
        assert not table.command("next").rolling


def test_they_start_from_the_next_key_in_any_game_and_after_a_restart(table):
    table.command("set", rolls="companion")
    table.restart()
    quick_race(table)
    table.press("next", "start")
    assert table.state["rolling"]


def test_a_keyed_roll_starts_the_race_and_not_the_dice(table):
    table.command("set", rolls="companion")
    table.roll(7)
    assert (table.race["status"], table.state["rolling"]) == ("running", False)


def test_taking_up_real_dice_in_mid_race_stops_the_companions(table):
    table.command("set", rolls="companion")
    table.next()
    assert table.command("set", pace=3).rolling
    assert not table.command("set", rolls="keys").rolling
    assert not table.command("set", rolls="companion").rolling, "they wait for their key"


def test_nobody_else_rolls(table):
    with pytest.raises(BadField, match="rolls"):
        table.command("set", rolls="the cat")
