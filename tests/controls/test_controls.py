"""A table with keys and a display, and no phone."""

import pytest

from companion.controls.controls import CONFIRM_WITHIN, MENU_OPEN, REFUSAL_SHOWN
from companion.display.picture import picture
from companion.display.screens import TURN, Options, Scan
from companion.errors import Message
from companion.games.ready_set_bet.race.horses import RACES
from companion.games.screens import GameScreen
from companion.health import Health
from companion.languages import languages
from companion.table.table import fresh_id
from tests.support.daemon import CODE
from tests.support.display import scanned
from tests.support.fingers import Fingers
from tests.support.races import CLOSING_ROLL, TIED_RACE
from tests.support.runtime import URL
from tests.support.table import Phone
from tests.support.v65 import quick_race
from tools.load import evenings


@pytest.fixture
def fingers(table):
    return Fingers(table)


def test_ready_set_bet_at_a_glance(fingers):
    fingers.press(*TIED_RACE[: CLOSING_ROLL - 1])
    assert (fingers.screen.heading, fingers.screen.foot) == ("Race 1 of 4", "Bets open")
    fingers.press(TIED_RACE[CLOSING_ROLL - 1])
    assert (fingers.screen.big, fingers.screen.foot, fingers.screen.urgent) == ("7", "No more bets!", True)
    fingers.press(*TIED_RACE[CLOSING_ROLL:])
    assert (fingers.screen.rows[0], fingers.screen.foot) == (("1. #7", "15"), "#7 wins!")


def test_v65_is_chosen_and_run_from_the_keys(table, fingers):
    fingers.press("c")
    fingers.choose("New game", "Travspillet V65", "One race", "We key each throw", "2", "3+", "0", "10-19", "12")
    first, second = table.race["positions"]
    assert table.state["game"] == "v65"
    fingers.press("next")
    assert table.race["turn"] in fingers.screen.foot
    while "home?" not in fingers.screen.foot:
        fingers.press(5)
    while table.race["status"] != "finished":
        fingers.press("next" if "home?" in fingers.screen.foot else 5)
    assert (table.race["order"], fingers.screen.foot) == ([first, second], f"{first} wins!")


def test_a_game_begun_by_mistake_gives_way_to_the_one_before(table, fingers):
    fingers.press(7, "c")
    fingers.choose("New game", "Ready Set Bet", "We deal")
    assert table.totals == []
    fingers.press("c")
    fingers.choose("The other game")
    assert table.totals == [7]


def test_the_menu_swallows_no_throw_and_closes_by_itself(table, clock, fingers):
    fingers.press("c", "b", 7, "undo", 8, "c")
    assert (table.totals, type(fingers.screen)) == ([8], Options)
    clock.wait(MENU_OPEN)
    assert type(fingers.screen) is GameScreen
    fingers.press("undo")
    assert table.totals == []


@pytest.mark.parametrize(("gap", "totals"), [(0.15, [4]), (0.3, [4, 4])])
def test_a_double_press_is_one_roll_and_a_real_pair_is_two(table, fingers, gap, totals):
    fingers.press(4, 4, after=gap)
    assert table.totals == totals


def test_the_second_hand_is_told_on_the_display(table, fingers):
    Phone(table, "Ada").roll(4)
    fingers.press(4)
    assert ("4 counts once" in fingers.screen.text, table.space(4)) == (True, 1)
    fingers.press(4)
    assert table.space(4) == 5


@pytest.mark.parametrize("game", ["ready-set-bet", "v65"])
def test_no_hammering_on_next_skips_the_final_result(table, fingers, game):
    *commands, last = (fields for fields, _ in evenings.game(game, 1))
    for fields in commands:
        table.send({"id": fresh_id(), **fields})
    assert last["type"] == "next"
    for name in table.snapshot.roster.names if game == "ready-set-bet" else ():
        for race in range(1, RACES + 1):
            table.command("done", player=name, race=race)
    for gap in (1, 0.15, 0.3, 0.5, 0.9):
        fingers.press("next", after=gap)
        assert table.state["step"] == "game-over"
    assert "Press Next again" in fingers.screen.text
    fingers.press("next", after=CONFIRM_WITHIN + 1)
    assert table.state["step"] == "game-over"
    fingers.press("next", after=2)
    assert (table.state["step"] != "game-over", table.race["number"]) == (True, 1)


def test_next_after_a_v65_throw_is_a_trot_card_that_does_nothing(table, fingers):
    quick_race(table, 60)
    fingers.press("next", 3, "next")
    assert "still running" in fingers.press("next").text()
    assert (table.race["positions"]["Ada"], table.race["order"], table.race["log"][0]["card"]) == (3, [], [0, None])


def test_language_and_pace(table, fingers):
    fingers.press("c")
    fingers.choose("Language", "Polski")
    fingers.press("c")
    fingers.choose("Automatyczne kości", "1 s")
    assert (table.state["preferences"]["language"], table.state["preferences"]["pace"]) == ("pl", 1)


def test_with_no_display_c_steps_the_pace(table, fingers):
    fingers.runtime.supervisor.tell("display", Health("absent"))
    fingers.press("c")
    assert table.state["preferences"]["pace"] == 1.5


def test_phones_can_join_in_mid_race_and_the_host_can_scan_its_way_in(fingers):
    fingers.press(7, "c")
    fingers.choose("Connect a phone")
    assert scanned(picture(fingers.screen)) == URL
    fingers.press("b")
    assert scanned(picture(fingers.screen)) == f"{URL}?code={CODE}"


def test_a_refusal_a_question_and_a_fault_are_shown(table, clock, fingers):
    assert fingers.press("undo")
    assert fingers.screen.text == "There is nothing to undo."
    clock.wait(REFUSAL_SHOWN)
    fingers.press("next")
    table.throw(3, 4, doubt="cocked")
    assert fingers.screen.text == "Press the total, or throw again."
    fingers.press(7)
    fingers.runtime.supervisor.tell("camera", Health("fault", Message("No frames.")))
    assert (fingers.screen.heading, fingers.screen.big) == ("Fault: Camera", "7")
    fingers.press("c")
    fingers.choose("Faults")
    assert fingers.screen.text == "No frames."


@pytest.mark.parametrize("language", languages())
def test_the_host_code_and_the_closing_of_the_bets_fit_in_every_language(table, clock, language):
    table.command("set", language=language)
    assert len({picture(Fingers(table, code=f"ABCD234{last}").screen).tobytes() for last in "56"}) == 2
    table.roll(*TIED_RACE[:CLOSING_ROLL])
    assert len(Fingers(table).screen.foot) <= 21


def test_after_a_restart_the_way_in_takes_turns_with_the_game_until_play_goes_on(table, clock):
    table.roll(7)
    table.restart()
    fingers, seen = Fingers(table), set()
    for _ in range(2):
        seen.add(type(fingers.screen))
        clock.wait(TURN)
    assert seen == {Scan, GameScreen}
    fingers.press(8)
    for _ in range(2):
        clock.wait(TURN)
        assert fingers.screen.big == "8"


def test_with_no_network_the_keys_are_pointed_to(table, clock):
    clock.wait(TURN)
    assert Fingers(table, url=None).screen.heading == "No network yet"


def test_keys_that_are_being_tested_do_not_count_for_long(table, clock, fingers):
    fingers.runtime.controls.test_keys(True)
    fingers.press(7, "shut-down")
    assert fingers.runtime.controls.test_keys(True) == ["7", "shut-down"]
    clock.wait(3)
    fingers.press(8)
    assert table.totals == [8]


@pytest.mark.parametrize("way", ["key", "menu"])
def test_an_appliance_shuts_down_and_says_when_to_unplug(table, programs, way):
    fingers = Fingers(table, appliance=True)
    fingers.press("shut-down" if way == "key" else "c")
    if way == "menu":
        fingers.choose("Shut down", "Close")
        fingers.press("c")
        fingers.choose("Shut down", "Shut down")
    assert programs.calls("systemctl") == ["--no-ask-password poweroff"]
    assert "Unplug when" in fingers.screen.text


def test_a_shutdown_that_fails_does_not_say_to_unplug(table, programs):
    programs.script("systemctl", "echo Access denied >&2; exit 1")
    fingers = Fingers(table, appliance=True)
    assert fingers.press("shut-down")
    assert fingers.screen.text == "systemctl failed: Access denied"


def test_a_laptop_is_never_shut_down(fingers, programs):
    assert "Only an installed" in fingers.press("shut-down").text()
    fingers.press("c")
    assert ("Shut down" in fingers.screen.options, programs.calls("systemctl")) == (False, [])
