"""What earlier releases stored keeps its meaning, nobody can enter it anew, and what is stored now stays format 1."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import BadInput
from companion.storage.journal import Entry, Journal
from companion.table.table import fresh_id
from tests.support.table import TableTop
from tests.support.v65 import BOX, CARDS

FOUR_WINS = [4] * 6
LOOK = {"numeral": True, "colour": [200, 30, 30]}


@pytest.fixture
def stored(table):
    """Adds an entry as an earlier release wrote it, and upgrades."""

    def stored(kind, **fields):
        with closing(Journal(table.path)) as journal:
            journal.append(
                fresh_id(), Entry(journal.length + 1, table.state["number"], {"type": kind, **fields}, "page")
            )
        table.restart()
        return table.snapshot.state

    return stored


def last_stored(table):
    return table.entries(table.state["number"])[-1].command


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("add-player", {"name": "Di"}),
        ("vip", {"player": "Ada", "card": "snake-eyes"}),
        ("card", {"bet": "prop:4>6"}),
        ("note-card", {"bet": "prop:4>6"}),
        ("rules", {"rules": {"props": False}}),
        ("allow-cards", {"rules": {"props": False}}),
        ("set", {"trot_die": LOOK}),
    ],
)
def test_an_old_command_cannot_be_entered(table, kind, fields):
    table.seat("Ada", "Bo")
    with pytest.raises(BadInput):
        table.command(kind, **fields)


@pytest.mark.parametrize(("kind", "fields"), [("odds", {"afresh": False}), ("odds-for-any-winner", {})])
def test_nor_can_an_old_meaning_of_v65(table, kind, fields):
    table.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX)
    with pytest.raises(BadInput):
        table.command(kind, times=2, **fields)


def test_a_player_who_was_added_in_race_2_plays_in_all_four(table, stored):
    table.roll(*FOUR_WINS)
    table.next()
    stored("add-player", name="Ada")
    assert [race["players"] for race in table.state["set_ups"]] == [["Ada"]] * 4


def test_a_stored_vip_card_replaces_the_earlier_holding(table, stored):
    table.seat("Ada", "Bo")
    stored("vip", player="Ada", card="snake-eyes")
    stored("vip", player="Ada", card="snake-eyes", race=3)
    assert [(held["race"], held["last"]) for held in table.state["vip"]] == [(3, 4)]
    stored("vip", player="Ada", card="snake-eyes", held=False, race=4)
    assert table.state["vip"] == []


def test_stored_cards_and_rules_leave_tokens_paying_until_a_card_is_dealt(table, stored):
    table.seat("Ada", "Bo", "Cy")
    table.place("Ada", 2, "prop:4>5")
    stored("card", bet="prop:4>6")
    stored("rules", rules={"props": False, "exotics": True, "vip": True, "tied_prop": "void"})
    table.roll(*FOUR_WINS)
    assert (table.money["Ada"], table.state["rules"]["tied_prop"]) == (6, "void")
    table.command("rules", rules={"tied_prop": "wins"})
    table.restart()
    assert (table.money["Ada"], table.state["rules"]["props"]) == (6, False)
    table.command("deal", bet="prop:4>6", overrule=True)
    assert table.money["Ada"] == 0


def test_preferences_are_stored_as_format_1_has_them_until_the_table_says_who_rolls(table):
    table.command("set", language="da")
    assert "rolls" not in last_stored(table)["preferences"]
    table.command("set", rolls="keys")
    assert last_stored(table)["preferences"]["rolls"] == "keys"


def test_the_marked_die_is_stored_under_the_name_that_format_1_has(table):
    table.command("set", marked_die=LOOK, language="da")
    assert last_stored(table)["preferences"]["trot_die"] == LOOK
    assert "marked_die" not in last_stored(table)["preferences"]
    table.restart()
    assert table.state["preferences"]["marked_die"] == LOOK


def test_a_house_rule_is_stored_with_the_card_switches_that_format_1_expects(table):
    table.command("new-game", game="ready-set-bet", rules={"vip": False})
    table.command("rules", rules={"tied_prop": "wins"})
    assert last_stored(table)["rules"] == {"props": True, "exotics": True, "vip": False, "tied_prop": "wins"}
    state = table.snapshot.state
    table.restart()
    assert table.snapshot.state == state


def test_damaged_preferences_give_way_to_the_ones_before(table, stored):
    table.command("set", language="da")
    stored("set", preferences={"language": 7})
    assert table.state["preferences"]["language"] == "da"


def test_todays_meaning_is_marked_in_the_journal_and_kept_after_a_restart(table):
    horses = [{"name": name, "form": "0"} for name in ("Ada", "Bo")]
    table.command("new-game", game="v65", quick={"length": 60, "horses": horses})
    table.command("roll", trot=4)
    table.command("card", by=3)
    assert last_stored(table) == {"type": "card", "by": 3, "afresh": True}
    table.restart()
    table.command("strike", roll=1, overrule=True)
    assert table.space("Ada") == 0


def test_a_frozen_series_and_a_frozen_game_with_late_mends(tmp_path, clock):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as journal:
        journal.executescript((Path(__file__).parents[1] / "samples/journal-1-v65.sql").read_text())
    with closing(TableTop(tmp_path / "journal.sqlite", clock)) as table:
        game, series = (table.history.export(number) for number in table.games(None, 2))
    assert {one["name"]: one["money"] for one in game["standings"]} == {
        "Bo": 33550,
        "Di": 32801,
        "Ada": 30800,
        "Cy": 30600,
    }
    assert (game["winners"], game["ticks"]) == (("Horse 7",), {"Ada": 0, "Bo": 1, "Cy": 0, "Di": 1})
    assert {one["name"]: one["money"] for one in series["standings"]} == {"Cy": 2, "Bo": 1, "Ada": 0}
    assert series["races"][0]["positions"] == {"Bo": 9, "Ada": 0, "Cy": 9}


def test_v65s_commands_of_the_first_release_change_only_what_they_did(table, stored):
    table.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX)
    stored("buy", number=2, player="Ada", price=8000)
    stored("buy", number=3, player="Bo", price=2000)
    assert stored("mend", entry=3, amount=8500).cash("Ada") == 73_500
    corrected = BOX | {"horses": [CARDS[2] | {"lowest": "5-"}, CARDS[3]]}
    assert stored("box", box=corrected).worth(2) == 3200
    for _ in range(3):
        stored("next", overrule=True)
    stored("form", number=3, form="5+")
    stored("roll", trot=4)
    stored("card", by=3)
    assert stored("strike", roll=1).log.race.trotters[0].progress == 3
    stored("roll", trot=5)
    stored("card", by=2)
    assert stored("card", effect="miss").log.race.trotters[0].progress == 7
    stored("home", horse="Horse 2")
    stored("stake", player="Bo", number=3, amount=700)
    stored("odds", times=3.5)
    stored("home", horse="Horse 3", place=1)
    cash = stored("next").cash("Bo")
    assert cash == 65_000 - 2000 - 100 + 3001 - 700 + 2450
    stake = next(posting.entry for posting in table.snapshot.state.ledger if posting.kind == "stake")
    stored("mend", entry=stake, amount=0)
    stored("box", box=corrected | {"races": [race | {"fee": 900} for race in BOX["races"]]})
    stored("pay", player="Ada", amount=1)
    after = stored("undo")
    assert (after.cash("Bo"), after.ticks["Bo"], after.difference.money) == (cash + 700, 1, {})
