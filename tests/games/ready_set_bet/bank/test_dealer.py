"""The companion deals the props and exotic finishes."""

import json

import pytest

from companion.errors import Overrulable, Refused
from companion.games.ready_set_bet.race.bets import EXOTICS, PROPS
from tests.support.races import TIED_RACE
from tests.support.table import press_twice

FOUR_WINS = [4] * 6
SEED = 918273645


@pytest.fixture
def table(table):
    table.command("new-game", game="ready-set-bet", players=[{"name": name} for name in ("Ada", "Bo", "Cy")], seed=SEED)
    return table


def cards(table, kind=None):
    return [bet for bet in table.state["sheet"]["cards"] if kind is None or bet in kind]


def next_race(table):
    table.roll(*FOUR_WINS)
    table.next()


def test_each_race_has_five_new_props_and_one_more_exotic_finish_in_the_next_slot(table):
    props, exotics = [], []
    for number in range(1, 5):
        props += cards(table, PROPS)
        assert len(set(props)) == len(props) == 5 * number
        assert cards(table, EXOTICS)[:-1] == exotics
        exotics = cards(table, EXOTICS)
        assert len(set(exotics)) == number
        next_race(table)


def test_neither_the_seed_nor_a_later_races_cards_are_shown(table):
    first = cards(table)
    next_race(table)
    second = set(cards(table)) - set(first)
    table.undo()
    shown = json.dumps(table.state)
    assert str(SEED) not in shown
    assert not second & {bet for set_up in table.state["set_ups"] for bet in set_up["cards"]}


def test_nothing_deals_a_race_anew(table):
    next_race(table)
    dealt = table.state["set_ups"]
    for act in (
        lambda: (table.undo(), table.command("redo")),
        lambda: (table.undo(), table.next()),
        lambda: table.command("insert", race=1, roll=1, total=7),
        lambda: (table.command("dealer", seed=None, race=1), table.command("dealer", seed=1, race=1)),
        lambda: (table.command("use-cards", cards="props", used=False), table.command("use-cards", cards="props")),
        table.restart,
    ):
        act()
        assert table.state["set_ups"] == dealt


def test_a_race_that_redo_returns_to_is_dealt(table):
    table.command("dealer", seed=None, race=2)
    next_race(table)
    table.undo()
    table.command("dealer", seed=1, race=2)
    table.command("redo")
    assert len(cards(table)) == 5 + 2


def test_the_same_game_again_has_other_cards(table):
    first = cards(table)
    for _ in range(4):
        next_race(table)
    press_twice(table, "next")
    assert len(cards(table)) == 6 and cards(table) != first


def test_only_the_dealt_cards_take_tokens_and_nobody_picks_others(table):
    other = next(bet for bet in PROPS if bet not in cards(table))
    table.place("Ada", 2, cards(table)[0])
    with pytest.raises(Refused, match="not on the table"):
        table.place("Ada", 3, other)
    with pytest.raises(Refused, match="The companion deals the cards of race 1"):
        table.command("deal", bet=other)


def test_the_dealer_changes_in_mid_game_and_the_decks_go_on(table):
    own = cards(table)  # those that the companion would deal first
    table.command("new-game", game="ready-set-bet")
    for bet in own:
        table.command("deal", bet=bet)
    next_race(table)
    table.command("dealer", seed=SEED)
    assert [race["companion_deals"] for race in table.state["set_ups"]] == [False, True, True, True]
    assert table.state["set_ups"][0]["cards"] == own
    assert len(cards(table)) == 7 and set(cards(table)) & set(own) == {cards(table, EXOTICS)[0]}
    exotics = cards(table, EXOTICS)
    table.command("dealer", seed=None, race=3)
    next_race(table)
    assert cards(table) == exotics


def test_it_asks_before_its_cards_take_the_place_of_one_with_a_token(table):
    other = next(bet for bet in PROPS if bet not in cards(table))
    table.command("dealer", seed=None)
    table.roll(*TIED_RACE)
    table.place("Ada", 2, other)
    with pytest.raises(Overrulable, match="That makes these tokens void: the 2 of Ada"):
        table.command("dealer", seed=SEED)
    table.command("dealer", seed=SEED, overrule=True)
    assert table.state["sheet"]["outcomes"][other] == "void"
