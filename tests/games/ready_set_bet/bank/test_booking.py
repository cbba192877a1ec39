"""Many tokens in one entry, as a photo of the board gives them."""

import pytest

from companion.errors import BadInput, Overrulable, Overtaken, Refused
from tests.support.table import Phone

ADA, BO = {"player": "Ada", "bet": "win:4", "value": 5}, {"player": "Bo", "bet": "place:4", "square": 1, "value": 2}


@pytest.fixture(autouse=True)
def finished(table):
    table.seat("Ada", "Bo", "Cy")
    table.roll(*[4] * 6)


def lying(table):
    return sorted((t["player"], t["bet"], t["value"]) for t in table.state["sheet"]["tokens"])


def test_one_entry_settles_the_race_and_undo_takes_back_only_that(table):
    table.place("Cy", 3, "show:4")
    table.command("book", tokens=[ADA, BO], done=["Ada", "Bo", "Cy"])
    assert (table.money, table.state["sheet"]["waiting"]) == ({"Ada": 25, "Bo": 8, "Cy": 9}, [])
    assert table.state["undo"] == "the photographed tokens of race 1"
    table.undo()
    assert (lying(table), table.race["status"]) == ([("Cy", "show:4", 3)], "finished")
    assert table.state["sheet"]["waiting"] == ["Ada", "Bo", "Cy"]
    table.restart()
    table.command("redo")
    assert (table.money, table.state["sheet"]["waiting"]) == ({"Ada": 25, "Bo": 8, "Cy": 9}, [])


@pytest.mark.parametrize(
    ("wrong", "error"),
    [
        ({"tokens": [BO, ADA, ADA | {"bet": "win:7"}]}, Refused),
        ({"tokens": [BO, BO | {"player": "Cy"}]}, Refused),
        ({"tokens": [BO, ADA | {"bet": "win:1"}]}, BadInput),
        ({"tokens": [BO], "done": ["Di"]}, Refused),
        ({"tokens": [BO], "lift": [{"player": "Ada", "bet": "win:4"}]}, Refused),
        ({"tokens": [BO], "cards": [{"bet": "win:4", "slot": 1}]}, BadInput),
        ({"tokens": [BO], "race": 2}, Refused),
    ],
)
def test_all_are_taken_or_none(table, wrong, error):
    with pytest.raises(error) as refusal:
        table.command("book", **wrong)
    assert lying(table) == [] and not isinstance(refusal.value, Overrulable)


def test_undo_follows_a_new_name_leaves_a_mended_token_and_restores_a_lifted_one(table):
    table.place("Ada", 5, "win:7")
    table.command("book", tokens=[ADA, BO], lift=[{"player": "Ada", "bet": "win:7"}], done=["Ada", "Bo"])
    table.command("edit-player", player="Ada", name="Di")
    table.command("lift", player="Bo", bet="place:4", square=1)
    table.place("Bo", 2, "show:4")
    table.next()
    table.undo()
    assert lying(table) == [("Bo", "show:4", 2), ("Di", "win:4", 5)]
    table.undo()
    assert (lying(table), table.state["sheet"]["done"]) == ([("Bo", "show:4", 2), ("Di", "win:7", 5)], [])
    with pytest.raises(Refused, match="cannot be put back"):
        table.command("redo")


def test_it_does_not_lift_a_token_that_its_sender_has_not_seen(table):
    table.place("Ada", 2, "win:7")
    booking = Phone(table, "host").tap("book", tokens=[ADA], lift=[{"player": "Ada", "bet": "win:7"}])
    table.command("lift", player="Ada", bet="win:7")
    table.place("Ada", 3, "win:7")
    with pytest.raises(Overtaken):
        booking()


def test_a_named_card_joins_those_that_are_picked_and_else_shuts_out_none(table):
    table.command("deal", bet="prop:4>5")
    cards = [{"bet": "prop:4>6", "slot": 2}, {"bet": "exotic:blow-out", "slot": 1}]
    table.command("book", tokens=[ADA | {"bet": "prop:4>6"}, BO | {"bet": "exotic:blow-out", "square": 0}], cards=cards)
    assert (table.state["sheet"]["cards"], table.money["Ada"]) == (["prop:4>5", "prop:4>6"], 20)
    table.place("Cy", 2, "exotic:late-start")
