"""A horse's name cannot turn the text around it backwards, however it came in."""

import pytest

from companion.games.v65.box.box import Box
from companion.games.v65.box.files import imported
from companion.storage.journal import Entry, Journal
from tests.support.v65 import BOX, quick_race

BACKWARDS = "Ly\u202en\u2066"
TYPED = {"7": {"name": BACKWARDS, "spoken": "\u202eLoon"}, "8": {"name": "\u202e"}}
KEPT = {"7": {"name": "Lyn", "spoken": "Loon"}}


def test_typed_for_ready_set_bet(table):
    table.command("set", names=TYPED)
    assert table.state["preferences"]["names"] == KEPT


def test_stored_with_its_marks_it_opens_with_the_other_preferences(table):
    table.close()
    journal = Journal(table.path)
    journal.append("old", Entry(2, 1, {"type": "set", "preferences": {"language": "pl", "names": TYPED}}, "page"))
    journal.close()
    table.__init__(table.path, table.clock)
    assert (table.state["preferences"]["language"], table.state["preferences"]["names"]) == ("pl", KEPT)


def test_a_name_that_normalising_lengthens_does_not_block_later_choices(table):
    table.command("set", names={"7": {"name": "\u0958" * 40}})
    table.command("set", language="da")
    table.restart()
    assert table.state["preferences"]["language"] == "da"


def test_typed_for_v65(table):
    quick_race(table, 20, (BACKWARDS, "0"), ("Bo", "0"))
    table.command("box", box=BOX | {"horses": [BOX["horses"][0] | {"name": BACKWARDS}]})
    assert (list(table.race["positions"]), table.state["box"]["horses"][0]["name"]) == (["Lyn", "Bo"], "Lyn")


@pytest.mark.parametrize(
    "text",
    [
        f"1;{BACKWARDS};4000;0;3+",
        '{"format": 1, "game": "v65", "horses": '
        f'[{{"number": 1, "name": "{BACKWARDS}", "price": 4000, "lowest": "0", "highest": "3+"}}]}}',
    ],
)
def test_imported_for_v65(text):
    assert imported(Box(), text).card(1).name == "Lyn"
