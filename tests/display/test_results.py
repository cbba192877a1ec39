"""What the display tells a table that has no phone: what pays, the standings, and all of V65's lanes."""

from dataclasses import replace

import pytest

from companion.display.picture import picture
from companion.display.screens import PAGE, STILL, TURN, game_pages
from companion.errors import Message
from companion.games.screens import ACROSS, GameScreen
from companion.health import Health
from companion.languages import languages
from tests.support.fingers import Fingers
from tests.support.races import TIED_RACE, fair_race
from tests.support.v65 import quick_race

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal")


def watched(table, seconds, every=PAGE):
    """Each different screen of the game, as its heading and lines."""
    fingers, seen = Fingers(table), []
    for _ in range(int(seconds / every)):
        if isinstance(screen := fingers.screen, GameScreen):
            seen.append((screen.heading, *(f"{text} {figure}".strip() for text, figure in screen.rows)))
        table.clock.wait(every)
    return list(dict.fromkeys(seen))


def test_after_a_race_it_pages_through_what_pays_and_the_standings(table):
    table.seat("Ada", "Bo")
    table.place("Bo", 5, "win:7", 2)
    table.roll(*TIED_RACE)
    assert watched(table, 60)[-1] == ("Tokens missing", "1. Bo 15", "2. Ada 0")
    for name in table.money:
        table.command("done", player=name)
    table.undo()
    table.roll(TIED_RACE[-1])
    pages = watched(table, 60)
    assert pages == [
        ("Race 1 of 4", "1. #7 15", "2. #8 14", "2. #9 14", "4. #2/3 5"),
        ("These pay", "Win: 7", "Place: 7 8 9", "Show: 7 8 9"),
        ("Exotics that pay", "By a Nose", "Late Start", "Photo Finish"),
        ("Props that pay", "2/3 > 5, 6", "5 > 6", "7 > 5+9, Blue", "8 > Blue"),
        ("Props that pay", "9 > 6", "11/12 > 6"),
        ("Standings", "1. Bo 15", "2. Ada 0"),
    ]
    table.clock.wait(STILL)
    assert sorted(watched(table, 7 * TURN, TURN)) == sorted(pages), "a slow table still sees every page"
    table.next()
    assert watched(table, 10) == [("Race 2 of 4", "The horses are at the gate"), pages[-1]]


def test_of_cards_that_were_picked_only_those_are_listed(table):
    table.command("new-game", game="ready-set-bet", rules={"tied_prop": "void"})
    for bet in ("prop:9>8", "prop:5>6", "prop:4>5", "exotic:blow-out"):
        table.command("deal", bet=bet)
    table.roll(*TIED_RACE)
    assert watched(table, 60)[2:] == [
        ("Exotics that pay", "None."),
        ("Props that pay", "5 > 6"),
        ("These are void", "9 > 8"),
    ]


def test_the_menu_leafs_through_every_players_standing(table):
    table.seat(*NAMES)
    table.roll(*TIED_RACE)
    fingers = Fingers(table)
    fingers.press("c")
    fingers.choose("Standings")
    rows = fingers.screen.rows
    fingers.press("b")
    assert [text for text, _ in rows + fingers.screen.rows] == [f"1. {name}" for name in NAMES]
    fingers.press("c", "c")
    fingers.choose("Light colours", "For colour blindness")
    assert table.state["preferences"]["palette"] == "colour-blind"


@pytest.mark.parametrize("language", languages())
def test_nothing_about_a_payout_is_cut_short(table, language):
    table.command("set", language=language)
    for seed in range(4):
        table.roll(*fair_race(seed))
        for page in game_pages(table.snapshot):
            lines = [f"{page.heading} {page.page}", page.foot, *(text for text, _ in page.rows)]
            assert max(map(len, lines)) <= ACROSS, lines
        table.next()
    assert len(game_pages(table.snapshot)[0].rows) == 4, "with no players, the four winners"


def test_all_six_v65_lanes_are_drawn_from_the_line_up_to_the_result(table):
    fingers = Fingers(table)

    def lanes():
        screen = fingers.screen
        for lane in range(6):
            other = (*screen.lanes[:lane], replace(screen.lanes[lane], figure="?"), *screen.lanes[lane + 1 :])
            assert picture(replace(screen, lanes=other)).tobytes() != picture(screen).tobytes()
        return [f"{lane.label.strip()} {lane.moved}{'*' * lane.to_throw}{lane.figure}".strip() for lane in screen.lanes]

    quick_race(table, 60, *[(name, "0") for name in NAMES[:6]])
    assert lanes()[4:] == ["5 White Ed 0", "6 Black Fay 0"]
    for trot in (2, 3, 4, 5, 3):
        table.command("roll", trot=trot, plain=3)
    table.command("home", horse="Bo")
    table.command("disqualify", horse="Cy")
    assert lanes() == ["1 Red 2", "2 Blue no. 1", "3 Green out", "4 Yellow 5", "5 White +33", "6 Black *0"]
    fingers.runtime.supervisor.tell("camera", Health("fault", Message("No frames.")))
    feet = {(table.clock.wait(1), fingers.screen.foot)[1] for _ in range(4)}
    assert feet == {"Black to throw.", "Fault: Camera"}
    for horse in ("Fay", "Ed", "Di"):
        table.command("home", horse=horse)
    assert lanes() == ["1. Blue Bo", "2. Black Fay", "3. White Ed", "4. Yellow Di", "5. Red Ada", "Green out"]


@pytest.mark.parametrize(("name", "foot"), [("Comet", "#4 Comet wins!"), ("Møllegårdens Lyn", "#4 wins!")])
def test_a_long_name_does_not_push_out_that_the_horse_has_won(table, name, foot):
    table.command("set", names={"4": {"name": name}})
    table.roll(*[4] * 6)
    assert game_pages(table.snapshot)[0].foot == foot
