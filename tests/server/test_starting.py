"""When a host is greeted, and what Same again repeats."""

import pytest

from companion.runtime.greetings import Greetings, GreetingsDue
from tests.support.v65 import quick_race

BOTH, NEITHER = GreetingsDue(devices=True, game=True), GreetingsDue(devices=False, game=False)


@pytest.fixture
def greetings(table, tmp_path):
    return lambda appliance=False: Greetings(table, tmp_path, appliance=appliance)


def play_to_the_end(table):
    for _race in range(4):
        table.roll(*[4] * 6)
        table.next()


def test_guests_and_a_language_may_come_before_the_hosts_answers(table, greetings):
    table.seat("Ada")
    table.command("set", language="da")
    assert greetings().due == BOTH


@pytest.mark.parametrize(
    "begin",
    [
        lambda table: table.press("7", "key"),
        lambda table: table.next(),
        lambda table: (table.roll(7), table.undo()),
        lambda table: table.command("deal", bet="prop:4>6"),
        lambda table: table.command("new-game", game="ready-set-bet"),
    ],
    ids=["keys", "started", "undone", "cards", "another host"],
)
def test_a_table_that_has_begun_is_left_alone(table, greetings, begin):
    begin(table)
    table.restart()
    assert greetings().due == NEITHER


def test_an_installed_companion_keeps_its_walk_for_a_pause_between_races(table, greetings):
    table.roll(*[4] * 6)
    assert greetings(appliance=True).due == NEITHER
    table.next()
    assert greetings(appliance=True).due == GreetingsDue(devices=True, game=False)


def test_each_greeting_stays_closed_after_a_restart(greetings):
    greetings().end_walk()
    assert greetings().due == GreetingsDue(devices=False, game=True)
    greetings().dismiss_first_screen()
    assert greetings().due == NEITHER


def test_a_finished_game_shows_its_result_tonight_and_the_first_screen_another_night(table, greetings, clock):
    table.command("new-game", game="ready-set-bet")
    table.roll(7)
    clock.wait(7200)
    assert not greetings().due.game, "an unfinished game goes on"
    play_to_the_end(table)
    assert not greetings().due.game
    clock.wait(7200)
    assert greetings().due.game
    greetings().dismiss_first_screen()
    assert not greetings().due.game


def test_same_again_has_the_players_and_ways_of_either_game(served):
    def again():
        served.roll(*[4] * (served.state["game"] != "v65"))
        number = served.state["number"]
        state = served.send({"id": f"after {number}", **served.as_host("/page/same-again")[1]})
        assert state["number"] != number
        return state

    served.command("new-game", game="ready-set-bet", players=[{"name": "Ada", "colour": "lime"}], seed=1)
    state = again()
    assert [(one["name"], one["colour"]) for one in state["players"]] == [("Ada", "lime")]
    assert state["set_ups"][0]["companion_deals"]

    served.command("new-game", game="v65", players=["Ada", "Bo"], rules={"on_board": True, "cashless": True})
    before, state = served.state, again()
    assert (state["rules"], state["bank"]["players"]) == (before["rules"], before["bank"]["players"])

    quick_race(served)
    assert served.state["field"] == again()["field"]


@pytest.mark.parametrize(("route", "body"), [("same-again", None), ("first-visit", {}), ("first-screen", {})])
def test_only_a_host_answers(served, route, body):
    assert served.request(f"/page/{route}", body)[0].status == 401
    assert served.as_host("/page/greetings")[1] == {"devices": True, "game": True}
