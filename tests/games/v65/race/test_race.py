import random

import pytest

from companion.devices.automatic_dice import AutomaticDice
from companion.errors import BadInput, Refused
from companion.games.v65.race.forms import FORMS, fields_moved
from companion.lights.arrangement import Arrangement
from companion.table.throws import Sighting
from tests.support.lights import draw
from tests.support.v65 import quick_race


def throw(table, *trots, plain=3):
    for trot in trots:
        table.command("roll", trot=trot, plain=plain)


def progress(table):
    return list(table.race["positions"].values())


def test_the_rulebooks_table_of_forms():
    assert {form: [fields_moved(form, trot) for trot in (2, 3, 4, 5)] for form in FORMS} == {
        "5-": [2, 3, 4, 4],
        "0": [2, 3, 4, 5],
        "2+": [3, 3, 4, 5],
        "3+": [3, 4, 4, 5],
        "4+": [3, 4, 5, 5],
        "5+": [3, 4, 5, 6],
    }


def test_the_lowest_form_is_inside_and_throws_first_and_equal_forms_keep_their_order(table):
    quick_race(table, 60, ("Ada", "3+"), ("Bo", "5-"), ("Cy", "0"), ("Di", "3+"))
    assert (table.race["status"], table.race["turn"]) == ("waiting", "Bo")
    throw(table, 5, 5, 3, 5)
    table.command("adjust", horse="Ada", by=-1)
    assert list(table.race["positions"].items()) == [("Bo", 4), ("Cy", 5), ("Ada", 3), ("Di", 5)]
    assert (table.race["status"], table.race["turn"]) == ("running", "Bo")


@pytest.mark.parametrize(
    ("horses", "message"),
    [([("Ada", "0"), ("ada", "0")], "taken"), ([("Ada", "0"), ("Bo", "1+")], "form"), ([("Ada", "0")], "Enter 2 to 6")],
)
def test_a_field_that_will_not_do(table, horses, message):
    with pytest.raises((BadInput, Refused), match=message):
        quick_race(table, 20, *horses)
    assert table.state["game"] == "ready-set-bet"


def test_a_trot_card_stays_open_while_play_goes_on_and_acts_in_its_place(table):
    quick_race(table)
    throw(table, 2, plain=6)
    throw(table, 3, 4, 5)
    assert (table.race["cards_due"], progress(table)) == ([1], [7, 3, 4])
    table.command("card", effect="miss")
    assert (table.race["cards_due"], progress(table), table.race["turn"]) == ([], [2, 8, 4], "Cy")


def test_no_trot_card_over_the_line_but_one_can_carry_a_horse_there(table):
    quick_race(table, 5)
    throw(table, 5, 4, plain=1)
    assert (table.race["cards_due"], table.race["arriving"]) == ([2], ["Ada"])
    table.command("card", by=1)
    assert table.race["arriving"] == ["Ada", "Bo"]


def test_a_finish_counts_only_once_confirmed_and_can_be_denied(table):
    quick_race(table, 5)
    throw(table, 5)
    assert table.race["order"] == []
    table.command("adjust", horse="Ada", by=-1)
    throw(table, 2, 5)
    table.next()
    assert (table.race["order"], table.race["turn"]) == (["Cy"], "Ada")
    table.command("home", horse="Bo")
    assert (table.race["status"], table.race["order"], table.race["turn"]) == ("finished", ["Cy", "Bo", "Ada"], None)
    table.command("home", horse="Ada", place=1)
    assert table.race["order"] == ["Ada", "Cy", "Bo"]


def test_with_every_horse_at_the_line_nobody_throws(table):
    quick_race(table, 2)
    throw(table, 2, 2, 2)
    with pytest.raises(Refused, match="Confirm the finishes"):
        throw(table, 2)


def test_a_disqualified_horse_stops_throwing_and_has_no_place(table):
    quick_race(table, 6)
    throw(table, 2, 3)
    table.command("card", effect="out")
    throw(table, 2, 4)
    table.next()
    assert (table.race["status"], table.race["order"]) == ("finished", ["Ada", "Cy"])


def test_skip_and_not_a_move_put_later_throws_with_the_right_horses(table):
    quick_race(table)
    throw(table, 2, 5, 3)
    table.command("strike", roll=2)
    assert (progress(table), table.race["turn"]) == ([2, 3, 0], "Cy")
    table.command("skip")
    throw(table, 4)
    table.command("correct", roll=1, trot=5)
    assert progress(table) == [9, 3, 0]
    table.undo()
    assert progress(table) == [6, 3, 0]


def test_with_equal_throws_the_furthest_past_the_line_wins(table):
    quick_race(table, 3, ("Ada", "0"), ("Bo", "0"), equal_throws=True)
    throw(table, 3)
    table.next()
    assert table.race["status"] == "running"
    throw(table, 5)
    table.next()
    assert table.race["order"] == ["Bo", "Ada"]


def test_one_key_a_turn_and_one_or_two_for_a_card(table):
    quick_race(table)
    for number, key in enumerate(["4", "7", "5", "9", "3", "12", "2", "2", "9", "9", "a"]):
        table.press(key, str(number))
    assert progress(table) == [4, 5, 8]
    assert ([trotter["out"] for trotter in table.race["trotters"]], table.race["turn"]) == ([False, False, True], "Bo")


def test_the_camera_asks_when_it_cannot_tell_the_dice_apart_and_a_key_does_not_double_its_throw(table, clock):
    quick_race(table)
    table.next()
    table.see(Sighting((4, 6), marked_first=True))
    table.press("4", "echo")
    table.throw(3, 4)
    assert (progress(table), table.race["cards_due"], table.race["turn"]) == ([4, 0, 0], [1], "Cy")
    clock.wait(2)
    table.press("3", "answer")
    assert (progress(table), table.state["questions"]) == ([4, 3, 0], [])


def test_automatic_dice_wait_for_each_trot_card_and_finish(table, clock):
    quick_race(table, 60)
    table.command("auto", on=True)
    dice = AutomaticDice(table, random.Random(3))
    while table.race["status"] == "running":
        for _ in range(30):
            dice.tick()
            clock.wait(2)
        assert len(table.race["cards_due"]) + len(table.race["arriving"]) == 1
        table.command("card" if table.race["cards_due"] else "next")
    assert {entry["trot"] for entry in table.race["log"]} == {2, 3, 4, 5}


def test_the_strip_shows_the_pawns_lapping_the_oval(table):
    quick_race(table)
    table.command("box", box={"track": {"lap": 12}})
    quick_race(table, 18, ("Ada", "0"), ("Bo", "0"))

    def red_light():
        frame = draw(table.snapshot, table.clock() + 10, Arrangement())
        return next(led for led in range(144) if frame[3 * led] > 70 and frame[3 * led + 1] == 0) // 12

    seen = [red_light()]
    for _ in range(4):
        throw(table, 5)
        draw(table.snapshot, table.clock() + 0.2, Arrangement())
        seen.append(red_light())
        table.command("skip")
    assert seen == [5, 10, 3, 8, 11]


def test_the_boxs_keys_act_on_the_last_horse_though_an_earlier_card_is_open(table):
    quick_race(table, 5)
    throw(table, 2, plain=1)
    throw(table, 5, plain=6)
    table.press("6", "not yet")
    assert (progress(table), table.race["arriving"], table.race["cards_due"]) == ([2, 4, 0], [], [1, 2])
    table.press("next", "the card did nothing")
    assert (table.race["cards_due"], table.race["order"]) == ([1], [])
    table.press("9", "once")
    table.press("9", "twice")
    assert [trotter["out"] for trotter in table.race["trotters"]] == [False, True, False]


def test_a_late_cards_fields_give_no_throw_to_another_horse_and_can_be_mended(table):
    quick_race(table, 10)
    throw(table, 4, 3, 3, 4, 3, 3, 2, 2, 3)
    table.command("card", roll=1, by=3)
    table.command("card", roll=1, by=2)
    assert progress(table) == [12, 8, 9]


def test_a_cards_fields_go_with_a_throw_that_was_no_move_or_was_anothers(table):
    quick_race(table)
    throw(table, 2, 4)
    table.command("card", by=-3)
    table.command("strike", roll=1, overrule=True)
    assert progress(table) == [1, 0, 0]
    table.command("strike", roll=1, overrule=True)
    assert progress(table) == [0, 0, 0]


def test_a_missed_turn_keeps_the_cards_fields_and_the_move_shows_it_all(table):
    quick_race(table)
    throw(table, 4)
    table.command("card", by=2)
    assert table.latest == ["card", "move", "turn"]
    table.command("card", effect="miss")
    table.command("adjust", horse="Ada", by=-1)
    assert table.latest == ["adjusted", "move"]
    told = {"horse": "Ada", "trot": 4, "fields": 4, "card": 2, "effect": "miss", "adjusted": -1, "total": 5}
    assert (table.race["move"], progress(table)) == (told, [5, 0, 0])


@pytest.mark.parametrize(("meanwhile", "turn"), [((), "Bo"), ((3, 3, 3), "Cy")])
def test_a_disqualification_is_lifted_and_no_throw_changes_horse(table, meanwhile, turn):
    quick_race(table)
    throw(table, 4)
    table.command("card", by=1, effect="out")
    throw(table, *meanwhile)
    before = progress(table)
    table.command("reinstate", horse="Ada")
    assert (progress(table), table.race["turn"], table.race["trotters"][0]["out"]) == (before, turn, False)


def test_the_question_at_the_line_and_the_keys_that_answer_it_name_one_horse(table):
    quick_race(table, 5)
    throw(table, 5, 5)
    assert "arriving" not in table.latest
    table.press("6", "not yet")
    asked = [moment.horse for moment in table.snapshot.recent[-1].moments if moment.kind == "arriving"]
    assert (progress(table), asked) == ([4, 5, 0], ["Bo"])


def test_declaring_a_horse_home_adds_nothing_to_its_last_move(table):
    quick_race(table, 30)
    table.command("roll", trot=4)
    table.command("adjust", horse="Ada", by=1)
    table.command("home", horse="Ada")
    assert (table.race["move"]["adjusted"], table.race["move"]["total"], table.race["order"]) == (1, 5, ["Ada"])
