"""What is held up on its way lands where it was meant, and two people who react to one thing do it once."""

from contextlib import closing

import pytest

from companion.caller.common_calls import call
from companion.errors import Overrulable, Overtaken
from companion.games.speech import Wording
from companion.table.keys import Unconfirmed
from companion.table.table import fresh_id
from tests.support.table import Phone, TableTop
from tests.support.v65 import quick_race


@pytest.mark.parametrize("later_hand", ["Ada", "Bo"])
@pytest.mark.parametrize(("kind", "fields"), [("roll", {"total": 9}), ("press", {"key": "9"})])
def test_a_roll_that_is_sent_late_goes_before_those_thrown_since(table, clock, later_hand, kind, fields):
    Phone(table, "Ada").roll(4)
    clock.wait(2)
    nine = Phone(table, "Ada").tap(kind, **fields)
    clock.wait(1)
    Phone(table, later_hand).roll(4)
    clock.wait(30)
    nine(), nine()
    assert (table.totals, table.space(4)) == ([4, 9, 4], 2)


def test_a_roll_from_before_a_restore_finds_no_place_among_the_new_entries(table, clock, tmp_path):
    table.roll(5, 6)
    nine = Phone(table, "Bo").tap("roll", total=9)
    clock.wait(30)
    with closing(TableTop(tmp_path / "restored", clock)) as restored:
        restored.roll(4, 10, 11)
        table.send = restored.send
        with pytest.raises(Overtaken, match="before the saved games were restored"):
            nine()
        assert restored.totals == [4, 10, 11]


def test_keys_that_are_sent_late_all_go_before_it(table, clock):
    waiting = [Phone(table, "Ada").tap("press", key=key) for key in ("4", "5")]
    clock.wait(5)
    table.roll(9)
    for tap in waiting:
        tap()
    assert table.totals == [4, 5, 9]


def test_an_undo_that_is_sent_late_leaves_the_senders_later_roll(table, clock):
    ada = Phone(table, "Ada")
    ada.roll(4, 5)
    undo = ada.tap("undo")
    clock.wait(1)
    ada.roll(6)
    undo()
    assert table.totals == [4, 6]


def test_in_v65_it_gives_each_horse_its_own_throw_and_card(table, clock):
    quick_race(table, 60)
    first = Phone(table, "Ada").tap("roll", trot=2)
    clock.wait(2)
    table.command("roll", trot=5)
    table.command("card", by=3)
    first()
    table.restart()
    assert (table.race["positions"], table.race["turn"]) == ({"Ada": 2, "Bo": 8, "Cy": 0}, "Cy")


def test_the_rolls_of_two_phones_after_an_outage_are_in_the_order_thrown(table, clock):
    ada, bo, waiting = Phone(table, "Ada"), Phone(table, "Bo"), []
    for phone, total in ((ada, 5), (bo, 6), (ada, 8), (bo, 9)):
        waiting.append(phone.tap("roll", total=total))
        clock.wait(1)
    table.restart()
    for place in (1, 3, 0, 2):
        waiting[place]()
    assert table.totals == [5, 6, 8, 9]


def test_a_request_that_was_slow_on_its_way_keeps_its_place(table, clock):
    ada = Phone(table, "Ada")
    ada.roll(4)
    clock.wait(2)
    slow = {"id": "slow", "type": "roll", "total": 5, **ada.envelope}
    clock.wait(1)
    Phone(table, "Bo").roll(6)
    clock.wait(1)
    ada.send(slow)
    assert table.totals == [4, 5, 6]


def test_a_screen_that_has_stood_still_does_not_make_its_roll_late_or_an_echo(table, clock):
    ada = Phone(table, "Ada")
    table.roll(5, 6)
    clock.wait(5)
    ada.roll(5)
    assert table.totals == [5, 6, 5]


def test_a_lost_roll_that_somebody_else_has_entered_counts_once_and_says_so(table, clock):
    nine = Phone(table, "Ada").tap("roll", total=9)
    clock.wait(5)
    table.press("9", fresh_id())
    clock.wait(20)
    nine()
    assert (table.totals, table.state["merged"]["text"]) == ([9], "That 9 counts once.")


def test_a_late_roll_is_no_answer_to_a_later_question(table, clock):
    table.next()
    nine = Phone(table, "Ada").tap("roll", total=9)
    table.throw(3, doubt="out-of-view", after=3)
    nine()
    assert table.totals == [9, None]


def test_after_a_restart_its_place_is_not_guessed(table, clock):
    nine = Phone(table, "Ada").tap("roll", total=9)
    clock.wait(1)
    table.roll(4)
    table.restart()
    with pytest.raises(Overtaken, match="not known where"):
        nine()


def test_a_key_that_waited_in_the_box_lands_where_it_was_pressed(table, clock):
    table.roll(4)
    clock.wait(3)
    table.roll(6)
    clock.wait(0.5)
    table.press("9", fresh_id(), age=2)
    assert table.totals == [4, 9, 6]


def test_the_pages_keyboard_in_v65_acts_on_the_horse_that_it_had_just_moved(table, clock):
    quick_race(table, 60)
    ada = Phone(table, "Ada")
    waiting = [ada.tap("press", key=key) for key in ("3", "11")]
    clock.wait(1)
    waiting[0]()
    table.command("roll", trot=5)
    waiting[1]()
    assert table.race["positions"] == {"Ada": 5, "Bo": 5, "Cy": 0}


def test_a_drastic_key_of_the_pages_keyboard_asks_first(table):
    for _ in range(4):
        table.roll(*[4] * 6)
        table.next()
    with pytest.raises(Unconfirmed, match="game is over"):
        table.command("press", key="next")
    assert table.command("press", key="next", overrule=True).state.number == 1


@pytest.mark.parametrize("gap", [0.5, 0.85, 1.9])
@pytest.mark.parametrize("second", [("undo", {}), ("strike", {"roll": 2})])
@pytest.mark.parametrize("first", [("undo", {}), ("strike", {"roll": 3})])
def test_two_hosts_who_take_away_one_roll_take_one(table, clock, first, second, gap):
    table.roll(5, 6, 8)
    Phone(table, "Ada").command(first[0], **first[1])
    clock.wait(gap)
    tap = Phone(table, "Bo").tap(second[0], **second[1])
    for _ in ("the tap", "and its retry"):
        with pytest.raises(Overtaken, match="press again"):
            tap()
    assert table.totals == [5, 6]
    Phone(table, "Bo").command("strike", roll=2)
    assert table.totals == [5]


def test_an_undo_just_after_anothers_correction_leaves_it_standing(table, clock):
    table.roll(5, 6)
    Phone(table, "Ada").correct(2, 8)
    clock.wait(1)
    with pytest.raises(Overtaken):
        table.press("undo", fresh_id())
    assert table.totals == [5, 8]


@pytest.mark.parametrize(
    ("kind", "fields", "switch"),
    [("auto", {}, "on"), ("set", {}, "show_odds"), ("deal", {"bet": "prop:4>6"}, "dealt")],
)
def test_two_hosts_who_flip_one_switch_do_not_flip_it_back(table, clock, kind, fields, switch):
    Phone(table, "Ada").command(kind, **fields, **{switch: True})
    clock.wait(0.5)
    with pytest.raises(Overtaken):
        Phone(table, "Bo").command(kind, **fields, **{switch: False})
    Phone(table, "Ada").command(kind, **fields, **{switch: False})


def test_a_question_is_put_again_if_more_would_go_than_it_named(table):
    table.seat("Ada", "Bo")
    table.place("Ada", 3, "prop:4>5")
    deal = Phone(table, "Host").tap("deal", bet="prop:4>6")
    with pytest.raises(Overrulable, match="Ada"):
        deal()
    table.place("Bo", 3, "prop:5>8")
    with pytest.raises(Overrulable, match="Bo"):
        deal(overrule=True)
    deal(overrule=True)


def test_a_program_of_the_last_release_is_not_asked(table):
    table.seat("Ada", "Bo")
    table.place("Ada", 3, "prop:4>5")
    table.send({"id": "a1", "type": "deal", "bet": "prop:4>6", "seen": table.seen, "sender": "script"})
    assert table.state["set_ups"][0]["cards"] == ["prop:4>6"]


def test_two_undos_name_both_rolls(table):
    table.roll(5, 6, 8)
    table.undo(), table.undo()
    words = ["roll 2, which was 6", "roll 3, which was 8"]
    calls = [call(table.snapshot, news.moments[0], Wording()).full[0].shown for news in table.snapshot.recent[:-3:-1]]
    assert (table.state["taken_back"], calls) == (words, ["The six is taken back.", "The eight is taken back."])
