"""A table that settles its own bets with the box's paper money."""

import pytest

from companion.errors import Overrulable, Refused
from tests.support.races import TIED_RACE


def test_players_give_their_names_and_are_asked_for_nothing(table):
    table.command("new-game", game="ready-set-bet", rules={"paper_money": True})
    table.seat("Ada", "Bo")
    table.roll(*TIED_RACE)
    sheet = table.state["sheet"]
    assert (sheet["standings"], sheet["accounts"], sheet["waiting"]) == ([], [], [])
    assert (sheet["outcomes"]["win:7"], table.state["set_ups"][0]["players"]) == ("won", ["Ada", "Bo"])
    with pytest.raises(Refused, match="paper money"):
        table.place("Ada", 5, "win:7")
    table.press("next", "a press")
    assert table.race["number"] == 2


def test_the_host_changes_to_paper_money_and_back_without_loss(table):
    table.seat("Ada", "Bo")
    table.place("Bo", 5, "win:7", 2)
    table.roll(*TIED_RACE)
    with pytest.raises(Overrulable, match=r"Hand out this money: Bo 15\."):
        table.command("paper-money", on=True)
    table.command("paper-money", on=True, overrule=True)
    table.command("rules", rules={"tied_prop": "void"})
    table.restart()
    assert (table.money, table.state["sheet"]["tokens"]) == ({}, [])
    with pytest.raises(Overrulable, match="lack what was paid in paper"):
        table.command("paper-money", on=False)
    table.command("paper-money", on=False, overrule=True)
    assert table.money == {"Bo": 15, "Ada": 0}


def test_what_to_hand_out_names_those_whose_tokens_it_lacks(table):
    table.seat("Ada", "Bo")
    table.place("Bo", 5, "win:7", 2)
    table.command("done", player="Bo")
    table.roll(*TIED_RACE)
    with pytest.raises(Overrulable, match=r"Bo 15\. That leaves out what Ada won or lost"):
        table.command("paper-money", on=True)
    table.place("Ada", 4, "win:7", 1)
    table.command("done", player="Ada")
    with pytest.raises(Overrulable, match=r"Bo 15, Ada 12\.$"):
        table.command("paper-money", on=True)
