"""A real throw is never swallowed: the table's habits tell one throw from two, and one press mends a wrong guess."""

import random

import pytest

from companion.caller.common_calls import call
from companion.errors import Overtaken
from companion.games.moments import Kind, Moment
from companion.games.speech import Wording
from companion.table.table import fresh_id
from tests.support.table import Phone
from tests.support.v65 import quick_race


class Dice:
    """A race of either game, with the same small totals."""

    def __init__(self, table, game):
        self.table, self.field = table, "total" if game == "ready-set-bet" else "trot"
        if game == "v65":
            quick_race(table, 999)
        table.next()

    def tap(self, hand, value, after=1.0):
        self.table.clock.wait(after)
        Phone(self.table, hand).command("roll", **{self.field: value})

    def key(self, key, after=1.0):
        self.table.clock.wait(after)
        return self.table.press(str(key), fresh_id(), "numpad")

    def throw(self, value, after=1.0, **seen):
        faces = (value, 3) if self.field == "trot" else (value - 1, 1)
        self.table.throw(*faces, after=after, marked_first=True, **seen)

    @property
    def log(self):
        return [entry[self.field] for entry in self.table.race["log"]]

    @property
    def said(self):
        return " ".join(phrase.shown for phrase in call(self.table.snapshot, Moment(Kind.MERGED), Wording()).full)


@pytest.fixture(params=["ready-set-bet", "v65"])
def dice(request, table):
    return Dice(table, request.param)


@pytest.mark.parametrize("hands", [("Ada", "Bo"), ("Ada", "Bo", "Cy")])
def test_phones_that_take_turns_at_a_roll_a_second_lose_none(table, hands):
    dice, chance = Dice(table, "v65"), random.Random(1)
    throws = [2, 3, 4, *(chance.randint(2, 5) for _ in range(100))]
    for number, value in enumerate(throws):
        dice.tap(hands[number % len(hands)], value, after=chance.uniform(0.6, 1.4))
    assert dice.log == throws


def test_those_who_take_turns_and_both_pounce_on_one_throw(dice):
    for hand, value in (("Ada", 4), ("Bo", 5), ("Ada", 5), ("Bo", 4)):
        dice.tap(hand, value)
    dice.tap("Ada", 4, after=0.2)
    assert (dice.log, dice.table.state["merged"]["text"]) == ([4, 5, 5, 4], "That 4 counts once.")


def test_two_who_both_enter_every_throw_whoever_is_first(dice):
    throws = [4, 5, 5, 4, 5, 4, 4]
    for number, value in enumerate(throws):
        for hand in ("Ada", "Bo") if number % 2 else ("Bo", "Ada"):
            dice.tap(hand, value, after=0.6)
    assert dice.log == throws


def test_a_merge_is_said_and_shown_and_one_tap_makes_it_two_in_their_places(dice, table):
    dice.tap("Ada", 4), dice.tap("Bo", 4)
    assert dice.said == "That 4 counts once. If it was two throws, tap Two throws."
    dice.tap("Ada", 5)
    ada, bo, merge = Phone(table, "Ada"), Phone(table, "Bo"), table.state["merged"]["seq"]
    bo.command("split", merge=merge)
    with pytest.raises(Overtaken):
        ada.command("split", merge=merge)
    dice.tap("Bo", 5)
    table.restart()
    assert (dice.log, table.state["merged"]) == ([4, 4, 5, 5], None)


def test_pressing_the_total_again_also_makes_it_two_and_only_two(dice, table):
    dice.tap("Ada", 4)
    assert dice.key(4).text() == "That 4 counts once."
    dice.key(4)
    assert (dice.log, table.state["merged"]) == ([4, 4], None)


@pytest.mark.parametrize("missed", [4, 5])
def test_a_throw_that_the_camera_missed_is_keyed_and_the_camera_goes_on(dice, table, missed):
    for value in (2, 3, 4):
        dice.throw(value)
    table.dice_taken()
    dice.key(missed, after=1.6)
    dice.throw(3, after=0.4)
    assert (dice.log, table.state["merged"]) == ([2, 3, 4, missed, 3], None)


@pytest.mark.parametrize(
    ("key", "log", "words"), [(4, [4], "That 4 counts once."), (5, [5], "That 5 counts instead of the 4.")]
)
def test_with_the_dice_still_lying_a_key_is_about_them_and_key_a_says_otherwise(dice, table, key, log, words):
    dice.throw(4)
    dice.key(key, after=1.5)
    assert (dice.log, dice.said) == (log, f"{words} If it was two throws, press 0.")
    dice.throw(3)
    dice.key("a")
    assert dice.log == [4, key, 3]
    assert [entry.get("plain", 3) for entry in table.race["log"]][::2] == [3, 3]


def test_a_hand_that_keys_every_throw_is_never_taken_for_a_missed_one(dice, table):
    for value in (4, 5, 5, 4):
        dice.throw(value, after=0.1)
        table.dice_taken()
        dice.key(value, after=0.5 if value == 4 else 1.1)
    assert dice.log == [4, 5, 5, 4]


@pytest.mark.parametrize(("doubt", "second"), [(None, 5), ("cocked", None)])
def test_dice_that_were_taken_for_the_keyed_throw(dice, doubt, second):
    dice.key(4)
    dice.throw(5, after=0.3, doubt=doubt)
    assert dice.log == [4]
    dice.key("a")
    assert dice.log == [4, second]


def test_a_rethrow_that_was_the_next_throw_brings_the_question_back(dice, table):
    dice.throw(4, doubt="cocked")
    dice.throw(5, after=3)
    assert table.state["merged"]["text"] == "That 5 takes the place of the throw in doubt."
    table.command("split")
    assert dice.log == [None, 5]


def test_the_offer_ends_with_its_roll_and_key_a_gets_its_own_meaning_back(table):
    dice = Dice(table, "v65")
    dice.tap("Ada", 4), dice.tap("Bo", 4)
    dice.key("a", after=11)
    assert (dice.log, table.race["turn"]) == ([4], "Cy")
    table.command("strike", roll=1)
    assert table.state["merged"] is None
