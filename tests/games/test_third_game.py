"""A game that shared code has never heard of, through every part of the companion."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.bundled import bundled
from companion.devices.automatic_dice import AutomaticDice
from companion.display.picture import picture
from companion.games.catalogue import GAMES
from companion.games.interface import CardText, Game
from companion.health import working
from companion.lights.arrangement import Arrangement
from companion.server.words import page_words
from companion.table.table import fresh_id
from tests.games.snails.game import GAME
from tests.support.menu import open_from_menu
from tests.support.runtime import runtime_for
from tests.support.tv import let_pass, open_tv
from tools.rehearsal import Rehearsal


@pytest.fixture(autouse=True)
def in_the_catalogue(monkeypatch):
    monkeypatch.setitem(GAMES, GAME.name, GAME)
    page_words.cache_clear()
    yield
    page_words.cache_clear()


@pytest.fixture
def snails(table):
    table.command("new-game", game="snails")
    table.next()
    return table


def test_keys_camera_questions_undo_and_a_restart(snails):
    assert snails.throw(3) == "counted"
    snails.press("3", "the same throw")
    assert snails.throw(2, doubt="cocked", after=4) == "asked"
    snails.press("4", "the answer")
    snails.throw(6, after=4)
    snails.undo()
    snails.restart()
    assert (snails.race["positions"], snails.state["questions"]) == ({"Even": 1, "Odd": 1}, [])


def test_the_automatic_dice_run_it_to_the_finish(snails, clock):
    dice = AutomaticDice(snails)
    snails.command("auto", on=True)
    for _ in range(7):
        dice.tick()
        clock.wait(2)
    assert snails.race["status"] == "finished"


def test_the_menu_starts_it_and_the_display_and_lights_show_it(table, clock):
    runtime = runtime_for(table)
    runtime.supervisor.tell("display", working())
    for key in ("c", "b", "next", "a", "next", "3", "5"):
        runtime.controls.press(key, fresh_id(), "keys")
    assert (runtime.controls.screen().foot, bool(picture(runtime.controls.screen()).getbbox())) == (
        "Slowly does it",
        True,
    )
    clock.wait(10)
    frame = runtime.painter(Arrangement(32)).frame()
    pixels = list(zip(frame[0::3], frame[1::3], frame[2::3], strict=True))
    assert (pixels.index((0, 0, 140)) // 8, pixels.index((255, 255, 0)) // 8) == (0, 2)


def test_the_caller_calls_it():
    stage = Rehearsal()
    stage.command("new-game", game="snails")
    for kind, fields in [("doubt", {"reason": "cocked"}), *[("roll", {"face": 2})] * 3]:
        stage.command(kind, **fields)
        stage.wait(5)
    asked, *slides, won = (said.line.shown for said in stage.said)
    assert (asked[:16], slides, won) == ("A die is cocked.", ["Even slides on."] * 3, "Even gets the lettuce!")


@pytest.mark.parametrize("extras", [True, False])
def test_the_api_serves_it_also_with_no_extras_at_all(served, monkeypatch, extras):
    if not extras:
        monkeypatch.setitem(GAMES, GAME.name, Game(GAME.name, GAME.title, GAME.rules, GAME.dice, GAME.views))
    number = served.command("new-game", game="snails")["number"]
    for face in (1, 3, 5):
        served.command("roll", face=face)
    assert served.post({"id": "late", "type": "roll", "face": 2})[0] == 409
    paths = ["/page/card", "/page/display.png", "/api/files/box.json", "/page/reports/odds"]
    assert [served.as_host(path)[0] for path in paths] == [200, 200, 404, 404]
    served.command("new-game", game="v65")
    assert served.request("/api/games")[1]["games"][1]["winners"] == ["Odd"]
    assert served.request(f"/api/games/{number}.csv")[1].endswith(b"1,3,5\r\n")
    assert "fault" not in [device["condition"] for device in served.request("/api/health")[1]["devices"].values()]


def test_it_brings_its_own_page_styles_and_help(served, phone, monkeypatch):
    monkeypatch.setitem(GAMES, GAME.name, replace(GAME, card=lambda wording: CardText(("Be patient.",), {})))
    page, own = phone(served, host=True), Path(__file__).parent / "snails"
    page.route("**/snails/**", lambda route: route.fulfill(path=own / route.request.url.partition("/snails/")[2]))
    open_from_menu(page, "New game")
    for label in ("Snails", "Let's play", "Throw a one"):
        page.get_by_role("button", name=label).click()
    expect(page.locator(".snails")).to_have_text("Even 0, Odd 1")
    expect(page.locator(".snails")).to_have_css("color", "rgb(1, 2, 3)")
    assert b"Be patient." in served.as_host("/page/card")[1]


def test_with_no_screens_of_its_own_the_tv_pages_through_its_page(served, phone):
    tv, own = open_tv(phone, served, (1280, 240)), Path(__file__).parent / "snails"
    tv.route("**/games/snails/*", lambda route: route.fulfill(path=own / route.request.url.rpartition("/")[2]))
    served.command("new-game", game="snails")
    tv.locator(".snails").evaluate("(page) => (page.style.height = '1000px')")
    let_pass(tv, 8)
    assert tv.evaluate("scrollY") > 0


def test_shared_code_names_no_games_own_things():
    files = [*(bundled("web").parent / "companion").rglob("*.py"), *(bundled("web") / "static").rglob("*.[jc]s*")]
    # The reader of the betting board is Ready Set Bet's own, and these four carry its places to the game.
    own = {"ready_set_bet", "ready-set-bet", "v65", "cli", "board"}
    own |= {"board_photo.py", "board_photos.py", "photo_drafts.py", "photo_reader.py"}
    shared = [path for path in files if not own & set(path.parts[-4:])]
    # Any game may choose the sounds named "trot" and "bets-closed".
    own_words = re.compile(r'\btrot\b(?!")|red.line|\bbets?\b(?<!set-bet)(?!-closed)', re.IGNORECASE)
    assert len(shared) > 100
    assert [(path.name, found[0]) for path in shared if (found := own_words.search(path.read_text()))] == []
