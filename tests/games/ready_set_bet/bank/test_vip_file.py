"""The VIP deck is saved and imported. Every card here is made up."""

import json
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.games.ready_set_bet.bank.vip_file import export_deck, imported, replaces
from tests.support.v65 import quick_race

SAMPLES = Path(__file__).parents[3] / "samples"
SAMPLE = (SAMPLES / "vip-deck-1.json").read_text(encoding="utf-8")
WAGE = {"kind": "each-race", "amount": 5}


def deck(*cards, **more):
    return json.dumps({"format": 1, "game": "ready-set-bet", "cards": cards} | more)


def take_in(table, text):
    """Returns the question that the route would put."""
    command = imported(table.snapshot.state, text)
    question = replaces(table.snapshot.state, command)
    table.give(command, "file")
    return question and question.text()


@pytest.mark.parametrize("wrapping", ["%s", "Here is our deck:\n%s\nHave fun!"])
def test_format_1_is_read_whole_and_later_games_save_it_the_same(table, wrapping):
    take_in(table, wrapping % SAMPLE)
    table.command("new-game", game="ready-set-bet")
    assert export_deck(table.snapshot.state) == SAMPLE


def test_a_typed_list_adds_only_what_is_new_and_twice_is_once(table):
    table.command("vip-cards", cards=[WAGE | {"id": "w"}, {"id": "s", "kind": "share"}])
    risky = {"kind": "each-bet", "name": "Risky Gambler", "won": 2, "lost": -1}
    text = deck(WAGE, risky, *[WAGE | {"amount": 6}] * 2, WAGE | {"amount": 7, "name": " Tip "})
    for _ in range(2):
        assert take_in(table, text) is None
        cards = table.state["vip_cards"]
        assert [(card.get("amount"), card["name"]) for card in cards] == [(5, ""), (None, ""), (6, ""), (7, "Tip")]


@pytest.mark.parametrize("known_by", [{"id": "w"}, {"name": "Wage"}])
def test_a_file_that_changes_a_card_asks_first_and_its_holder_keeps_it(served, known_by):
    served.seat("Ada", "Bo")
    served.command("vip-cards", cards=[WAGE | {"id": "w", "name": "Wage"}])
    served.command("hold", player="Ada", card="w")
    served.roll(*[4] * 6)
    data = deck(WAGE | known_by | {"amount": 8}).encode()
    status, answer = served.as_host("/api/files", data)
    assert (status, answer["overrulable"], served.money["Ada"]) == (409, True, 5)
    assert answer["text"] == "The file changes these cards: Wage: +$5 each race → Wage: +$8 each race."
    for path in ("/api/files?overrule=true", "/api/files"):
        assert (served.as_host(path, data)[0], served.money["Ada"]) == (200, 8)
    assert served.request("/api/files/vip-deck.json")[1]["cards"] == [WAGE | {"amount": 8, "id": "w", "name": "Wage"}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ((SAMPLES / "box-1.json").read_text(encoding="utf-8"), "for another game, 'v65'"),
        ("number,name,price,lowest,highest\n1,Blæs,4000,0,3+", "not a VIP deck"),
        ("", "not a VIP deck"),
        (SAMPLE[:-9], "not valid JSON"),
        (deck(format=2), "format 2, from a newer"),
        (deck(WAGE, WAGE | {"amount": 1000}), "VIP cards, no. 2, 'amount': Enter a whole number from -999 to 999"),
        (deck(WAGE | {"id": "w"}, {"kind": "share", "id": "w"}), "Two VIP cards have the id 'w'"),
        (deck(WAGE | {"name": "Tip"}, {"kind": "share", "name": "tip"}), "The name Tip is taken"),
        (deck(*(WAGE | {"amount": amount} for amount in range(64))), "at most 64"),
    ],
    ids=range(9),
)
def test_a_file_that_will_not_do_says_why_and_changes_nothing(table, text, cause):
    take_in(table, SAMPLE)
    with pytest.raises(CompanionError, match=cause):
        take_in(table, text)
    assert export_deck(table.snapshot.state) == SAMPLE


def test_v65_says_whose_file_it_is(served):
    quick_race(served)
    assert "for another game, 'ready-set-bet'" in served.as_host("/api/files", SAMPLE.encode())[1]["text"]
