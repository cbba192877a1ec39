"""Ready Set Bet's bank."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import BadInput, Refused
from companion.games.ready_set_bet.bank.board import SQUARES, Square
from companion.games.ready_set_bet.bank.facts import Adjustment, Bank, Holding, Token
from companion.games.ready_set_bet.bank.settlement import accounts
from companion.games.ready_set_bet.commands import Player
from companion.games.ready_set_bet.race.bets import BETS, winning
from companion.games.ready_set_bet.race.race import run
from companion.lights.arrangement import Arrangement
from tests.support.lights import draw
from tests.support.races import TIED_RACE, fair_race
from tests.support.table import press_twice
from tools.rehearsal import Rehearsal


@pytest.fixture
def three(table):
    table.seat("Ada", "Bo", "Cy")
    return table


def lines(table, player):
    (account,) = (account for account in table.state["sheet"]["accounts"] if account["player"] == player)
    return [(line["kind"], line["amount"]) for line in account["lines"]]


def test_the_board_has_63_squares_4_specials_and_33_cards():
    assert set(SQUARES) == set(BETS)
    assert sum(map(len, SQUARES.values())) == 63 + 4 + 28 + 5
    printed = {"prop:2/3>8": (4, 3), "prop:7>2/3,4,10,11/12": (2, 6), "prop:9>7": (4, 4), "exotic:tight-race": (6, 2)}
    assert {bet: SQUARES[bet] for bet in printed} == {bet: (Square(*pays),) for bet, pays in printed.items()}


def test_a_5_token_on_the_9x_square_collects_45(three):
    three.place("Ada", 5, "win:2/3", 2)
    three.roll(*[3] * 6)
    assert three.money["Ada"] == 45


def test_wins_come_first_and_money_stops_at_zero(three):
    three.roll(*TIED_RACE)
    three.place("Ada", 5, "place:6", 0)
    three.place("Ada", 4, "place:6", 1)
    three.place("Ada", 2, "win:7", 0)
    assert lines(three, "Ada") == [("won", 6), ("lost", -5), ("lost", -4), ("forgiven", 3)]
    assert three.money["Ada"] == 0


@pytest.mark.parametrize(
    ("first", "second", "refusal"),
    [
        (("Ada", 5, "win:7"), ("Bo", 2, "win:7"), "Ada has a token there already"),
        (("Ada", 5, "win:7"), ("Ada", 5, "win:8"), "Ada has no 5 token left"),
        (("Ada", 5, "win:7"), ("Ada", 6, "win:8"), "Ada has no 6 token left"),
        (("Ada", 5, "exotic:blow-out"), ("Ada", 2, "exotic:blow-out"), "Ada has a token there already"),
        (("Ada", 5, "prop:5>6"), ("Bo", 2, "prop:5>6"), "Ada has a token there already"),
    ],
)
def test_the_placing_rules_can_be_overruled(three, first, second, refusal):
    three.place(*first)
    with pytest.raises(Refused, match=refusal):
        three.place(*second)
    three.place(*second, overrule=True)
    assert len(three.state["sheet"]["tokens"]) == 2


def test_with_two_bettors_the_leftmost_squares_are_closed_and_the_house_is_no_bettor(table):
    table.seat("Ada")
    table.command("join", name="House", house=True)
    with pytest.raises(Refused, match="at least two"):
        table.place("Ada", 2, "win:7", 1)
    table.seat("Bo")
    for kind in ("win", "place", "show"):
        with pytest.raises(Refused, match="leftmost"):
            table.place("Ada", 2, f"{kind}:7", 0)
    table.place("Ada", 2, "colour:red")
    table.place("House", 11, "win:7", 1)
    table.roll(*TIED_RACE)
    assert table.money["House"] == 33


def test_seven_bettors_give_up_a_3_an_exotic_takes_three_and_nine_are_too_many(table):
    table.seat(*"ABCDEF")
    assert table.state["sheet"]["racks"][0] == [2, 3, 3, 4, 5]
    table.seat("G", "H")
    assert table.state["sheet"]["racks"][0] == [2, 3, 4, 5]
    assert len({player["colour"] for player in table.state["players"]}) == 8
    for name in "ABC":
        table.place(name, 2, "exotic:late-start")
    with pytest.raises(Refused, match="three places"):
        table.place("D", 2, "exotic:late-start")
    with pytest.raises(Refused, match="8 bettors"):
        table.seat("I")


@pytest.mark.parametrize(
    ("name", "message"),
    [("", "empty"), (" \t\u200b", "empty"), (" ada ", "name Ada is taken"), ("A\u200bda", "taken"), ("x" * 41, "40")],
)
def test_a_name_that_will_not_do(three, name, message):
    with pytest.raises((BadInput, Refused), match=message):
        three.seat(name)


def test_a_renamed_player_keeps_everything_and_one_with_bets_cannot_be_removed(three):
    three.place("Ada", 5, "win:7")
    three.command("hold", player="Ada", card="risky-gambler")
    three.command("adjust", player="Ada", amount=1)
    three.command("edit-player", player="Ada", name="Adèle 🐎", colour="blue")
    three.roll(*TIED_RACE)
    assert three.money["Adèle 🐎"] == 15 + 2 + 1
    assert [player["colour"] for player in three.state["players"]] == ["blue", "red", "green"]
    with pytest.raises(Refused, match="To have them leave"):
        three.command("remove-player", player="Adèle 🐎")
    three.command("remove-player", player="Bo")
    assert "Bo" not in three.money


def test_the_known_vip_cards_count_from_their_race_unless_left_out(three):
    three.roll(*TIED_RACE)
    for card in ("risky-gambler", "snake-eyes"):
        three.command("hold", player="Bo", card=card, race=2)
    assert lines(three, "Bo") == []
    three.next()
    three.roll(*TIED_RACE)
    three.place("Bo", 4, "win:7")
    three.place("Bo", 2, "win:4", 2)
    assert three.state["sheet"]["doubles"] == {"1-1": 1, "6-6": 1}
    assert lines(three, "Bo") == [
        ("won", 12),
        ("risky-gambler", 2),
        ("snake-eyes", 2),
        ("lost", 0),
        ("risky-gambler", -1),
    ]
    three.command("use-cards", cards="vip", used=False, overrule=True)
    assert three.money["Bo"] == 12


@pytest.mark.parametrize(("rule", "money"), [("loses", 9), ("void", 10), ("wins", 20)])
def test_a_tied_prop_is_shown_as_a_tie_and_follows_the_tables_rule(three, rule, money):
    three.command("rules", rules={"tied_prop": rule})
    three.command("adjust", player="Ada", amount=10, note="a start")
    three.place("Ada", 5, "prop:9>8")
    three.roll(*TIED_RACE)
    assert "prop:9>8" in three.state["sheet"]["tied"]
    assert three.money["Ada"] == money


def test_the_table_can_overrule_an_outcome_and_take_that_back(three):
    three.place("Ada", 5, "show:5")
    three.roll(*TIED_RACE)
    three.command("overrule", bet="show:5", outcome="won")
    assert three.money["Ada"] == 10
    three.command("overrule", bet="show:5", outcome=None)
    assert three.money["Ada"] == 0


def test_props_are_dealt_anew_and_exotics_stay(three):
    for bet in ("prop:5>6", "exotic:blow-out"):
        three.command("deal", bet=bet)
    with pytest.raises(Refused, match="not on the table"):
        three.place("Ada", 2, "prop:5>7")
    three.roll(*[4] * 6)
    three.next()
    assert three.state["sheet"]["cards"] == ["exotic:blow-out"]
    three.command("use-cards", cards="exotics", used=False)
    assert three.state["sheet"]["cards"] == []
    with pytest.raises(Refused, match="not on the table"):
        three.place("Ada", 2, "exotic:blow-out")


def test_the_hosts_undo_takes_back_a_roll_and_never_a_token(three):
    three.roll(*[4] * 6)
    three.place("Ada", 5, "win:4", 2)
    three.undo()
    assert (three.race["status"], three.money["Ada"]) == ("running", 0)
    three.roll(4)
    assert three.money["Ada"] == 35


def test_a_roll_of_an_earlier_race_is_corrected_and_later_sums_follow(three):
    three.roll(7, *[4] * 6)
    three.place("Ada", 5, "place:7")
    three.next()
    three.place("Ada", 2, "win:7", 0)
    three.roll(*[4] * 6)
    assert three.money["Ada"] == 10 - 4
    three.command("correct", race=1, roll=1, total=8)
    assert three.money["Ada"] == 0
    with pytest.raises(Refused, match="leave race 1 unfinished"):
        three.command("correct", race=1, roll=2, total=8)


def test_the_ceremony_in_voice_and_lights_and_the_same_players_again():
    stage = Rehearsal()
    stage.command("new-game", game="ready-set-bet", players=[{"name": "Ada"}, {"name": "Bo"}, {"name": "Cy"}])
    for bet in ("exotic:blow-out", "exotic:by-a-nose", "prop:4>5", "prop:5>6"):
        stage.command("deal", bet=bet)
    stage.command("place", player="Bo", value=5, bet="win:4", square=2)
    stage.command("adjust", player="Cy", amount=1)
    for _ in range(4):
        stage.roll([4] * 6, 1)
        stage.wait(30)
        stage.command("next")
        stage.wait(30)
    said = " ".join(said.line.shown for said in stage.said)
    assert "Blue pays. Blow Out pays! Fab Four against High Five pays." in said
    assert "In the lead" not in said  # nobody has finished entering tokens
    assert "This may change. Tokens not entered: Ada, Bo and Cy. In third place" in said
    assert said.endswith("1 dollar: Cy. And tonight's champion, with 35 dollars: Bo!")
    frame = draw(stage.table.snapshot, stage.now, Arrangement())
    assert (
        sum(blue > 5 * green >= red for red, green, blue in zip(frame[::3], frame[1::3], frame[2::3], strict=True))
        > 100
    )
    press_twice(stage.table, "next")
    assert list(stage.table.snapshot.roster.names) == ["Ada", "Bo", "Cy"]


def test_the_caller_attends_only_to_the_cards_on_the_table():
    stage = Rehearsal()
    for bet in ("exotic:tight-race", "prop:5>6"):
        stage.command("deal", bet=bet)
    stage.roll([*[7] * 12, 6, 6, 5, 5], 15)
    colour = " ".join(said.line.shown for said in stage.remarks())
    assert "blow-out" not in colour and "High Five is ahead of Super Six" in colour


NAMES = ["Ada", "Bo", "Cy"]
names, numbers = st.sampled_from(NAMES), st.integers(1, 4)
squares = st.sampled_from([(bet, index) for bet, row in SQUARES.items() for index in range(len(row))])
banks = st.builds(
    Bank,
    players=st.just(tuple(Player(name, "red") for name in NAMES)),
    tokens=st.lists(
        st.builds(
            lambda race, name, at, value: Token(race, name, *at, value, True),
            numbers,
            names,
            squares,
            st.integers(1, 9),
        ),
        min_size=10,
        max_size=60,
    ).map(tuple),
    adjustments=st.lists(st.builds(Adjustment, st.just(1), numbers, names, st.integers(-20, 20), st.just(""))).map(
        tuple
    ),
    holdings=st.lists(st.builds(Holding, numbers, names, st.sampled_from(["risky-gambler", "snake-eyes"]))).map(tuple),
)
evenings = st.integers(0, 50).map(lambda seed: [run(fair_race(seed + number)) for number in range(4)])


@given(banks, evenings)
def test_every_account_adds_up_wins_first_and_never_below_zero(bank, races):
    money = dict.fromkeys(NAMES, 0)
    for book in accounts(bank, races):
        for account in book:
            amounts = [line.amount for line in account.lines if line.kind != "forgiven"]
            assert account.before == money[account.player]
            assert account.after == max(0, account.before + sum(amounts))
            assert account.after == account.before + sum(line.amount for line in account.lines)
            paying = [amount < 0 for amount in amounts if amount]
            assert paying == sorted(paying)
            money[account.player] = account.after


@given(banks, evenings, st.randoms())
def test_nobodys_money_depends_on_the_order_of_taps_or_on_the_others_tokens(bank, races, chance):
    own = [token for token in bank.tokens if token.player == "Ada"]
    chance.shuffle(own)
    alone = Bank(bank.players, tokens=tuple(own), adjustments=bank.adjustments, holdings=bank.holdings)
    assert accounts(alone, races)[-1][0].after == accounts(bank, races)[-1][0].after


@given(evenings, squares, st.integers(1, 9))
def test_a_token_pays_by_its_value_and_loses_regardless_of_it(races, square, value):
    bet, index = square
    bank = Bank((Player("Ada"),), tokens=(Token(1, "Ada", bet, index, value, False),))
    printed, won = SQUARES[bet][index], bet in winning(races[0].positions)
    assert accounts(bank, races)[0][0].lines[0].amount == (value * printed.times if won else -printed.penalty)
