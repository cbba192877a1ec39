"""The lobby, and players who join, change their names or leave while V65 is on."""

import json

import pytest

from companion.errors import NameTaken, NotAllowed, Overrulable, Refused
from companion.table.table import fresh_id
from tests.support.joining import Guest, answer
from tests.support.table import Phone
from tests.support.v65 import BOX, NAMES, Commands, PaperGame, lobby, player, reach, start


def cash(table):
    return {one["name"]: one["cash"] for one in table.state["bank"]["players"]}


def stables(table):
    return {horse["number"]: horse["owner"] for horse in table.state["bank"]["horses"]}


def second_line_up(table):
    """Ada and Di backed the winner of race 1, in a true tote."""
    start(table, true_tote=True)
    reach(table, "payout")
    first, second = table.state["bank"]["entered"][:2]
    for name, horse in (("Ada", first), ("Di", first), ("Bo", second)):
        table.command("stake", player=name, number=horse, amount=1000)
    table.next()


def test_a_game_from_the_lobby_is_the_game_that_names_its_players(table):
    table.command("new-game", game="v65", box=BOX, players=NAMES[:3], seed=7)
    named = table.state["bank"]
    lobby(table, *NAMES[:3], seed=7)
    table.next()
    assert table.state["bank"] == named
    PaperGame(table, Commands(table), NAMES[:3]).play()


def test_the_auction_needs_two_and_the_table_seats_six(table):
    lobby(table, players=["Ada"], lobby=True)
    with pytest.raises(Refused, match="two players or more"):
        table.next()
    with pytest.raises(NameTaken):
        table.seat("ada")
    with pytest.raises(Refused, match="colour is taken"):
        table.command("join", name="Bo", colour="red")
    table.seat(*NAMES[1:])
    with pytest.raises(Refused, match="at most 6 players"):
        table.seat("Gil")
    table.command("remove-player", player="Flo")
    assert cash(table) == dict.fromkeys(NAMES[:5], 35_000)


def test_the_starting_money_follows_the_number_of_players_until_a_horse_is_sold(table):
    start(table, 2)
    lot = table.state["bank"]["auction"]["lot"]
    table.seat("Cy")
    assert cash(table) == dict.fromkeys(NAMES[:3], 50_000) and table.state["bank"]["auction"]["lot"] == lot
    assert [owed["amount"] for owed in table.state["difference"]["money"]] == [-15_000, -15_000, 50_000]
    table.command("buy", number=1, player="Ada", price=1100)
    table.seat("Di")
    assert cash(table) == {"Ada": 48_900, "Bo": 50_000, "Cy": 50_000, "Di": 50_000}


def test_a_newcomer_buys_a_whole_stable_at_the_next_auction(table):
    second_line_up(table)
    table.seat("Gil")
    assert (player(table, "Gil")["cash"], table.state["bank"]["absent"]) == (35_000, [])
    reach(table, "auction")
    assert [bidder["limit"] for bidder in table.state["bank"]["auction"]["bidders"]] == [1, 1, 1, 1, 2]
    for horse in (13, 14):
        table.command("buy", number=horse, player="Gil", price=3000)
    with pytest.raises(Overrulable, match="as many horses"):
        table.command("buy", number=15, player="Gil", price=3000)


def test_a_new_name_changes_nothing_but_the_name(table):
    second_line_up(table)
    table.command("borrow", player="Ada")
    table.command("ticks", player="Ada", ticks=0)
    table.command("mend", entry=next(p.entry for p in table.snapshot.state.ledger if p.kind == "fee"), amount=1)
    reach(table, "payout")
    table.command("stake", player="Ada", number=table.state["bank"]["entered"][0], amount=500)
    table.command("payout", player="Ada", amount=777)
    table.command("done", player="Ada")

    def shown():
        return json.dumps([table.state[part] for part in ("bank", "standings", "results", "difference")])

    before = shown()
    table.command("edit-player", player="Ada", name="Zoe")
    assert shown() == before.replace("Ada", "Zoe")
    assert "Ada" not in repr(table.snapshot.state).replace(repr(table.snapshot.state.founders), "")
    table.command("next", overrule=True)
    table.undo()
    table.restart()
    assert shown() == before.replace("Ada", "Zoe")


def test_undo_and_redo_leave_everybody_in_their_seats(table):
    start(table)
    table.command("buy", number=1, player="Ada", price=1100)
    table.command("buy", number=2, player="Di", price=1200)
    table.command("join", name="Gil", colour="pink")
    for old, new in (("Ada", "x"), ("Bo", "Ada"), ("x", "Bo")):
        table.command("edit-player", player=old, name=new)
    table.command("remove-player", player="Cy", overrule=True)
    table.undo()
    assert list(cash(table).items()) == [("Bo", 33_900), ("Ada", 35_000), ("Di", 35_000), ("Gil", 35_000)]
    table.command("redo")
    assert stables(table) == {1: "Bo", 2: "Di"} and player(table, "Gil")["colour"] == "pink"


def test_a_leaver_is_asked_about_and_changes_nobody_elses_money(table):
    second_line_up(table)
    table.command("borrow", player="Di")
    before = cash(table)
    with pytest.raises(Overrulable, match=r"takes Di out of the game, with \d+\. The bank takes back Horse 7, Horse 8"):
        table.command("remove-player", player="Di")
    table.command("remove-player", player="Di", overrule=True)
    assert cash(table) == {name: before[name] for name in NAMES[:3]}
    assert "Di" not in {*stables(table).values(), *(runner["owner"] for runner in table.state["field"])}
    reach(table, "auction")
    assert {7, 8} <= {offer["number"] for offer in table.state["bank"]["offered"]}
    table.seat("Di")
    assert (player(table, "Di")["cash"], player(table, "Di")["debt"]) == (before["Di"] - 5000, 0)


@pytest.mark.parametrize("stage", ["training", "line-up", "race", "payout", "sell-back", "pools"])
def test_the_game_goes_on_to_its_end_whenever_somebody_leaves(table, stage):
    start(table)
    reach(table, stage)
    if stage == "training":
        table.command("starter", player="Ada")
    table.command("remove-player", player="Ada", overrule=True)
    if stage == "training":
        assert table.state["bank"]["training"]["turn"] == 3
    reach(table, "game-over")
    assert {standing["name"] for standing in table.state["standings"]} == {"Bo", "Cy", "Di"}
    while table.state["can_undo"]:
        table.undo()
    assert cash(table) == dict.fromkeys(["Bo", "Cy", "Di"], 50_000)


def test_a_join_does_not_hold_up_the_hosts_tap(table):
    lobby(table, "Ada", "Bo")
    begin = Phone(table, "host").tap("next")
    table.seat("Cy")
    begin()
    assert table.state["step"] == "auction"


def test_a_phone_renames_its_own_player_and_takes_nobodys_colour(table):
    lobby(table, "Ada", "Bo")

    def as_ada(kind, **fields):
        table.submit({"id": fresh_id(), "type": kind, **fields}, seat="Ada")

    as_ada("edit-player", player="Ada", colour="green")
    for kind, fields in (("edit-player", {"player": "Ada", "colour": "blue"}), ("remove-player", {"player": "Ada"})):
        with pytest.raises(NotAllowed):
            as_ada(kind, **fields)
    assert player(table, "Ada")["colour"] == "green"


def test_a_guest_joins_keeps_the_phone_through_a_rename_and_later_must_be_let_in(served):
    lobby(served, *NAMES[1:4])
    guest = Guest(served).join("Adda", "white")
    served.next()
    served.command("edit-player", player="Adda", name="Ada")
    guest.command("bid", number=served.state["bank"]["auction"]["lot"]["number"], player="Ada")
    served.undo()
    reach(served, "race")
    late = Guest(served).join("Gil", "black")
    assert "Gil" not in cash(served)
    answer(served, late)
    assert (late.seat, cash(served)["Gil"]) == ("Gil", 35_000)
