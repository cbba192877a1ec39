"""My box: asked for, remembered, and read from files as people save them."""

import json
from pathlib import Path

import pytest

from companion.errors import BadInput, Refused
from companion.games.v65.box.amounts import Amount
from companion.games.v65.box.box import Box
from companion.games.v65.box.files import imported
from companion.textfile import as_text
from companion.validation import plain
from tests.support.v65 import BOX, CARDS, player, quick_race, reach, start

SAMPLE = (Path(__file__).parents[3] / "samples/box-1.json").read_bytes()
BLESS = {"number": 1, "name": "Blæs", "price": 35000, "lowest": "5-", "highest": "3+"}


@pytest.mark.parametrize(
    "typed",
    [
        "35000",
        "35.000,-",
        "35 000",
        "35\u00a0000 kr",
        "35,000",
        "kr. 35.000,00",
        "35'000",
        "35000:-",
        "35,000.00",
        "3.5E+04",
        35000.0,
    ],
)
def test_amounts_that_are_the_same(typed):
    assert Amount.from_plain(typed) == 35000


@pytest.mark.parametrize(
    "typed", ["35.00.0", "3,5", "35.0000", "1.000,000", "", "lots", True, 0.5, float("nan"), 10**9, "9" * 99]
)
def test_amounts_that_are_not_guessed_at(typed):
    with pytest.raises(ValueError, match="amount"):
        Amount.from_plain(typed)


def test_no_printed_value_is_built_in_and_each_is_asked_for_when_needed(table):
    table.command("new-game", game="v65", players=["Ada", "Bo"])
    assert table.state["box"] == {
        "made_up": False,
        "horses": [],
        "races": [],
        "track": dict.fromkeys(["short", "long", "lap"]),
        "loan": None,
        "odds": [],
    }
    with pytest.raises(Refused, match="card of horse 1"):
        table.command("buy", number=1, player="Ada", price=1100)
    with pytest.raises(Refused, match="terms of a loan"):
        table.command("borrow", player="Ada")
    table.command("box", box={"horses": BOX["horses"]})
    for number, buyer in ((1, "Ada"), (2, "Bo")):
        table.command("buy", number=number, player=buyer, price=2000)
    table.command("next", overrule=True)
    table.next()
    with pytest.raises(Refused, match="programme of race 1"):
        table.next()
    table.command("box", box={"horses": BOX["horses"], "races": BOX["races"]})
    with pytest.raises(Refused, match="length of the track"):
        table.next()
    with pytest.raises(Refused, match="its card must stay"):
        table.command("box", box={})


def test_the_box_outlasts_undo_other_games_and_restarts(table):
    quick_race(table)
    table.command("roll", trot=3)
    table.command("box", box={"horses": [BLESS | {"price": "35.000,-"}]})
    table.undo()
    assert table.state["box"]["horses"] == [BLESS]
    table.command("new-game", game="ready-set-bet")
    table.restart()
    table.command("new-game", game="v65", players=["Ada", "Bo"])
    table.restart()
    assert table.state["box"]["horses"] == [BLESS]


@pytest.mark.parametrize(
    "data",
    [
        "number,name,price,lowest,highest\n1,Blæs,35000,5-,3+\n".encode(),
        "Mine heste;;;;\r\n;;;;\r\nNr.;Navn;Pris;Laveste form;Højeste form\r\n1;Blæs;35.000,-;5-;3+\r\n;;;;\r\n".encode(
            "cp1252"
        ),
        "sep=;\nPris;Namn;Nr;Högsta;Lägsta;Anteckning\n35 000;Blæs;1;3;-5;x\n".encode("utf-8-sig"),
        "1\tBlæs\t35,000\t(5)\t+3\n".encode("utf-16"),
        'My horses\n1.0, "Blæs", "35.000,-", "=""5-""", 3.0\n'.encode(),
    ],
    ids=range(5),
)
def test_horses_as_spreadsheets_save_them(data):
    assert plain(imported(Box(), as_text(data, "file")).horses) == (BLESS,)


@pytest.mark.parametrize(
    "headings",
    [
        "Nr;Navn;Laveste pris;Laveste form;Højeste form",
        "Card no.;Horse;Minimum price;Form (min);Form (max)",
        "Lp.;Imię konia;Cena minimalna;Forma najniższa;Forma najwyższa",
        "Häst nr;Hästens namn;Utropspris (kr);Sämsta form;Bästa form",
        "#;Name;Price;From;To;Price paid;Total;Minutes",
    ],
)
def test_headings_as_the_cards_and_their_owners_word_them(headings):
    assert plain(imported(Box(), f"{headings}\n1;Blæs;35000;5-;3+").horses) == (BLESS,)


def test_of_two_columns_with_like_headings_the_surer_is_read_and_a_tie_is_refused():
    text = "Lp.;Nr;Cena;Cena minimalna;Imię;Min;Max\n7;1;9000;35000;Blæs;5-;3+"
    assert plain(imported(Box(), text).horses) == (BLESS,)
    with pytest.raises(BadInput, match=r"Cell D1 \(Price\): C1 has such a heading too"):
        imported(Box(), text.replace(" minimalna", ""))


def test_an_old_file_is_read_in_the_tables_language(served):
    quick_race(served)
    for language, name, encoding in (("da", "Sølvpil", "cp1252"), ("sv", "Blå", "mac-roman"), ("pl", "Żuk", "cp1250")):
        served.command("set", language=language)
        served.as_host("/api/files", f"1;{name};4000;0;3+".encode(encoding))
        assert served.state["box"]["horses"][0]["name"] == name


def test_a_resumed_game_learns_the_box_as_it_is_now(table):
    table.command("new-game", game="v65", players=["Ada", "Bo"])
    older = table.state["number"]
    quick_race(table)
    table.command("box", box={"horses": [BLESS]})
    table.command("resume", number=older)
    table.restart()
    assert (table.state["step"], table.state["box"]["horses"]) == ("auction", [BLESS])


def with_fee(box, race, fee):
    return box | {"races": [one | {"fee": fee} if one["number"] == race else one for one in box["races"]]}


def test_a_box_learnt_on_resuming_leaves_what_was_paid_also_after_undo(table):
    start(table)
    reach(table, "sell-back")
    older, cash = table.state["number"], player(table, "Ada")["cash"]
    table.command("sell", number=1)
    quick_race(table)
    table.command("box", box=with_fee(BOX, 1, 900))
    table.command("resume", number=older)
    table.undo()
    table.restart()
    assert table.state["box"]["races"][0]["fee"] == 900
    assert (player(table, "Ada")["cash"], table.state["difference"]) == (cash, None)


def test_an_edit_in_a_finished_game_keeps_later_edits_and_mends_only_itself(table):
    start(table)
    reach(table, "game-over")
    older, cash = table.state["number"], player(table, "Ada")["cash"]
    quick_race(table)
    later = [CARDS[20] | {"name": "Blæs"}, *BOX["horses"][1:19]]
    table.command("box", box=with_fee(with_fee(BOX, 1, 900), 2, 250) | {"horses": later})
    table.command("resume", number=older)
    table.command("box", box=with_fee(table.state["box"], 2, 250))
    assert player(table, "Ada")["cash"] == cash - 50
    table.command("box", box=with_fee(table.state["box"], 3, 310))
    table.restart()
    assert player(table, "Ada")["cash"] == cash - 60
    quick_race(table)
    box = table.state["box"]
    assert [race["fee"] for race in box["races"]] == [900, 250, 310, 400, 500, 600]
    assert (box["horses"][0], box["horses"][19]["name"]) == (CARDS[1], "Blæs"), "a bought horse's card stays"


def test_a_format_may_be_written_as_any_whole_number():
    def written(number):
        return SAMPLE.decode().replace('"format": 1', f'"format": {number}')

    assert imported(Box(), written("1.0")) == imported(Box(), SAMPLE.decode())
    for number, cause in (("3.0", "format 3, from a newer"), ("0.5", "not a box file")):
        with pytest.raises(BadInput, match=cause):
            imported(Box(), written(number))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2;Bo;4000;5;5+", "Cell D3 (Lowest form): A 5 could be 5- or 5+"),
        ("2;Bo;4000;0;05-Feb", "Cell E3 (Highest form): '05-Feb' is not a form"),
        ("2;Bo;4;0;3+", "Cell C3 (Price): '4' may be thousands"),
        ("2;Bo;4,50;0;3+", "Cell C3 (Price): Enter a whole amount"),
        ("2;Bo;-4000;0;3+", "Cell C3 (Price): Enter a whole amount from 0 to"),
        ("2;;4000;0;3+", "Cell B3 (Name): Fill this in."),
        ("2;Bo", "Cell C3 (Price): Fill this in."),
        ("21;Bo;4000;0;3+", "Cell A3 (Number): Enter a whole number from 1 to 20."),
        ("1;Bo;4000;0;3+", "Cell A3 (Number): Two horses have the number 1."),
        ("2;ada;4000;0;3+", "Two horses have the name ada."),
        ("2;Bo;4000;4+;0", "Cell D3 (Lowest form): The lowest form cannot be above the highest, 0."),
    ],
)
def test_what_is_ambiguous_names_its_cell(row, message):
    with pytest.raises(BadInput) as error:
        imported(Box(), f"number;name;price;lowest;highest\n1;Ada;4000;0;3+\n{row}\n")
    assert message in str(error.value)


def test_a_box_file_of_format_1_opens_whole_and_both_exports_come_back_the_same(served):
    quick_race(served)
    assert served.as_host("/api/files", SAMPLE)[0] == 200
    box, horses = (served.request(f"/api/files/{name}")[1] for name in ("box.json", "horses.csv"))
    assert json.loads(SAMPLE).items() <= box.items()
    assert b"'=Test Trotter" in horses and b"'5-" in horses
    served.command("box", box={})
    served.as_host("/api/files", horses)
    assert served.state["box"]["horses"] == box["horses"]


@pytest.mark.parametrize("wrapping", ["// My box {2026}\n%s", "```json\n%s\n```\n", "Here it is: %s"])
def test_a_box_file_is_read_from_inside_a_comment_or_a_code_fence(wrapping):
    assert imported(Box(), wrapping % SAMPLE.decode()) == imported(Box(), SAMPLE.decode()) != Box()


def test_a_point_in_a_box_file_parts_thousands_or_ends_a_whole_number():
    typed = SAMPLE.decode().replace("12500", "35.000").replace('"number": 1', '"number": 1.0')
    assert imported(Box(), typed) == imported(Box(), SAMPLE.decode().replace("12500", "35000"))


def test_a_broken_box_file_names_its_line():
    with pytest.raises(BadInput, match=r"not valid JSON\. Look near line 4\."):
        imported(Box(), '```json\n{"format": 1,\n"game": "v65",\n"horses": oops,\n"races": []}\n```')


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (SAMPLE.replace(b"12500", b'"dear"'), "Karty koni, nr 2, Cena: Wpisz całkowitą kwotę od 0 do"),
        (b"2;Bo;4000;5;3+", "Komórka D1 (Najniższa forma): 5 może oznaczać 5- albo 5+."),
        (b"PK\x03\x04\0", "To nie jest plik tekstowy."),
    ],
    ids=["box", "spreadsheet", "binary"],
)
def test_an_import_is_refused_in_the_tables_language(served, data, text):
    quick_race(served)
    served.command("set", language="pl")
    assert served.as_host("/api/files", data)[1]["text"].startswith(text)


def test_a_failed_import_changes_nothing(served):
    assert served.as_host("/api/files", SAMPLE)[1]["error"].startswith("This file is for another game, 'v65'.")
    quick_race(served)
    served.as_host("/api/files", SAMPLE)
    before = served.state
    assert served.request("/api/files", SAMPLE)[0].status == 401
    for data, cause in [
        (SAMPLE.replace(b'"format": 1', b'"format": 3'), "newer Race Companion"),
        (SAMPLE.replace(b"12500", b'"dear"'), "horses[1].price"),
        (SAMPLE[:-9], "not valid JSON"),
        (b"{}", "not a box file"),
        (b"", "No horses were found"),
        (b"PK\x03\x04\0", "not a text file"),
        (b"number,name,price\n1,Ada,4000", "lacks these columns: Lowest form, Highest form"),
        (b"2;Bo;4000;0;3+\n3;Cy;4000;5;3+", "Cell D2"),
    ]:
        status, answer = served.as_host("/api/files", data)
        assert status == 400 and cause in answer["error"], answer
    assert served.state == before


def test_the_box_can_be_filled_before_anyone_plays(table):
    table.command("new-game", game="v65")
    table.command("box", box={"horses": [BLESS]})
    with pytest.raises(Refused, match="two players or more"):
        table.next()
    assert (table.state["step"], table.race["status"], table.state["box"]["horses"]) == ("set-up", "waiting", [BLESS])
