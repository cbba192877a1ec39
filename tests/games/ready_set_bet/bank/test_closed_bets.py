"""A player's own phone is stopped from the close of the betting to the finish. The VIP card here is made up."""

import pytest

from companion.errors import Refused
from tests.support.races import CLOSING_ROLL, TIED_RACE
from tests.support.table import Phone

HUNCH = {"id": "b", "name": "Hunch", "kind": "side-bet", "best": 1, "worst": 1, "gain": 6}
CLOSED = "No more bets! The board opens again at the finish."


class AdasPhone(Phone):
    def send(self, command):
        return self.table.submit(self.envelope | command, seat="Ada")


@pytest.fixture
def ada(table):
    """One roll before bets close, with a token down."""
    table.seat("Ada", "Bo", "Cy")
    table.command("vip-cards", cards=[HUNCH])
    table.command("hold", player="Ada", card="b")
    table.roll(*TIED_RACE[: CLOSING_ROLL - 1])
    phone = AdasPhone(table, "Ada's")
    phone.place("Ada", 2, "win:7")
    return phone.look()


def close_the_bets(table):
    table.clock.wait(1)
    table.roll(TIED_RACE[CLOSING_ROLL - 1])
    table.clock.wait(1)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("place", {"bet": "win:8", "value": 3}), ("lift", {"bet": "win:7"}), ("side-bet", {"card": "b", "horse": "7"})],
)
def test_she_waits_for_the_finish_even_if_her_screen_lags(table, ada, kind, fields):
    close_the_bets(table)
    with pytest.raises(Refused, match=CLOSED):
        ada.command(kind, player="Ada", **fields)
    table.roll(*TIED_RACE[CLOSING_ROLL:])
    before = table.state["sheet"]
    ada.look().command(kind, player="Ada", **fields)
    assert table.state["sheet"] != before


def test_a_tap_from_just_before_the_close_counts(table, ada):
    arrive = ada.tap("place", player="Ada", bet="win:8", value=3)
    close_the_bets(table)
    arrive()
    assert len(table.state["sheet"]["tokens"]) == 2


def test_the_board_opens_when_the_closing_roll_is_taken_back(table, ada):
    close_the_bets(table)
    table.undo()
    ada.look().place("Ada", 3, "win:8")
    assert len(table.state["sheet"]["tokens"]) == 2


def test_the_host_and_an_earlier_races_tokens_are_not_stopped(table, ada):
    table.roll(*TIED_RACE[CLOSING_ROLL - 1 :])
    table.next()
    table.roll(*TIED_RACE[:CLOSING_ROLL])
    ada.look().place("Ada", 3, "win:8", race=1)
    table.place("Ada", 3, "win:8")
    assert [token["race"] for token in table.state["sheet"]["tokens"]] == [2]
