"""An auction and a training that the players' phones run by themselves."""

import pytest

from companion.errors import NotAllowed, Refused
from tests.support.v65 import CARDS, NAMES, PlayersPhone, start


def auction(table):
    return table.state["bank"]["auction"]


def act(table, name, kind, **fields):
    PlayersPhone(table, name).command(kind, number=auction(table)["lot"]["number"], player=name, **fields)


def test_the_last_pass_sells_the_lot_and_who_has_passed_may_bid_again(table):
    start(table, 3)
    lot = auction(table)["lot"]
    act(table, "Cy", "pass")
    act(table, "Ada", "bid")
    with pytest.raises(Refused, match="Ada has bid"):
        act(table, "Ada", "pass")
    act(table, "Cy", "bid")
    act(table, "Ada", "pass")
    assert [bidder["passed"] for bidder in auction(table)["bidders"]] == [True, False, False]
    act(table, "Bo", "pass")
    [sale] = table.state["bank"]["purchases"]
    assert (sale["player"], sale["horse"], sale["amount"]) == ("Cy", lot["number"], -lot["price"] - 100)
    assert not any(bidder["passed"] for bidder in auction(table)["bidders"])
    assert table.state["undo"] == "the pass of Bo"


def test_a_lot_that_all_pass_goes_under_the_pile_and_a_late_pass_spares_the_next(table):
    start(table, 2)
    lot, late = auction(table)["lot"]["number"], PlayersPhone(table, "Bo", "Bo's, from before")
    for name in NAMES[:2]:
        act(table, name, "pass")
    with pytest.raises(Refused):
        late.command("pass", number=lot, player="Bo")
    assert auction(table)["lot"]["number"] != lot and not table.state["bank"]["purchases"]


def test_the_host_taps_twice_for_an_auction_and_a_training_of_six(table):
    start(table, 6)
    while lot := auction(table)["lot"]:
        buyer, *others = [bidder["name"] for bidder in auction(table)["bidders"] if bidder["may_buy"]]
        if others:
            with pytest.raises(NotAllowed):
                act(table, buyer, "buy", price=lot["price"])
        act(table, buyer, *(["bid"] if others else ["buy"]), price=lot["price"])
        for name in others:
            act(table, name, "pass")
    assert sum(sale["amount"] for sale in table.state["bank"]["purchases"]) == -sum(
        CARDS[horse]["price"] for horse in range(1, 13)
    )
    table.next()
    PlayersPhone(table, "Cy").command("starter", player="Cy")
    with pytest.raises(NotAllowed):
        PlayersPhone(table, "Bo").command("starter", player="Bo")
    owners = {horse["number"]: horse["owner"] for horse in table.state["bank"]["horses"]}
    while horse := table.state["bank"]["training"]["turn"]:
        table.clock.wait(5)
        PlayersPhone(table, owners[horse]).command("trained", number=horse, finished=True)
    table.next()
    assert table.state["step"] == "line-up"
