"""Players take their own VIP cards. Every card here is made up."""

import pytest

from companion.errors import BadInput, NotAllowed, Overrulable, Overtaken, Refused
from companion.table.table import fresh_id
from tests.support.table import Phone

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
FOUR_WINS = [4] * 6
THREE_OVER_THE_LINE = [*[2] * 4, *[10] * 4, *[12] * 4]
TOKEN = {"kind": "token", "value": 7}
HUNCH = {"kind": "side-bet", "best": 1, "worst": 2, "gain": 6}


def wage(amount):
    return {"kind": "each-race", "amount": amount}


class Seat(Phone):
    """A player's own phone."""

    def send(self, command):
        return self.table.submit(self.envelope | command, seat=self.sender)

    def take(self, card, race=2, **more):
        return self.command("take-card", **{"player": self.sender, "race": race, **more}, card=new(card))


def new(card):
    return card and {"id": fresh_id(), **card}


@pytest.fixture
def table(table):
    """Race 1 has just finished."""
    table.seat(*NAMES)
    table.roll(*FOUR_WINS)
    return table


def run_next_race(table):
    table.next()
    table.roll(*FOUR_WINS)


def wages(table):
    return [card["amount"] for card in table.state["vip_cards"]]


def test_six_who_describe_at_the_same_moment_each_get_their_card_and_later_games_know_each_once(table):
    phones = [Seat(table, name) for name in NAMES]
    for phone, amount in zip(phones, (1, 2, 3, 3, 1, 6), strict=True):
        phone.take(wage(amount))
    assert set(table.money.values()) == {0}, "a card drawn after race 1 counts from race 2"
    run_next_race(table)
    table.restart()
    assert table.money == dict(zip(NAMES, (1, 2, 3, 3, 1, 6), strict=True))
    table.command("new-game", game="ready-set-bet")
    assert wages(table) == [1, 2, 3, 6]


def test_a_description_of_a_known_card_is_that_card(table):
    Seat(table, "Ada").take({"kind": "total", "totals": [12, 2], "amount": 1})
    assert ([held["card"] for held in table.state["vip"]], table.state["vip_cards"]) == (["snake-eyes"], [])


def test_a_second_pick_replaces_the_first_and_a_slip_leaves_the_deck_unless_another_holds_it(table):
    table.command("vip-cards", cards=[new(wage(9))])
    ada = Seat(table, "Ada")
    for amount in (9, 1, 2):
        ada.look().take(wage(amount))
    Seat(table, "Bo").take(wage(2))
    ada.look().take(wage(3))
    assert (wages(table), len(table.state["vip"])) == ([9, 2, 3], 2)
    ada.look().take(None)
    assert [held["player"] for held in table.state["vip"]] == ["Bo"]
    table.command("new-game", game="ready-set-bet")
    assert wages(table) == [9, 2]


def test_a_phone_takes_only_its_own_card_and_only_for_a_race_that_has_been_drawn_for(table):
    table.command("join", name="Gil", race=2)
    ada = Seat(table, "Ada")
    for more in ({"player": "Bo"}, {"race": 1}, {"race": 3}, {"backdate": True}):
        with pytest.raises(NotAllowed):
            ada.take(wage(1), **more)
    with pytest.raises(NotAllowed):
        Seat(table, "Gil").take(wage(1))
    table.command("paper-money", on=True)
    assert table.state["open_draws"] == [[]] * 7
    table.command("paper-money", on=False, overrule=True)
    table.command("use-cards", cards="vip", used=False, race=2)
    assert table.state["open_draws"] == [[]] * 7
    with pytest.raises(Refused, match="without VIP cards"):
        table.command("take-card", player="Ada", race=2, card=new(wage(1)))


def test_a_pick_never_changes_a_card_that_is_in_the_deck(table):
    Seat(table, "Ada").take(wage(1) | {"id": "w"})
    with pytest.raises(Refused):
        Seat(table, "Bo").take(wage(50) | {"id": "w"})
    Seat(table, "Bo").take(wage(1) | {"id": "w", "name": "Mine"})
    assert table.state["vip_cards"] == [wage(1) | {"id": "w", "name": ""}]


def test_a_card_that_the_host_has_just_corrected_is_not_taken_as_it_was(table):
    table.command("vip-cards", cards=[wage(1) | {"id": "w"}])
    ada = Seat(table, "Ada")
    table.command("vip-cards", cards=[wage(2) | {"id": "w"}])
    with pytest.raises(Overtaken):
        ada.take(wage(1) | {"id": "w"})


def test_a_pick_counts_from_its_race_until_bets_close_and_is_then_settled(table):
    ada = Seat(table, "Ada")
    table.next()
    table.roll(*THREE_OVER_THE_LINE[:-1])
    ada.take(wage(-1))
    table.roll(THREE_OVER_THE_LINE[-1])
    for card in (wage(50), None):
        with pytest.raises(NotAllowed):
            ada.look().take(card)
    table.roll(*FOUR_WINS)
    assert [line["amount"] for line in table.state["sheet"]["accounts"][0]["lines"]] == [-1, 1]


@pytest.mark.parametrize("finished", [False, True])
def test_a_card_entered_after_bets_closed_counts_in_that_race_only_by_the_hosts_word(table, finished):
    table.next()
    table.roll(*THREE_OVER_THE_LINE, *FOUR_WINS[: 6 * finished])
    for amount in (4, 5):
        Seat(table, "Ada").take(wage(amount))
    table.roll(*FOUR_WINS[6 * finished :])
    assert table.money["Ada"] == 0
    run_next_race(table)
    assert table.money["Ada"] == 5
    table.clock.wait(60)
    table.command("take-card", player="Ada", race=2, card=table.state["vip_cards"][0], backdate=True)
    assert (table.money["Ada"], wages(table)) == (10, [5])


def test_the_host_is_asked_before_a_change_drops_money(table):
    Seat(table, "Ada").take(wage(5))
    run_next_race(table)
    with pytest.raises(Overrulable, match=r"Ada, \+\$5 each race, \+5\."):
        table.command("take-card", player="Ada", race=2, card=None)


def test_a_card_that_does_two_things_is_one_pick(table):
    ada = Seat(table, "Ada")
    ada.take({"id": "c", "kind": "two", "parts": [HUNCH, TOKEN]})
    Seat(table, "Bo").take({"kind": "two", "parts": [TOKEN, HUNCH]})
    run_next_race(table)
    sheet = ada.look().state["sheet"]
    ada.command("side-bet", player="Ada", card=sheet["side_bets"][0]["card"], horse="4")
    ada.place("Ada", 7, "win:4", 2, card=sheet["extras"][0][0]["id"])
    assert (table.money["Ada"], len(table.state["vip_cards"])) == (6 + 7 * 7, 1)
    table.command("vip-cards", cards=[{"id": "c", "kind": "two", "parts": [HUNCH, TOKEN | {"value": 2}]}])
    assert table.money["Ada"] == 6 + 2 * 7
    notes = [row[7] for row in table.history.rows(1) if row[1] in ("won", "vip")]
    assert notes == ["Extra token 2", "+$6 if your pick comes no. 1\N{EN DASH}2"]


def test_the_same_card_drawn_twice_counts_twice(table):
    for race in (2, 3):
        Seat(table, "Ada").take(wage(5), race)
        run_next_race(table)
    assert table.money["Ada"] == 5 + 2 * 5


def test_cards_that_fit_no_kind_pay_nothing_and_are_told_apart_by_name(table):
    for player, name in (("Ada", "Swap"), ("Bo", "swap"), ("Cy", "Peek")):
        Seat(table, player).take({"kind": "other", "name": name})
    run_next_race(table)
    assert ([card["name"] for card in table.state["vip_cards"]], set(table.money.values())) == (["Swap", "Peek"], {0})


def test_a_full_deck_says_so_and_still_gives_its_cards(table):
    table.command("vip-cards", cards=[new(wage(amount)) for amount in range(64)])
    with pytest.raises(Refused, match="at most 64"):
        Seat(table, "Ada").take(wage(64))
    Seat(table, "Ada").take(wage(63))


def test_a_new_card_needs_an_id(table):
    with pytest.raises(BadInput, match="id: This is missing"):
        Seat(table, "Ada").take(wage(1) | {"id": ""})


def test_a_card_taken_in_a_finished_game_that_is_put_back_joins_those_of_a_later_one(table):
    for _ in range(3):
        run_next_race(table)
    table.next()
    table.command("new-game", game="ready-set-bet")
    table.command("vip-cards", cards=[new(wage(1))])
    table.command("resume", number=1)
    table.command("take-card", player="Ada", race=4, card=new(wage(2)), backdate=True)
    table.command("new-game", game="ready-set-bet")
    assert wages(table) == [1, 2]
