"""Whatever would void or drop something says what, and asks. Every VIP card here is made up."""

import pytest

from companion.errors import Overrulable
from companion.languages import translations
from tests.support.races import TIED_RACE
from tests.support.table import Script

TOKEN = {"id": "t", "name": "One more", "kind": "token", "value": 2}
WAGE = {"id": "w", "name": "Wage", "kind": "each-race", "amount": 5}


@pytest.fixture
def table(table):
    """7 has won, and 8 and 9 tie for second. Ada has two props, Bo a card's token, and Cy a wage."""
    table.seat("Ada", "Bo", "Cy")
    table.command("vip-cards", cards=[TOKEN, WAGE])
    table.command("hold", player="Bo", card="t")
    table.command("hold", player="Cy", card="w")
    table.roll(*TIED_RACE)
    table.place("Ada", 5, "prop:7>5,9")
    table.place("Ada", 4, "prop:9>8")
    table.place("Bo", 2, "win:7", card="t")
    return table


def question(table, kind, **fields):
    before = table.state
    with pytest.raises(Overrulable) as asked:
        table.command(kind, **fields)
    assert table.state == before
    return asked.value.message


@pytest.mark.parametrize(
    ("kind", "fields", "named"),
    [
        ("deal", {"bet": "prop:9>8"}, "void: the 5 of Ada on 7 beats 5, 9. They count again"),
        ("deal", {"bet": "prop:9>8", "dealt": False}, "void: the 4 of Ada on 9 beats 8."),
        ("use-cards", {"cards": "props", "used": False}, "7 beats 5, 9; the 4 of Ada on 9 beats 8."),
        ("use-cards", {"cards": "vip", "used": False}, "Win 7. That drops this money from VIP cards: Cy, Wage, +5."),
        ("rules", {"rules": {"tied_prop": "void"}}, "void: the 4 of Ada on 9 beats 8."),
        ("hold", {"player": "Bo", "card": "t", "held": False}, "void: the 2 of Bo on Win 7."),
        ("hold", {"player": "Cy", "card": "w", "held": False}, "Cy, Wage, +5."),
        ("vip-cards", {"cards": [WAGE | {"id": "t", "name": "Tip"}, WAGE]}, "void: the 2 of Bo on Win 7."),
        ("attend", {"player": "Cy", "present": False}, "Cy, Wage, +5."),
        ("remove-player", {"player": "Cy"}, "Cy, Wage, +5."),
    ],
)
def test_it_is_named_and_done_only_when_overruled(table, kind, fields, named):
    money = table.money
    assert named in question(table, kind, **fields).text()
    table.command(kind, **fields, overrule=True)
    after = table.money
    assert after != money
    table.restart()
    assert table.money == after


def test_picking_the_cards_that_tokens_lie_on_gives_the_money_back(table):
    money = table.money
    table.command("deal", bet="prop:9>8", overrule=True)
    table.command("deal", bet="prop:7>5,9")
    table.command("deal", bet="prop:4>5")
    assert table.money == money


def test_a_prop_that_is_ticked_and_unticked_asks_before_its_token_is_void(table):
    table.command("lift", player="Ada", bet="prop:9>8")
    table.command("deal", bet="prop:7>5,9")
    assert "the 5 of Ada" in question(table, "deal", bet="prop:7>5,9", dealt=False).text()


def test_an_earlier_race_is_named_in_the_tables_language(table):
    table.next()
    asked = question(table, "use-cards", cards="vip", used=False, race=1).text(translations("da").gettext)
    assert asked.endswith("(Bo) i løb 1. Det sletter disse penge fra VIP-kort: Cy, Wage, +5 i løb 1.")


def test_what_loses_nothing_is_not_asked_about(table):
    table.command("vip-cards", cards=[TOKEN | {"value": 3}, WAGE | {"name": "Pay", "amount": 4}])
    table.command("deal", bet="exotic:blow-out")
    table.command("attend", player="Cy", present=False, race=2)
    table.seat("Di")
    table.command("remove-player", player="Di")
    assert (table.money["Bo"], table.money["Cy"]) == (9, 4)


def test_a_player_whose_card_has_paid_nothing_yet_is_not_removed_unasked(table):
    table.seat("Di")
    table.command("hold", player="Di", card="t", race=2)
    assert question(table, "remove-player", player="Di").text() == "That drops the VIP cards of Di."


def test_a_seventh_bettor_changes_nobodys_tokens_unasked(table):
    table.seat("Di", "Ed", "Flo")
    assert question(table, "join", name="Gus").text() == "That changes everyone's tokens in race 1."
    table.command("join", name="Gus", race=2)
    assert question(table, "attend", player="Gus", race=1).text() == "That changes everyone's tokens in race 1."


def test_a_script_that_does_not_say_what_it_saw_is_not_asked(table):
    Script(table).command("use-cards", cards="props", used=False)
    assert table.money["Ada"] == 0
