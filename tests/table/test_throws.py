"""The camera and the keys at one table."""

import pytest

from companion.errors import Refused
from tests.support.v65 import quick_race


@pytest.fixture(autouse=True)
def started(table):
    table.next()


def questions(table):
    return [(question["roll"], question["reason"]) for question in table.state["questions"]]


def test_the_same_faces_twice_running_are_a_pair(table):
    table.throw(2, 2)
    table.throw(2, 2)
    assert table.space(4) == 5


def test_between_races_the_camera_counts_nothing(table):
    table.roll(*[4] * 6)
    seq = table.state["seq"]
    table.throw(3, 4, after=5)
    table.throw(3, doubt="out-of-view")
    assert table.state["seq"] == seq
    table.next()
    table.throw(3, 4)
    assert (table.race["status"], table.totals) == ("waiting", [])


def test_a_key_for_the_throw_just_counted_does_not_count_it_again(table, clock):
    table.throw(3, 4)
    clock.wait(0.8)
    table.send({"id": "key", "type": "roll", "total": 7})
    assert (table.totals, table.state["echoed"]) == ([7], True)
    table.restart()
    table.send({"id": "key", "type": "roll", "total": 7})
    assert table.totals == [7]


def test_a_host_who_keys_every_throw_a_beat_behind(table):
    table.throw(3, 4)
    for faces, earlier in [((4, 4), 7), ((4, 4), 8), ((1, 2), 8)]:
        table.throw(*faces)
        table.roll(earlier)
    table.roll(3)
    assert table.totals == [7, 8, 8, 3]


def test_a_second_key_or_a_late_one_is_a_roll_of_its_own(table, clock):
    table.throw(3, 4)
    table.roll(7, 7)
    table.throw(4, 4, after=2)
    clock.wait(3.1)
    table.roll(8)
    assert table.totals == [7, 7, 8, 8]


def test_a_key_for_the_winning_throw_is_no_error(table):
    for _ in range(6):
        table.throw(1, 3)
    table.roll(4)
    assert (table.race["status"], table.race["rolls"]) == ("finished", 6)


def test_another_key_straight_after_the_camera_corrects_it(table):
    table.throw(3, 4)
    table.roll(8)
    assert (table.totals, table.latest[0]) == ([8], "corrected")


@pytest.mark.parametrize("doubt", [None, "cocked"])
def test_a_finger_quicker_than_the_camera(table, doubt):
    table.roll(7)
    table.throw(3, 4, doubt=doubt, after=0.3)
    assert table.totals == [7]


@pytest.mark.parametrize(
    "meanwhile", [("set", {"commentary": "numbers"}), ("join", {"name": "Ada"}), ("strike", {"roll": 1})]
)
def test_a_key_repeats_the_camera_whatever_else_is_entered_between(table, clock, meanwhile):
    table.throw(1, 1)
    table.throw(3, 4, after=4)
    table.command(meanwhile[0], **meanwhile[1])
    clock.wait(0.6)
    table.roll(7)
    assert (table.totals.count(7), table.state["echoed"]) == (1, True)


def test_a_key_corrects_the_cameras_roll_wherever_a_strike_has_moved_it(table):
    table.throw(1, 1)
    table.throw(3, 4, after=4)
    table.command("strike", roll=1)
    table.roll(8)
    assert table.totals == [8]


@pytest.mark.parametrize("camera_first", [True, False])
@pytest.mark.parametrize("game", ["ready-set-bet", "v65"])
def test_a_key_and_the_camera_that_differ_are_one_throw_in_either_order(table, clock, game, camera_first):
    if game == "v65":
        quick_race(table)
        table.next()
    key, field = ("7", "total") if game == "ready-set-bet" else ("3", "trot")
    acts = [lambda: table.throw(4, 4, after=0, marked_first=True), lambda: table.press(key, "finger")]
    for act in acts if camera_first else reversed(acts):
        act()
        clock.wait(0.2)
    assert [entry[field] for entry in table.race["log"]] == [int(key)]


def test_other_dice_that_may_or_may_not_be_the_next_throw_are_asked_about(table):
    table.roll(7)
    assert (table.throw(4, 4, after=0.85), table.totals) == ("asked", [7, None])


def test_a_roll_corrected_on_the_page_is_not_corrected_back_by_the_next_key(table):
    table.throw(3, 4)
    table.correct(1, 8)
    table.roll(5)
    assert table.totals == [8, 5]


def test_v65s_own_doubt_is_settled_by_throwing_one_die_again(table):
    quick_race(table)
    table.next()
    assert table.throw(3, 4) == "asked", "either die could be the trot die"
    assert (table.throw(3, 5, partial=True), questions(table)) == ("asked", [(1, "face")])
    assert table.throw(3, 6, partial=True, marked_first=True) == "counted"
    assert (questions(table), [(entry["trot"], entry["plain"]) for entry in table.race["log"]]) == ([], [(3, 6)])


def test_one_die_thrown_again_is_a_question_after_a_sure_throw_and_an_echo_after_an_answer(table):
    assert [table.throw(3, 4), table.throw(3, 5, partial=True)] == ["counted", "asked"]
    table.roll(9)
    assert (table.throw(3, 6, partial=True, after=4), table.totals) == ("echo", [7, 9])


@pytest.mark.parametrize("ending", [("practice", {"on": False}), ("roll", {"total": 5})])
def test_practice_is_ignored_until_it_is_ended_or_real_play_goes_on(table, ending):
    table.command("practice", on=True)
    assert [table.throw(3, 4), table.throw(4, 4, after=600), table.state["practice"]] == ["ignored", "ignored", True]
    table.command(ending[0], **ending[1])
    assert (table.throw(4, 4, after=3), table.state["practice"]) == ("counted", False)


def test_after_an_undo_the_key_counts(table):
    table.throw(3, 4)
    table.undo()
    table.roll(7)
    assert table.totals == [7]


@pytest.mark.parametrize("doubt", ["face", "cocked", "out-of-view", "extra-die"])
def test_a_doubtful_throw_moves_nobody_and_a_key_settles_it(table, doubt):
    table.throw(3, 4, doubt=doubt)
    assert (questions(table), table.space(7), table.race["rolls"]) == ([(1, doubt)], 0, 0)
    table.roll(8)
    assert (questions(table), table.totals) == ([], [8])


def test_the_answer_goes_in_its_place_though_play_has_gone_on(table):
    table.throw(2, 3)
    table.throw(2, 3, doubt="face")
    table.throw(2, 3)
    table.throw(3, 4)
    assert (table.totals, table.space(5)) == ([5, None, 5, 7], 2)
    table.roll(5)
    assert (table.totals, table.space(5)) == ([5, 5, 5, 7], 5)


def test_a_rethrow_after_a_pause_settles_the_question_in_its_place(table):
    table.throw(6, doubt="out-of-view")
    table.throw(3, 3)
    table.throw(1, 2, doubt="cocked", after=4)
    assert questions(table) == [(1, "cocked")]
    table.throw(4, 5, after=4)
    table.roll(9)
    assert (table.totals, questions(table)) == ([9, 6], [])


def test_questions_are_answered_oldest_first_and_outlast_a_restart(table):
    table.throw(1, doubt="out-of-view")
    table.throw(1, 1, doubt="face")
    table.restart()
    table.roll(10, 2)
    assert table.totals == [10, 2]


def test_key_a_says_that_it_was_no_throw(table):
    table.throw(2, 2)
    table.throw(1, 2, 3, doubt="extra-die")
    table.throw(2, 2)
    table.press("a", "key")
    assert (table.totals, table.space(4)) == ([4, 4], 5)


def test_a_race_is_not_left_with_a_question_open(table, clock):
    table.throw(1, doubt="cocked")
    for _ in range(6):
        table.throw(2, 2)
    with pytest.raises(Refused, match="Roll 1 is still in doubt"):
        table.next()
    table.roll(7)
    table.next()
    assert table.race["number"] == 2
