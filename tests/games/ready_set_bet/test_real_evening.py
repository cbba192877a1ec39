"""People come and go, cards are turned off, and mistakes turn up races later."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import Overrulable, Refused
from tests.support.table import TableTop, press_twice

FOUR_WINS = [4] * 6


def run_races(table, count):
    for _ in range(count):
        table.roll(*FOUR_WINS)
        table.next()


def sheet(table, race):
    return table.history.export(table.state["number"])["races"][race - 1]


def test_a_leaver_is_not_crowned_and_is_not_in_the_next_game(table):
    table.seat("Ada", "Bo", "Cy")
    table.place("Ada", 5, "win:4", 2)
    table.place("Bo", 2, "win:4", 1)
    with pytest.raises(Refused, match="bets or money in race 1"):
        table.command("attend", player="Ada", present=False)
    table.command("attend", player="Ada", present=False, race=2)
    run_races(table, 1)
    with pytest.raises(Refused, match="Ada is not in race 2"):
        table.place("Ada", 2, "win:4", 1)
    with pytest.raises(Refused, match="leftmost"):
        table.place("Bo", 2, "win:4", 0)
    run_races(table, 3)
    assert table.money == {"Bo": 12, "Cy": 0}
    assert sheet(table, 1)["standings"][0]["money"] == 35
    press_twice(table, "next")
    assert list(table.money) == ["Bo", "Cy"]


def test_a_player_sits_out_a_race_and_comes_back_to_their_money(table):
    table.seat("Ada", "Bo", "Cy")
    table.place("Ada", 5, "win:4", 2)
    run_races(table, 2)
    table.place("Ada", 2, "win:4", 2)
    table.command("attend", player="Ada", present=False, race=2)
    table.roll(*FOUR_WINS)
    assert ["Ada" in race["players"] for race in table.state["set_ups"]] == [True, False, True, True]
    assert table.money["Ada"] == 35 + 14


def test_token_sets_follow_each_races_head_count(table):
    table.seat(*"ABCDEF")
    run_races(table, 1)
    table.command("join", name="G")
    assert [sheet(table, race)["racks"][0] for race in (1, 2)] == [[2, 3, 3, 4, 5], [2, 3, 4, 5]]
    table.place("A", 3, "win:4", 0, race=1)
    table.place("A", 3, "win:4", 1, race=1)
    assert table.money["A"] == 15 + 18


def test_a_newcomer_takes_the_place_of_a_leaver_at_a_full_table(table):
    table.seat(*"ABCDEFGH")
    table.command("join", name="House", house=True)
    table.command("attend", player="A", present=False, race=3)
    with pytest.raises(Refused, match="8 bettors"):
        table.command("join", name="I", race=2)
    table.command("join", name="I", race=3)
    assert table.state["players"][-1]["colour"] == table.state["players"][0]["colour"]
    with pytest.raises(Refused, match="8 bettors"):
        table.command("attend", player="A", race=4)


@pytest.fixture
def second(table):
    """Race 2 is on. In race 1, horse 4 won and 7 came second, with Ada's 5 on it."""
    table.seat("Ada", "Bo", "Cy")
    table.roll(7, 7, 8, *FOUR_WINS)
    table.place("Ada", 5, "place:7")
    table.place("Bo", 5, "place:8")
    table.next()
    table.roll(5, 6)
    return table


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("insert", {"roll": 1, "total": 8}, "the 8 that was added to race 1"),
        ("strike", {"roll": 1}, "the removal of roll 1 of race 1"),
        ("correct", {"roll": 1, "total": 9}, "the change to roll 1 of race 1"),
    ],
)
def test_an_earlier_race_is_mended_and_that_is_undone(second, kind, fields, words):
    second.command(kind, race=1, **fields)
    assert (second.money["Bo"], second.totals, second.state["undo"]) == (10, [5, 6], words)
    second.undo()
    assert (second.money["Bo"], second.totals) == (0, [5, 6])


def test_an_earlier_race_is_left_short_and_completed_with_another_winner(second):
    second.place("Cy", 4, "win:10", 2, race=1)
    with pytest.raises(Overrulable):
        second.command("correct", race=1, roll=9, total=10)
    second.command("correct", race=1, roll=9, total=10, overrule=True)
    assert (second.state["unfinished"], second.money["Ada"]) == ([1], 0)
    run_races(second, 2)
    second.roll(*FOUR_WINS)
    with pytest.raises(Refused, match="Race 1 is short"):
        second.next()
    for _ in range(5):
        second.command("add-roll", race=1, total=10)
    with pytest.raises(Refused, match="lacks no rolls"):
        second.command("add-roll", race=1, total=10)
    second.next()
    assert (second.history.export(1)["winners"][0], second.money["Cy"]) == ("10", 28)


def test_a_missed_roll_ends_an_earlier_race_sooner(table):
    table.roll(*[10] * 5, *FOUR_WINS)
    table.next()
    table.command("insert", race=1, roll=5, total=10)
    assert (table.history.export(1)["winners"][0], sheet(table, 1)["rolls"]) == ("10", 6)


def test_an_earlier_race_takes_its_own_props_and_adjustments(second):
    second.command("deal", bet="prop:5>6")
    second.command("deal", bet="prop:4>5", race=1)
    second.place("Cy", 2, "prop:4>5", race=1)
    second.command("adjust", player="Cy", amount=1, race=1)
    assert [sheet(second, race)["cards"] for race in (1, 2)] == [("prop:4>5",), ("prop:5>6",)]
    assert sheet(second, 1)["accounts"][2]["after"] == 7


@pytest.mark.parametrize(
    ("bet", "pays", "kind", "off"),
    [
        ("prop:4>5", 6, "use-cards", {"cards": "props", "used": False}),
        ("prop:4>5", 6, "deal", {"bet": "prop:4>5", "dealt": False}),
        ("prop:4>5", 6, "deal", {"bet": "prop:4>6"}),
        ("exotic:blow-out", 8, "use-cards", {"cards": "exotics", "used": False}),
        ("exotic:blow-out", 8, "deal", {"bet": "exotic:blow-out", "dealt": False}),
    ],
)
def test_a_card_that_is_turned_off_stops_paying_from_that_race_on(table, bet, pays, kind, off):
    table.seat("Ada", "Bo", "Cy")
    table.place("Ada", 2, bet)
    run_races(table, 1)
    table.place("Ada", 2, bet)
    table.roll(*FOUR_WINS)
    assert table.money["Ada"] == 2 * pays
    with pytest.raises(Overrulable, match=r"tokens void: the 2 of Ada on (4 beats 5|Blow Out)\."):
        table.command(kind, **off)
    assert table.money["Ada"] == 2 * pays
    table.command(kind, **off, overrule=True)
    assert table.money["Ada"] == pays
    table.command("lift", player="Ada", bet=bet)
    assert table.state["sheet"]["racks"][0] == [2, 3, 3, 4, 5]


def test_the_boxs_next_asks_while_somebody_has_not_finished(table):
    table.roll(*FOUR_WINS)
    table.press("next", "nobody is playing")
    table.seat("Ada", "Bo", "Cy")
    table.roll(*FOUR_WINS)
    for value, horse in zip((2, 3, 3, 4, 5), "45678", strict=True):
        table.place("Ada", value, f"win:{horse}")
    assert press_twice(table, "next").endswith("not entered: Bo, Cy.")
    table.roll(*FOUR_WINS)
    for name in table.money:
        table.command("done", player=name)
    table.press("next", "all are done")
    table.roll(*FOUR_WINS)
    for name in table.money:
        table.command("done", player=name)
    assert press_twice(table, "next").endswith("not entered: Bo, Cy."), "the end waits for race 2's too"
    assert table.state["step"] == "game-over"


def test_a_journal_of_format_1_with_vip_cards_and_leavers_opens_whole(tmp_path, clock):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as journal:
        journal.executescript((Path(__file__).parents[2] / "samples/journal-1-vip.sql").read_text())
    with closing(TableTop(tmp_path / "journal.sqlite", clock)) as table:
        assert [len(table.state["vip_cards"]), len(table.state["players"])] == [6, 3]
        game = table.history.export(1)
        money = [{account["player"]: account["after"] for account in race["accounts"]} for race in game["races"]]
        assert money == [{"Adele": 44, "Bo": 33, "Cy": 5}, {"Adele": 47, "Bo": 35, "Di": 0}]
