"""Key A between the races, and what Undo says, for a table with no phone."""

import pytest

from companion.caller.common_calls import call
from companion.caller.wording import wording_for
from companion.display.screens import PAGE, UNDO_SHOWN
from companion.games.screens import ACROSS, ROWS
from companion.games.speech import Wording
from companion.languages import languages
from tests.support.fingers import Fingers
from tests.support.listener import Listener
from tests.support.races import TIED_RACE
from tests.support.table import Phone
from tests.support.v65 import quick_race, reach, start
from tools.rehearsal import Rehearsal

BOARD = (
    "Win: Lucky Seven. Place: Lucky Seven, Crazy Eight and Cloud Nine. Show: Lucky Seven, Crazy Eight and Cloud Nine."
)


@pytest.fixture
def ear(table, programs):
    return Listener(table)


def test_one_key_says_what_pays_of_the_cards_in_play_and_says_it_again(table, ear):
    table.command("new-game", game="ready-set-bet", rules={"tied_prop": "void"})
    table.command("set", names={"7": {"name": "Comet"}})
    for bet in ("prop:9>8", "prop:7>2/3,4,10,11/12", "prop:4>5", "exotic:blow-out"):
        table.command("deal", bet=bet)
    table.roll(*TIED_RACE)
    seq = table.seen
    ear.press("a", "a")
    cards = "Lucky Seven against the blue horses pays. No exotic finish pays. Cloud Nine against Crazy Eight is void."
    assert (ear.said, table.seen) == ([f"{BOARD} {cards}"] * 2, seq)


def test_with_unknown_cards_the_order_stands_for_the_28_props(table, ear):
    table.roll(*TIED_RACE)
    exotics = "These pay if they are on the table: By a Nose, Late Start and Photo Finish."
    said = ear.press("a")
    assert said.startswith(
        f"{BOARD} {exotics} For the props, the order was: Lucky Seven. Crazy Eight and Cloud Nine, level. Tiny Trio."
    )
    assert "against" not in said
    for kind in ("props", "exotics"):
        table.command("use-cards", cards=kind, used=False)
    assert ear.press("a") == BOARD


def test_the_display_turns_to_what_pays_and_stays_there_until_play_goes_on(table, clock):
    fingers = Fingers(table)
    fingers.press(*TIED_RACE, "a")
    headings = [(fingers.screen.heading, clock.wait(PAGE))[0] for _ in range(5)]
    assert headings == ["These pay", "Exotics that pay", "Props that pay", "Props that pay", "These pay"]
    fingers.press("a")
    assert fingers.screen.heading == "These pay"
    table.next()
    assert fingers.screen.heading == "Race 2 of 4"


def test_the_menu_lets_the_companion_deal_and_the_same_key_tells_the_cards(table, ear):
    ear.press("c")
    ear.choose("New game", "Ready Set Bet", "The companion deals")
    assert (len(table.state["sheet"]["cards"]), table.state["rules"]["paper_money"]) == (6, True)
    assert ear.press("a").count(" times, or minus ") == 6


def test_the_companions_cards_go_by_their_slots_and_with_their_prices(table, ear):
    table.command("new-game", game="ready-set-bet", seed=3)
    said = ear.press("a")
    assert said.startswith("Prop 1: Fab Four against Crazy Eight. 3 times, or minus 2. Prop 2: ")
    assert said.endswith("Exotic finish 1: Late Start. At least two on 3 or less. 4 times, or minus 1.")
    table.roll(*TIED_RACE)
    lost = "Prop 1 costs 2. Prop 2 costs 1. Prop 3 costs 5. Prop 4 costs 3."
    assert ear.press("a") == f"{BOARD} {lost} Prop 5 pays 2 times. Exotic finish 1 pays 4 times."
    props = table.snapshot.briefing(Wording()).screens[1]
    assert [(lane.label, lane.figure) for lane in props.lanes[3:]] == [("4) 2/3>8", "-3"), ("5) 7>5+9", "2x")]


@pytest.mark.parametrize("language", languages())
def test_no_dealt_card_is_cut_short_on_the_display(table, language):
    table.command("set", language=language)
    for seed in range(12):
        table.command("new-game", game="ready-set-bet", seed=seed)
        props, exotic = table.snapshot.briefing(wording_for(table.snapshot.preferences)).screens
        lines = [f"{lane.label} {lane.figure}" for lane in props.lanes]
        lines += [f"{exotic.heading} 2/2", *(text for text, _ in exotic.rows)]
        assert (len(props.lanes), max(map(len, lines)) <= ACROSS, len(exotic.rows) <= ROWS) == (5, True, True), lines


def test_after_the_finish_a_asks_what_pays_and_adds_no_roll(table, clock):
    fingers = Fingers(table)
    fingers.press(4, 4, 4, 4, after=2)
    Phone(table, "Ada").roll(4)
    fingers.press(4)
    assert table.state["merged"]
    fingers.press(4, after=2)
    fingers.press("a")
    assert (table.totals, fingers.screen.heading) == ([4] * 6, "These pay")


@pytest.mark.parametrize(("source", "hints"), [("numpad", ["0"]), ("box", ["A"]), ("page", [])])
def test_the_caller_mentions_the_key_once_and_only_to_a_table_that_uses_keys(table, source, hints):
    heard = []
    for _race in range(2):
        for roll in range(6):
            table.clock.wait(2)
            table.press("4", f"{table.race['number']} {roll}", source)
        heard += call(table.snapshot, table.snapshot.recent[-1].moments[-1], Wording()).full
        table.next()
    told = [phrase.shown for phrase in heard if "Press" in phrase.shown]
    assert told == [f"Press {key} to hear what pays." for key in hints]


def test_the_result_that_the_key_cuts_short_is_not_read_again():
    stage = Rehearsal()
    stage.roll([4] * 6, 3)
    assert not stage.said[-1].whole
    stage.say("Win: Fab Four.")
    stage.wait(30)
    assert [said.whole for said in stage.said if said.line.shown.startswith(("Fab Four wins!", "Win:"))] == [
        False,
        True,
    ]


def test_in_v65_it_says_who_won_and_which_forms_change(table, ear):
    horses = [{"name": name, "form": "0"} for name in ("Ada", "Bo")]
    table.command("new-game", game="v65", quick={"length": 20, "horses": horses, "series": True})
    table.next()
    table.command("home", horse="Bo")
    forms = "Bo goes up to form 2 plus! Ada drops to form 5 minus."
    assert ear.press("a") == f"Bo wins! Ada takes second. Bets on Bo pay. {forms}"


def test_in_v65_with_the_bank_it_gives_each_sum_that_is_known(table, ear):
    start(table)
    reach(table, "payout")
    bank = table.state["bank"]
    backer = bank["players"][0]["name"]
    table.command("stake", player=backer, number=table.snapshot.state.round.winner, amount=500)
    assert f"Not known yet: {backer}." in ear.press("a")
    table.command("odds", times=3)
    said, dues = ear.press("a"), {one["name"]: one["due"] for one in table.state["bank"]["players"]}
    assert dues[backer] >= 1000 and all(f"{name} gets {due}." in said for name, due in dues.items() if due > 0)
    fingers = Fingers(table)
    fingers.press("a")
    table.clock.wait(PAGE)
    assert fingers.screen.rows == tuple((name, f"{due:+}" if due else "0") for name, due in dues.items())[:ROWS]


def test_the_display_says_which_roll_went_or_came_back_and_where_its_figure_goes(table, clock):
    fingers = Fingers(table)
    fingers.press(5, 5, "undo")
    assert fingers.screen.text == "The five is taken back. High Five goes back to space 1."
    fingers.press("c")
    fingers.choose("Redo")
    assert (fingers.screen.text, table.totals) == ("The five counts again. High Five goes on to space 4.", [5, 5])
    clock.wait(UNDO_SHOWN)
    assert fingers.screen.big == "5"
    quick_race(table, 60, ("Ada", "3+"), ("Bo", "5+"))
    fingers.press("next", 3, "undo")
    assert fingers.screen.text == "The three is taken back. Red goes back 4 fields."


@pytest.mark.parametrize("commentary", ["full", "numbers"])
def test_the_caller_says_so_too_however_fast_the_table_throws(commentary):
    stage = Rehearsal()
    stage.command("set", commentary=commentary)
    stage.roll([7, 6, 7, 8, 7], 1)
    stage.command("undo")
    stage.wait(5)
    stage.command("redo")
    stage.wait(5)
    assert [said.line.shown for said in stage.said if said.whole and said.line.cue][-2:] == [
        "The seven is taken back. Lucky Seven goes back to space 2.",
        "The seven counts again. Lucky Seven goes on to space 3.",
    ]
