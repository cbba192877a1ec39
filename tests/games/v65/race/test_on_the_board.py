"""A race that is run on the board alone, of which the companion hears only the order."""

import json

import pytest

from companion.devices.automatic_dice import AutomaticDice
from companion.errors import BadInput, Overrulable, Refused
from companion.games.speech import Wording
from companion.languages import translations
from companion.lights.arrangement import Arrangement
from companion.lights.frame import race_picture
from companion.lights.timing import Instant
from companion.table.reruns import Reruns
from companion.table.throws import Verdict
from tests.support.v65 import BOX, NAMES, player, quick_race, reach

ENGLISH = Wording(translations("en"))
HORSES = [{"name": name, "form": "0"} for name in ("Ada", "Bo", "Cy", "Di")]


def on_the_board(table, **rules):
    table.command("new-game", game="v65", quick={"horses": HORSES}, rules={"on_board": True, **rules})
    table.next()


def home(table, *horses):
    for horse in horses:
        table.command("home", horse=horse)


def called(table):
    snapshot = table.snapshot
    calls = (snapshot.game.speech.call(snapshot.state, moment, ENGLISH) for moment in snapshot.recent[-1].moments)
    return [phrase.shown for call in calls if call for phrase in call.brief]


def lit(snapshot):
    return [(runner.horse, runner.home) for runner in snapshot.track.order]


def test_the_bank_pays_from_the_order_alone_and_needs_no_track(table):
    table.command("new-game", game="v65", players=NAMES[:4], box=BOX | {"track": {}}, rules={"on_board": True})
    reach(table, "line-up")
    table.next()
    home(table, "Horse 5", "Horse 1", "Horse 7")
    assert (table.state["step"], table.race["order"]) == ("payout", ["Horse 5", "Horse 1", "Horse 7", "Horse 3"])
    assert [player(table, name)["due"] for name in NAMES[:4]] == [2000, 0, 3001, 500]
    table.next()
    table.restart()
    assert (table.state["step"], table.race["number"], table.race["on_board"]) == ("line-up", 2, True)


def test_nothing_tells_of_a_turn_or_a_place_on_the_track(table):
    on_the_board(table, equal_throws=True)
    assert called(table) == ["They're off!"]
    assert [table.race[fact] for fact in ("positions", "turn", "length", "move")] == [{}, None, None, None]
    assert lit(table.snapshot) == []
    home(table, "Cy")
    assert (called(table), table.latest, lit(table.snapshot)) == (["Green wins!"], ["home"], [("Cy", True)])
    screen = table.snapshot.game.screens.screen(table.snapshot.state, ENGLISH)
    assert [(lane.figure, lane.along) for lane in screen.lanes] == [("", None), ("", None), ("no. 1", None), ("", None)]
    assert screen.foot == "Who is no. 2?"
    home(table, "Di", "Ada")
    assert called(table) == ["Cy wins!", "Di takes second.", "Ada is third."]
    assert lit(table.snapshot) == [(horse, True) for horse in ("Cy", "Di", "Ada", "Bo")]


@pytest.mark.parametrize("strip", [Arrangement(), Arrangement(256, layout="panel")])
def test_the_lights_draw_a_horse_only_once_it_is_home(table, strip):
    def blue_leds():
        table.clock.wait(60)
        picture = race_picture(Instant.of(table.snapshot, table.clock(), translations("en")), strip)
        return sum(blue > 2 * red for red, _, blue in picture)

    on_the_board(table)
    assert not blue_leds()
    home(table, "Bo")
    assert blue_leds()


def test_no_hand_camera_or_automatic_dice_throws_for_it(table):
    on_the_board(table)
    with pytest.raises(Refused, match="run on the board"):
        table.command("roll", trot=3)
    assert table.throw(3, 2, marked_first=True) == table.throw(3, 2, doubt="cocked") == Verdict.IGNORED
    table.command("auto", on=True)
    seq, dice = table.seen, AutomaticDice(table)
    for _ in range(3):
        table.clock.wait(30)
        dice.tick()
    assert table.seen == seq


def test_a_wrong_horse_and_a_disqualification_are_mended(table):
    on_the_board(table)
    home(table, "Bo", "Cy")
    table.command("not-home", horse="Bo")
    table.command("home", horse="Ada", place=1)
    assert (table.race["order"], table.state["undo"]) == (["Ada", "Cy"], "the finish of Ada")
    with pytest.raises(Refused, match="Bo is not home"):
        table.command("not-home", horse="Bo")
    table.command("disqualify", horse="Di")
    assert (table.race["status"], table.race["order"]) == ("finished", ["Ada", "Cy", "Bo"])
    table.command("reinstate", horse="Di")
    assert (table.race["status"], table.race["order"]) == ("running", ["Ada", "Cy"])


def test_a_table_gives_up_entering_throws_in_mid_race(table):
    quick_race(table, 5)
    table.command("roll", trot=2, plain=6)
    table.command("roll", trot=5)
    table.throw(3, 2, doubt="cocked")
    table.command("on-board", on=True)
    assert called(table) == ["The race is on the board."]
    assert (table.state["questions"], table.race["arriving"], table.race["positions"]) == ([], [], {})
    table.undo()
    assert (table.race["arriving"], table.race["positions"]) == (["Bo"], {"Ada": 2, "Bo": 5, "Cy": 0})
    table.command("redo")
    home(table, "Cy", "Ada")
    table.next()
    assert table.state["results"][0]["order"][2]["name"] == "Bo"
    assert table.race["on_board"]


def test_following_the_throws_again_needs_a_length_and_says_what_is_not_known(table):
    with pytest.raises(BadInput, match="length"):
        table.command("new-game", game="v65", quick={"horses": HORSES})
    on_the_board(table)
    home(table, "Ada")
    with pytest.raises(Refused, match="length"):
        table.command("on-board", on=False)
    table.command("length", fields=30)
    with pytest.raises(Overrulable, match="not known"):
        table.command("on-board", on=False)
    table.command("on-board", on=False, overrule=True)
    table.command("roll", trot=4)
    assert (table.race["order"], table.race["positions"]) == (["Ada"], {"Ada": 30, "Bo": 4, "Cy": 0, "Di": 0})


def test_history_and_a_rerun_have_only_the_order(table):
    on_the_board(table)
    home(table, "Di", "Bo", "Ada")
    snapshot = table.snapshot
    [race] = snapshot.game.views.record(snapshot.state).details.races
    assert (race.order, race.positions, race.length) == (["Di", "Bo", "Ada", "Cy"], {}, None)
    reruns, shown = Reruns(table), []
    reruns.show(snapshot.play, 1)
    while step := reruns.steps.value:
        assert json.loads(step.json)["race"]["positions"] == {}
        shown.append(len(lit(step)))
        table.clock.wait(10)
        reruns.tick()
    assert shown == [0, 1, 2, 4]
