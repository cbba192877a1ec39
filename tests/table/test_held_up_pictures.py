"""Throws that a phone's camera took some time ago, and that come after what hands have entered since."""

import pytest

from companion.table.throws import Verdict


@pytest.fixture
def began(table, clock):
    table.next()
    clock.wait(10)
    return clock.now


def arrives(table, faces, taken, doubt=None):
    return table.throw(*faces, doubt=doubt, after=0.05, taken=taken, marked_first=True)


@pytest.mark.parametrize(
    ("keys", "totals"),
    [
        ([(0.5, 5)], [5, 9]),
        ([(1.8, 5)], [5, 9]),
        ([(1.5, 9)], [5, 9]),
        ([(0.9, 9)], [5, 9]),
        ([(-0.2, 5), (1.4, 9)], [5, 9]),
        ([(0.4, 6)], [6, 9]),
        ([(2.0, 4)], [5, 9, 4]),
        ([(-3, 5), (2.0, 4)], [5, 5, 9, 4]),
    ],
    ids=["first", "first, slowly", "second", "second, quickly", "both", "misread", "a third", "one before"],
)
def test_two_throws_in_a_stall_and_what_was_keyed_meanwhile(table, clock, began, keys, totals):
    for at, total in keys:
        clock.now = began + at
        table.roll(total)
    clock.now = began + 2.2
    arrives(table, (2, 3), began)
    arrives(table, (4, 5), began + 1)
    assert table.totals == totals


def test_one_key_stands_for_only_one_of_two_like_throws(table, clock, began):
    clock.wait(1.5)
    table.roll(7)
    assert [arrives(table, (3, 4), began + at) for at in (0, 1)] == [Verdict.ECHO, Verdict.COUNTED]
    assert table.totals == [7, 7]


@pytest.mark.parametrize(("keyed_after", "totals"), [(0.8, [7]), (2, [7, None])])
def test_an_unclear_throw_is_asked_about_unless_the_key_was_for_it(table, clock, began, keyed_after, totals):
    clock.wait(keyed_after)
    table.roll(7)
    arrives(table, (3,), began, "out-of-view")
    assert table.totals == totals


@pytest.mark.parametrize("total", [5, 6])
def test_there_is_time_to_repeat_or_correct_a_throw_that_is_called_late(table, clock, began, total):
    clock.wait(2.5)
    arrives(table, (2, 3), began)
    clock.wait(1)
    table.roll(total)
    assert table.totals == [total]


def test_dice_that_lay_before_the_start_are_no_roll_however_late_they_come(table, clock):
    taken = clock.now + 1
    clock.wait(2)
    table.next()
    assert (arrives(table, (2, 3), taken), table.totals) == (Verdict.IGNORED, [])


def test_a_throw_goes_before_the_key_that_finished_the_race(table, clock, began):
    table.roll(*[4] * 5)
    clock.wait(6)
    table.roll(4)
    assert table.race["status"] == "finished"
    arrives(table, (2, 3), clock.now - 1.5)
    assert table.totals == [4, 4, 4, 4, 4, 5, 4]


def test_in_v65_each_horse_gets_its_own_throw(table, clock):
    horses = [{"name": name, "form": "0"} for name in ("Ada", "Bo", "Cy")]
    table.command("new-game", game="v65", quick={"length": 60, "horses": horses})
    table.next()
    before = table.race["positions"]
    clock.wait(5)
    table.command("roll", trot=5)
    arrives(table, (2, 3), clock.now - 1.5)
    arrives(table, (5, 3), clock.now - 0.5)
    moved = [table.race["positions"][name] - before[name] for name in ("Ada", "Bo", "Cy")]
    assert (moved[1] - moved[0], moved[2], table.race["turn"]) == (3, 0, "Cy")
