"""Two hosts at Ready Set Bet's bank and in its earlier races, each acting on what their own screen showed."""

import pytest

from companion.errors import Overtaken
from tests.support.table import Phone

RACE = [5, 5, 5, 8, *[4] * 6]
SHARE = {"id": "s", "name": "Move over", "kind": "share"}
SIDE = {"id": "b", "name": "Hunch", "kind": "side-bet", "best": 1, "worst": 1, "gain": 6}


def first_race(table):
    return table.history.export(1)["races"][0]["totals"]


@pytest.fixture(params=["the present race", "an earlier race"])
def ada(request, table):
    """She has opened a roll of race 1, which the table has left by now."""
    table.roll(*RACE)
    if request.param == "an earlier race":
        table.next()
    phone = Phone(table, "Ada")
    if request.param == "the present race":
        table.next()
    table.roll(9)
    return phone


MENDS = [("correct", {"total": 7}), ("insert", {"total": 7}), ("strike", {})]


@pytest.mark.parametrize(("kind", "fields"), MENDS)
@pytest.mark.parametrize(
    ("other", "change"),
    [("strike", {"roll": 1}), ("insert", {"roll": 1, "total": 5}), ("correct", {"roll": 2, "total": 6})],
)
def test_a_roll_that_has_moved_or_changed_is_not_taken_for_its_like(table, ada, kind, fields, other, change):
    table.command(other, race=1, **change)
    with pytest.raises(Overtaken):
        ada.command(kind, race=1, roll=2, **fields)


@pytest.mark.parametrize(("mend", "start"), list(zip(MENDS, ([6, 7, 5], [6, 7, 5, 5], [6, 5]), strict=True)))
def test_changes_to_other_rolls_are_no_reason_to_refuse(table, ada, mend, start):
    table.command("correct", race=1, roll=1, total=6)
    table.command("strike", race=1, roll=4)
    ada.command(mend[0], race=1, roll=2, **mend[1])
    assert (first_race(table), table.totals) == ([*start, *[4] * 6], [9])


def test_one_hand_completes_a_race_with_a_quick_pair_and_a_second_is_told(table, ada):
    table.command("strike", race=1, roll=10, overrule=True)
    bo = Phone(table, "Bo")
    ada.look()
    for _ in range(2):
        ada.command("add-roll", race=1, total=6)
    with pytest.raises(Overtaken):
        bo.command("add-roll", race=1, total=8)
    assert first_race(table) == [*RACE[:-1], 6, 6]


def test_a_late_undo_does_not_reopen_a_race_that_has_been_left(table):
    table.roll(*RACE)
    ada = Phone(table, "Ada")
    table.next()
    with pytest.raises(Overtaken, match="meant for race 1"):
        ada.undo()


@pytest.fixture
def bank(table):
    table.seat("Ada", "Bo", "Cy")
    table.command("vip-cards", cards=[SIDE])
    table.command("hold", player="Ada", card="b")
    table.roll(*RACE)
    return table


def test_entries_go_to_the_race_that_was_shown(bank):
    host = Phone(bank, "Host")
    bank.next()
    host.command("adjust", player="Bo", amount=3)
    host.command("side-bet", player="Ada", card="b", horse="4")
    host.command("deal", bet="prop:4>5")
    host.place("Cy", 2, "prop:4>5")
    host.command("done", player="Cy")
    host.command("join", name="Di")
    race = bank.history.export(1)["races"][0]
    assert ([account["after"] for account in race["accounts"]], race["done"]) == ([6, 3, 6, 0], ["Cy"])


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("vip-cards", {"cards": [SIDE, SHARE]}, {"cards": []}),
        ("side-bet", {"player": "Ada", "card": "b", "horse": "4"}, {"player": "Ada", "card": "b", "horse": "5"}),
        ("hold", {"player": "Bo", "card": "b", "race": 3}, {"player": "Bo", "card": "b", "race": 2, "held": False}),
        ("attend", {"player": "Bo", "race": 3, "present": False}, {"player": "Bo", "race": 2}),
        ("use-cards", {"cards": "vip", "race": 3, "used": False}, {"cards": "vip", "race": 2}),
        ("deal", {"bet": "prop:4>5"}, {"bet": "prop:4>5", "dealt": False}),
        ("done", {"player": "Bo"}, {"player": "Bo", "done": False}),
        ("edit-player", {"player": "Bo", "colour": "pink"}, {"player": "Bo", "colour": "white"}),
    ],
)
def test_nothing_is_overwritten_unseen(bank, kind, first, second):
    late = Phone(bank, "Late")
    bank.command(kind, **first)
    with pytest.raises(Overtaken):
        late.command(kind, **second)


def test_a_colour_is_not_taken_from_a_player_who_has_only_just_joined(bank):
    late = Phone(bank, "Late")
    bank.command("join", name="Hal", colour="white")
    with pytest.raises(Overtaken):
        late.command("edit-player", player="Bo", colour="white")


def test_money_does_not_follow_a_name_to_another_player(bank):
    late = Phone(bank, "Late")
    bank.command("edit-player", player="Bo", name="Bob")
    bank.command("edit-player", player="Cy", name="Bo")
    with pytest.raises(Overtaken):
        late.command("adjust", player="Bo", amount=5)
