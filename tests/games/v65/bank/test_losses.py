"""Whatever voids, drops or deletes something in V65 says what, and asks."""

import pytest

from companion.errors import BadInput, Overrulable
from companion.table.seen import TooSoon
from companion.table.table import fresh_id
from tests.support.table import Phone, press_twice
from tests.support.v65 import BOX, quick_race, reach, start


def asked(table, kind, **fields):
    """Nothing changes until it is done anyway. Returns the question."""
    seq = table.state["seq"]
    with pytest.raises(Overrulable) as question:
        table.command(kind, **fields)
    assert table.state["seq"] == seq
    table.command(kind, **fields, overrule=True)
    return str(question.value)


@pytest.fixture
def bidding(table):
    start(table)
    table.command("lot", number=1)
    table.command("bid", number=1, player="Ada", price=3000)
    return table


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("buy", {"number": 1, "player": "Bo", "price": 2000}),
        ("buy", {"number": 1, "player": "Bo", "price": 3000}),
        ("buy", {"number": 1, "player": "Ada", "price": 2000}),
        ("buy", {"number": 1, "player": "Bo", "price": 300}),  # below the card's price too
        ("no-bid", {"number": 1}),
        ("lot", {"number": 2}),
    ],
)
def test_a_standing_bid_is_named_before_it_is_dropped(bidding, kind, fields):
    assert "drops the bid of 3000 that Ada has made for Horse 1" in asked(bidding, kind, **fields)
    assert bidding.state["bank"]["auction"]["bid"] is None


@pytest.mark.parametrize(("name", "price"), [("Ada", 3000), ("Bo", 3100)])
def test_a_sale_at_the_bid_or_above_it_asks_nothing(bidding, name, price):
    bidding.command("buy", number=1, player=name, price=price)
    assert bidding.state["bank"]["purchases"][0]["amount"] == -price


def test_a_sale_and_a_loan_are_named_before_they_are_deleted_but_undo_asks_nothing(bidding):
    bidding.command("hammer", number=1)
    bidding.undo()
    bidding.command("redo")
    assert asked(bidding, "unbuy", number=1) == "This deletes the sale of Horse 1 to Ada, for 3000."
    bidding.command("borrow", player="Bo")
    entry = bidding.snapshot.state.ledger[-1].entry
    assert "deletes a loan of 5000 to Bo" in asked(bidding, "mend", entry=entry, amount=0)


def test_a_horse_is_named_before_it_drops_out_of_a_later_line_up(table):
    start(table)
    reach(table, "payout")
    table.next()
    assert asked(table, "unbuy", number=2, race=1).endswith("This takes Horse 2 out of the line-up.")


@pytest.mark.parametrize(
    ("step", "kind", "first", "second"),
    [
        ("auction", "no-bid", {"number": 1}, {}),
        ("training", "trained", {"number": 1}, {"number": 2}),
        ("line-up", "enter", {"number": 2, "instead": 1}, {"number": 1, "instead": 2}),
        ("line-up", "inside", {"number": 7}, {"number": 1}),
        ("payout", "home", {"horse": "Horse 1", "place": 1}, {"horse": "Horse 3", "place": 1}),
    ],
)
def test_a_second_finger_on_the_same_spot_does_not_reverse_the_first_or_go_one_further(
    table, step, kind, first, second
):
    start(table)
    reach(table, step)
    if step == "auction":
        table.command("lot", number=1)
    Phone(table, "Ada").command(kind, **first)
    table.clock.wait(0.5)
    with pytest.raises(TooSoon):
        Phone(table, "Bo").command(kind, **second or {"number": table.state["bank"]["auction"]["lot"]["number"]})


def test_a_finish_and_later_throws_are_named_before_they_stop_counting(table):
    quick_race(table, 8, ("Ada", "0"), ("Bo", "0"))
    for trot in (3, 3, 3, 3, 3):
        table.command("roll", trot=trot)
    assert asked(table, "length", fields=5) == "Later throws that would no longer count: 1."
    table.command("home", horse="Ada")
    assert asked(table, "adjust", horse="Ada", by=-2) == "This takes back the finish of Ada."


@pytest.mark.parametrize(
    ("kind", "fields"), [("card", {"by": 2}), ("card", {"effect": "miss"}), ("adjust", {"horse": "Ada", "by": -2})]
)
def test_a_trot_card_is_named_before_it_goes_with_its_throw(table, kind, fields):
    quick_race(table, 30, ("Ada", "0"), ("Bo", "0"))
    for _ in range(2):
        table.command("roll", trot=3)
    table.command(kind, roll=1, **fields)
    table.command("card", roll=2, by=0)
    table.command("strike", roll=2)
    assert asked(table, "strike", roll=1) == "The trot card for Ada goes with this throw."
    assert table.race["positions"] == {"Ada": 0, "Bo": 0}


def test_the_race_is_not_paid_without_a_word_while_a_player_has_entered_only_some_chips(table):
    start(table)
    reach(table, "payout")
    table.command("done", player="Bo", done=False)
    table.command("chip", player="Bo", number=1, amount=500)
    assert asked(table, "next") == "Not all chips are in for Bo."
    table.undo()
    table.clock.wait(3)
    assert press_twice(table, "next") == "Not all chips are in for Bo. Press Next again to go on."
    table.undo()
    table.clock.wait(3)
    table.command("done", player="Ada")
    table.command("chip", player="Cy", number=3, amount=500)
    assert asked(table, "next").endswith("Enter the odds, or the amount won. Not all chips are in for Bo, Di.")


def test_a_player_whose_chips_the_host_lays_is_waited_for_only_if_they_have_used_a_phone(table):
    start(table)
    for race, laid in ((1, "Di"), (2, "Cy")):
        reach(table, "payout")
        for name in {"Ada", "Bo", "Cy", "Di"} - {laid}:
            table.command("done", player=name, done=False)
            table.command("done", player=name)
        table.command("chip", player=laid, number=table.state["field"][-1]["number"], amount=500)
        assert table.state["bank"]["awaited"] == ([] if race == 1 else ["Cy"])
        table.command("next", overrule=race == 2)


def test_a_player_for_whom_the_host_has_said_done_is_not_taken_to_have_a_phone(table):
    start(table)
    reach(table, "payout")
    for name in ("Ada", "Bo", "Cy", "Di"):
        table.command("done", player=name)
    table.next()
    reach(table, "payout")
    table.command("done", player="Ada")
    table.command("chip", player="Di", number=table.state["field"][-1]["number"], amount=500)
    assert table.state["bank"]["awaited"] == ["Bo", "Cy"]


def test_players_keep_the_colours_that_they_chose_also_in_the_next_game(table):
    players = {"game": "v65", "players": ["Ada", "Bo", "Cy", "Di"], "box": BOX}
    with pytest.raises(BadInput, match="a colour of their own"):
        table.command("new-game", **players, colours=["red", "red", "green", "black"])
    table.command("new-game", **players, colours=(colours := ["red", "green", "white", "black"]))
    table.restart()
    reach(table, "line-up")
    assert {horse["owner"]: horse["colour"] for horse in table.state["field"]} == dict(
        zip(players["players"], colours, strict=True)
    )
    reach(table, "game-over")
    press_twice(table, "next")
    assert [player["colour"] for player in table.state["bank"]["players"]] == colours


def test_taking_out_a_horse_that_nobody_owns_does_nothing_as_stored_games_expect(table):
    start(table)
    reach(table, "line-up")
    field = table.state["field"]
    table.submit({"id": fresh_id(), "type": "enter", "number": 20, "entered": False})
    assert table.state["field"] == field
