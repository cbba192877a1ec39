"""VIP cards that the owner describes. Every card here is made up."""

from itertools import permutations

import pytest

from companion.errors import BadInput, Overrulable, Refused
from tests.support.races import TIED_RACE

TOKEN = {"id": "t", "name": "One more", "kind": "token", "value": 3, "penalty": 2}
SHARE = {"id": "s", "name": "Move over", "kind": "share"}
SIDE = {"id": "b", "name": "Hunch", "kind": "side-bet", "best": 2, "worst": 3, "gain": 6, "penalty": 1}


@pytest.fixture
def table(table):
    """Ada, Bo and Cy have $20 each. 7 has won, 8 and 9 tie for second, and 2/3 is fourth."""
    table.seat("Ada", "Bo", "Cy")
    for name in table.money:
        table.command("adjust", player=name, amount=20)
    table.roll(*TIED_RACE)
    return table


def give(table, card, player="Ada", **more):
    table.command("vip-cards", cards=[card])
    table.command("hold", player=player, card=card["id"], **more)


def lift_all(table):
    for token in table.state["sheet"]["tokens"]:
        table.command("lift", **{field: token[field] for field in ("player", "bet", "square")})


@pytest.mark.parametrize(
    ("figures", "gain"),
    [
        ({"kind": "total", "totals": [5, 12], "amount": 2}, 3 * 2),
        ({"kind": "total", "totals": [4], "amount": 2}, 0),
        ({"kind": "each-bet", "won": 4, "lost": 1}, 4 + 2 * 1),
        ({"kind": "each-race", "amount": -3}, -3),
        (SIDE | {"horse": "9"}, 6),
        (SIDE | {"horse": "7"}, -1),
        (SIDE | {"horse": "2/3"}, -1),
    ],
)
def test_each_kind_pays_its_holder_alone(table, figures, gain):
    for value, bet in ((2, "win:7"), (3, "win:4"), (3, "win:10")):
        table.place("Ada", value, bet)
    give(table, {"id": "c", "name": "A card"} | figures)
    assert table.money == {"Ada": 20 + 6 - 2 + gain, "Bo": 20, "Cy": 20}


def test_a_side_bet_whose_horse_the_holder_names(table):
    give(table, SIDE)
    for horse, money in (("8", 26), ("5", 19), (None, 20)):
        table.command("side-bet", player="Ada", card="b", horse=horse)
        assert table.money["Ada"] == money
    with pytest.raises(Refused, match="Bo has no such side bet"):
        table.command("side-bet", player="Bo", card="b", horse="8")


@pytest.mark.parametrize("extra", [{"card": "t"}, {"extra": True}])
@pytest.mark.parametrize("turn", [0, 2, 5])
def test_an_extra_token_uses_up_no_ordinary_one(table, extra, turn):
    give(table, TOKEN)
    squares = [("win:7", 0), ("win:7", 1), ("place:7", 0), ("show:7", 0), ("show:8", 0)]
    squares.insert(turn, ("place:8", 0))
    for at, (bet, square) in enumerate(squares):
        value, more = (3, extra) if at == turn else (table.state["sheet"]["racks"][0][0], {})
        table.place("Ada", value, bet, square, **more)
    assert table.money["Ada"] == 20 + 2 * 3 + 3 * 3 + 3 * 2 + 4 + 5 + 3 * 2


def test_a_cards_token_comes_once_costs_its_own_penalty_and_follows_its_card(table):
    give(table, TOKEN)
    for player, value in (("Bo", 3), ("Ada", 99)):
        with pytest.raises(Refused, match="token left"):
            table.place(player, value, "win:4", card="t")
    table.place("Ada", 3, "win:4", card="t")
    assert table.money["Ada"] == 20 - 1 - 2
    with pytest.raises(Refused, match="token left"):
        table.place("Ada", 3, "win:5", card="t")
    table.command("overrule", bet="win:4", outcome="won")
    table.command("vip-cards", cards=[TOKEN | {"value": 7}])
    assert table.money["Ada"] == 20 + 7 * 5
    table.command("hold", player="Ada", card="t", held=False, overrule=True)
    assert table.money["Ada"] == 20


@pytest.mark.parametrize("leave", ["card", "host"])
def test_the_sharer_never_locks_out_the_owner_and_lets_nobody_else_in(table, leave):
    if leave == "card":
        give(table, SHARE)
    for order in permutations([("Ada", 5), ("Bo", 4)]):
        for name, value in order:
            table.place(name, value, "win:7", overrule=(name, leave) == ("Ada", "host"))
        with pytest.raises(Overrulable, match="Bo has a token there"):
            table.place("Cy", 2, "win:7")
        assert table.money == {"Ada": 35, "Bo": 32, "Cy": 20}
        lift_all(table)


def test_a_card_is_ticked_for_the_race_being_settled_and_a_slip_loses_nothing(table):
    table.command("hold", player="Ada", card="snake-eyes")
    assert table.money["Ada"] == 22
    table.next()
    table.roll(*TIED_RACE)
    table.command("hold", player="Ada", card="snake-eyes", held=False, overrule=True)
    assert table.money["Ada"] == 22
    table.command("hold", player="Ada", card="snake-eyes")
    assert table.money["Ada"] == 24


def test_cards_are_remembered_and_a_game_that_holds_one_outlives_its_removal(table):
    wage = {"id": "w", "name": "Wage", "kind": "each-race", "amount": 5}
    give(table, wage)
    table.command("new-game", game="v65")
    table.restart()
    table.command("new-game", game="ready-set-bet")
    assert table.entries(table.state["number"])[0].command["vip_cards"] == table.state["vip_cards"] == [wage]
    table.command("vip-cards", cards=[SHARE])
    table.command("resume", number=1)
    assert (table.state["vip_cards"], table.money["Ada"]) == ([SHARE], 25)


def test_an_edit_in_a_finished_game_that_is_put_back_loses_no_card_of_a_later_one(table):
    table.command("vip-cards", cards=[TOKEN, SIDE])
    for _ in range(3):
        table.next()
        table.roll(*TIED_RACE)
    table.next()
    table.command("new-game", game="ready-set-bet")
    table.command("vip-cards", cards=[TOKEN, SIDE | {"gain": 9}, SHARE])
    table.command("resume", number=1)
    table.command("vip-cards", cards=[TOKEN | {"value": 4}, SIDE])
    table.restart()
    table.command("new-game", game="ready-set-bet")
    assert table.state["vip_cards"] == [TOKEN | {"value": 4}, SIDE | {"gain": 9, "horse": None}, SHARE]


@pytest.mark.parametrize(
    "cards",
    [
        [SHARE, SHARE | {"name": "Another"}],
        [SHARE, TOKEN | {"name": "move OVER"}],
        [SHARE | {"id": "snake-eyes"}],
        [SHARE | {"name": " "}],
        [TOKEN | {"value": 100}],
        [SHARE | {"id": str(number), "name": str(number)} for number in range(65)],
    ],
)
def test_descriptions_that_will_not_do(table, cards):
    with pytest.raises((BadInput, Refused)):
        table.command("vip-cards", cards=cards)
