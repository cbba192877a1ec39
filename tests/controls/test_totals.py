"""A table with paper money keys in each final total, and hears its champion."""

import pytest

from companion.caller.common_calls import call
from companion.display.screens import game_pages
from companion.errors import NotAllowed, Overrulable, Overtaken, Refused
from companion.games.colours import LIGHTS
from companion.games.screens import ACROSS
from companion.games.speech import Wording
from companion.languages import languages
from companion.table.table import fresh_id
from tests.support.fingers import Fingers
from tests.support.listener import Listener
from tests.support.paper_money import four_races, six_races
from tests.support.table import Phone
from tests.support.worn_keys import WornKeypad, WornNumpad, contacts


@pytest.fixture
def ear(table, programs):
    return Listener(table)


def called(table):
    snapshot = table.snapshot
    said = call(snapshot, snapshot.recent[-1].moments[-1], Wording())
    return " ".join(phrase.shown for phrase in said.full) if said else ""


def standings(table):
    return [(one["rank"], one["name"], one["money"]) for one in table.state["totals"]["standings"]]


def test_players_who_joined_are_asked_by_name_and_nobody_is_champion_before_the_last(table, ear):
    four_races(table, "Ada", "Bo", "Cy", end=False)
    ear.press("next")
    assert called(table).endswith("Count your money! Key in each total, and press Enter. How much has Ada?")
    assert (ear.press(3, 5), ear.press("next")) == ("35", "Ada has 35. How much has Bo?")
    ear.press("a", "next")
    assert (standings(table), table.snapshot.track.champions, "champion" in called(table)) == ([], (), False)
    ear.press(4, "a", "next")
    assert called(table).endswith("with 35 dollars: Ada. And tonight's champion, with 40 dollars: Cy!")
    assert table.snapshot.track.champions == (LIGHTS[table.state["players"][2]["colour"]],)
    assert game_pages(table.snapshot)[0].rows == (("1. Cy", "40"), ("2. Ada", "35"), ("3. Bo", "0"))


def test_with_no_names_they_go_by_number_and_a_tie_is_shared(table, ear):
    four_races(table, end=False)
    ear.press("next")
    assert called(table).endswith("key in how many played, and press Enter.")
    assert ear.press(12, "next") == "Enter a number from 2 to 9."
    assert ear.press(2, "next") == "Key in each total, and press Enter. How much has Player 1?"
    ear.press(7, "next", 7, "next")
    assert called(table) == "And sharing the victory, with 7 dollars each: Player 1 and Player 2!"


def test_undo_rubs_out_a_digit_or_goes_back_and_loses_no_total(table, ear):
    four_races(table, "Ada", "Bo", "Cy")
    assert ear.press(2, 9, "undo") == "2"
    ear.press(5, "next", 3, "a", "next", 8, "next")
    assert ear.press("undo", "undo", "undo") == "Ada has 25. Key another total to change it."
    ear.press(5, 2, "next")
    assert (standings(table), called(table)[-4:]) == ([(1, "Ada", 52), (2, "Bo", 30), (3, "Cy", 8)], "Ada!")
    assert ear.press(*["undo"] * 4) == "How many played?"
    ear.press(4, "next")
    assert (standings(table), ear.said[-1].endswith("How much has Player 4?")) == ([], True)
    ear.press(*["undo"] * 5)
    assert (table.state["step"], table.state["totals"]) == ("race", None)
    table.restart()
    table.next()
    assert [one["amount"] for one in table.state["totals"]["players"]] == [52, 30, 8, None]


def test_every_digit_can_be_keyed_on_a_numpad_and_on_the_sixteen_keys(table):
    four_races(table, "Ada", "Bo", "Cy", "Di")
    controls = Fingers(table).runtime.controls
    numpad, box = WornNumpad(controls), WornKeypad(controls)
    for caps in (["1", "5", "1", "enter"], ["1", "0", "0", "0", "enter"]):
        numpad.play(*(step for cap in caps for step in contacts(cap)))
    for key in ("b", 5, "a", "b", "next", 11, 10, 2, 2, "next"):
        box.press(key)
    assert [one["amount"] for one in table.state["totals"]["players"]] == [151, 1000, 1501, 111022]


def test_no_digit_starts_anything_and_next_alone_skips_after_a_question(table):
    four_races(table, "Ada", "Bo")
    fingers, game = Fingers(table), table.state["number"]
    assert "too many digits" in fingers.press(*[9] * 8).text()
    fingers.press("next", after=2)
    assert fingers.press("next", after=2).text().startswith("No total yet: Bo. The game is over.")
    fingers.press(3, "next", *range(2, 13), "a", "b", after=2)
    numpad = WornNumpad(fingers.runtime.controls)
    for key in ("next", 1, "next"):  # one player too many, whose total is 1
        table.clock.wait(2)
        numpad.press(key)
    assert (table.state["number"], standings(table)) == (game, [(1, "Ada", 9_999_999), (2, "Bo", 3)])
    four_races(table, "Ada", "Bo")
    fingers.press("next", "next", after=2)
    assert (table.race["number"], table.state["rules"]["paper_money"], table.state["totals"]) == (1, True, None)


@pytest.mark.parametrize("language", languages())
def test_the_display_shows_whose_total_is_being_keyed(table, language):
    table.command("set", language=language)
    four_races(table)
    fingers = Fingers(table)
    pages = [*game_pages(table.snapshot), (fingers.press(6), fingers.screen)[1]]
    fingers.press("next", *[4, "next"] * 5, 2, 7)
    assert [figure for _, figure in fingers.screen.rows] == ["4", "4", "4", "27_"]
    for page in (*pages, fingers.screen):
        lines = [f"{page.heading} {page.page}".strip(), page.foot, *(" ".join(row).strip() for row in page.rows)]
        assert max(map(len, lines)) <= ACROSS, lines


def test_the_keys_stay_with_the_player_who_was_asked_for(table, ear):
    four_races(table, "Ada", "Bo", "Cy")
    ear.press(5, "next")
    table.command("total", player="Bo", amount=20)
    ear.press(2, "a", "next")
    assert [one["amount"] for one in table.state["totals"]["players"]] == [5, 20, None]


def test_a_phone_enters_its_own_total_only_and_only_at_the_end(table):
    four_races(table, "Ada", "Bo", end=False)
    with pytest.raises(Refused, match="is over"):
        table.command("total", player="Ada", amount=5)
    table.next()
    late = Phone(table, "host").tap("total", player="Ada", amount=6)
    table.submit({"id": fresh_id(), "type": "total", "player": "Ada", "amount": 5}, seat="Ada")
    with pytest.raises(NotAllowed):
        table.submit({"id": fresh_id(), "type": "total", "player": "Bo", "amount": 0}, seat="Ada")
    with pytest.raises(Overtaken):
        late()


def test_a_total_follows_a_new_name_and_is_not_dropped_unasked(table):
    four_races(table, "Ada")
    table.command("other-players", names=["Player 2", "Player 3"])
    for name, amount in (("Ada", 1), ("Player 2", 2), ("Player 3", 3)):
        table.command("total", player=name, amount=amount)
    table.command("edit-player", player="Ada", name="Adele")
    table.command("other-players", names=["Bo", "Player 3"])
    assert standings(table) == [(1, "Player 3", 3), (2, "Bo", 2), (3, "Adele", 1)]
    with pytest.raises(Overrulable, match="Player 3 3"):
        table.command("other-players", names=["Bo"])
    with pytest.raises(Overrulable, match="Adele 1"):
        table.command("remove-player", player="Adele")


@pytest.mark.parametrize("play", [four_races, six_races])
def test_history_and_its_exports_have_the_result(table, ear, play):
    play(table)
    ear.press(2, "next", 3, 5, "a", "a", "a", "next")
    number = table.state["number"]
    assert table.history.export(number)["provisional"] and not table.snapshot.track.champions
    ear.press(9, "a", "a", "next")
    assert called(table).endswith("Player 1!") and "point" not in called(table)
    table.command("new-game", game="ready-set-bet")
    export = table.history.export(number)
    assert [(one["name"], one["money"]) for one in export["standings"]] == [("Player 1", 35000), ("Player 2", 900)]
    assert (export["totals"], "provisional" in export) == ({"Player 1": 35000, "Player 2": 900}, False)
    assert [(row[2], row[6]) for row in table.history.rows(number) if row[1] == "total"] == [*export["totals"].items()]


def test_v65_is_raced_on_the_board_by_the_numbers_of_the_lanes(table):
    fingers = Fingers(table)
    fingers.press("c")
    fingers.choose("New game", "Travspillet V65", "Six races", "We race on the board", "4", "0", "0", "0", "0")
    lanes = [trotter["name"] for trotter in table.race["trotters"]]
    fingers.press("next", 3, 3, 6, 2, "undo")
    table.clock.wait(3)
    WornNumpad(fingers.runtime.controls).press(1)
    fingers.press(2, 9, 4, after=3)
    assert (table.race["order"], table.race["status"]) == ([lanes[2], lanes[0], lanes[3]], "finished")
    fingers.press("next", "next")
    lanes = [trotter["name"] for trotter in table.race["trotters"]]
    fingers.press("b")
    assert table.race["order"] == lanes[:1]
