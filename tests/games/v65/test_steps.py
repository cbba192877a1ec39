"""The auction, the training, the tote, players' own phones, and playing without the bank."""

import pytest

from companion.errors import NotAllowed, Overrulable, Refused
from companion.table.table import fresh_id
from tests.support.table import Phone, press_twice
from tests.support.v65 import BOX, CARDS, NAMES, player, quick_race, reach, start


def auction(table):
    return table.state["bank"]["auction"]


def lot(table):
    return auction(table)["lot"]["number"]


def test_a_tap_is_a_bid_and_a_tap_sells(table):
    start(table)
    horse, price = lot(table), CARDS[lot(table)]["price"]
    with pytest.raises(Refused, match="Nobody has bid"):
        table.command("hammer", number=horse)
    for name, by in (("Ada", 500), ("Bo", 100), ("Ada", 500)):
        table.command("bid", number=horse, player=name, by=by)
    with pytest.raises(Refused, match=f"Ada has bid {price + 600} already"):
        table.command("bid", number=horse, player="Cy", price=price + 600)
    table.restart()
    table.command("hammer", number=horse)
    assert (player(table, "Ada")["cash"], table.latest) == (35_000 - price - 600, ["sold", "lot"])
    assert (auction(table)["bid"], lot(table) != horse) == (None, True)


def test_each_seed_shuffles_the_pile_and_a_horse_without_a_bid_goes_under_it(table):
    piles = []
    for seed in (1, 2):
        table.command("new-game", game="v65", players=NAMES[:4], box=BOX, seed=seed)
        piles.append([])
        for _ in range(13):
            piles[-1].append(lot(table))
            table.command("no-bid", number=lot(table))
        assert (sorted(piles[-1][:12]), piles[-1][12]) == (list(range(1, 13)), piles[-1][0])
    assert piles[0] != piles[1]


def test_the_auction_knows_who_may_buy_and_who_can_pay_and_when_it_is_over(table):
    start(table)
    table.command("pay", player="Bo", amount=-34_500)
    for name in ("Ada", "Ada", "Cy"):
        table.command("buy", number=lot(table), player=name, price=3000)
    standing = [(one["may_buy"], one["can_pay"]) for one in auction(table)["bidders"]]
    assert standing[:3] == [(False, True), (True, False), (True, True)]
    for name, warning in (("Ada", "as many horses"), ("Bo", "needs a loan")):
        with pytest.raises(Overrulable, match=warning):
            table.command("bid", number=lot(table), player=name)
    for name in ("Bo", "Bo", "Cy", "Di", "Di"):
        table.command("buy", number=lot(table), player=name, price=3000, overrule=True)
    assert (auction(table)["lot"], table.latest) == (None, ["sold", "auction-over"])


def test_the_hammer_falls_on_the_bid_that_was_seen(table):
    start(table)
    horse = lot(table)
    table.command("bid", number=horse, player="Ada")
    host = Phone(table, "host")
    table.command("bid", number=horse, player="Bo")
    for kind, fields in (("hammer", {}), ("no-bid", {}), ("bid", {"player": "Cy"})):
        with pytest.raises(Refused, match="changed since you looked"):
            host.command(kind, number=horse, **fields)
    host.command("bid", number=horse, player="Cy", price=5000)
    assert auction(table)["bid"] == {"player": "Cy", "price": 5000}


def test_leaving_the_auction_with_a_bid_standing_warns(table):
    start(table)
    table.command("bid", number=lot(table), player="Ada", price=5000)
    with pytest.raises(Refused, match="Ada has bid 5000, and the horse is not sold yet"):
        table.next()
    table.command("next", overrule=True)
    assert table.state["bank"]["horses"] == []


def test_training_goes_round_the_table_and_through_each_stable_by_number(table):
    start(table)
    reach(table, "training")
    table.command("starter", player="Cy")
    turns = []
    while horse := table.state["bank"]["training"]["turn"]:
        table.command("trained", number=horse, finished=horse != 6 or horse in turns)
        turns.append(horse)
    assert (turns, table.latest) == ([5, 6, 7, 8, 1, 2, 3, 4, 6], ["trained", "training-over"])


def test_training_adds_up_money_and_keeps_form_in_the_cards_range(table):
    start(table)
    reach(table, "training")
    for horse, money, steps in ((1, -500, 1), (2, -1000, -1), (1, 100, 5), (1, 0, -1)):
        table.command("train", number=horse, money=money, steps=steps)
        assert ("form" in table.latest) == (horse == 1)
    forms = [horse["form"] for horse in table.state["bank"]["horses"][:2]]
    assert (player(table, "Ada")["training"], forms) == (-1400, ["2+", "2+"])


def test_a_player_with_no_entry_is_named_and_a_resting_horse_takes_anothers_place(table):
    start(table)
    reach(table, "line-up")
    table.command("enter", number=2, instead=1)
    table.command("enter", number=3, entered=False)
    assert (sorted(table.state["bank"]["entered"]), table.state["bank"]["absent"]) == ([2, 5, 7], ["Bo"])


def test_a_true_tote_shares_all_stakes_in_whole_hundreds_and_holds_for_later_races(table):
    start(table)
    reach(table, "payout")
    for name, horse, amount in (("Ada", 3, 100), ("Bo", 3, 200), ("Cy", 1, 1000), ("Di", 5, 700)):
        table.command("stake", player=name, number=horse, amount=amount)
    table.command("true-tote", on=True)
    tote = table.state["bank"]["tote"]
    assert (tote["odds"], tote["winnings"]) == (6.67, {"Ada": 600, "Bo": 1300, "Cy": 0, "Di": 0})
    table.next()
    reach(table, "payout")
    assert table.state["bank"]["tote"]["true_tote"]


def test_a_players_phone_makes_only_that_players_entries_in_the_present_step(table):
    def own(kind, **fields):
        table.submit({"id": fresh_id(), "type": kind, **fields}, seat="Ada")

    def barred(kind, **fields):
        with pytest.raises(NotAllowed):
            own(kind, **fields)

    start(table)
    own("bid", number=lot(table), player="Ada")
    barred("bid", number=lot(table), player="Bo")
    barred("hammer", number=lot(table))
    barred("borrow", player="Ada")
    table.undo()
    reach(table, "training")
    own("train", number=1, money=-100)
    barred("train", number=3, steps=-1)
    barred("trained", number=1)
    reach(table, "line-up")
    own("enter", number=2, instead=1)
    barred("enter", number=1, instead=3)
    barred("form", number=2, form="4+")
    reach(table, "payout")
    own("chip", player="Ada", number=3, amount=1000)
    with pytest.raises(Refused, match="not have the chips") as refusal:
        own("chip", player="Ada", number=3, amount=5000)
    assert not isinstance(refusal.value, Overrulable)
    barred("chip", player="Ada", number=3, amount=5000, overrule=True)
    barred("odds", times=99)
    reach(table, "sell-back")
    barred("stake", player="Ada", number=3, amount=100, race=1)
    own("sell", number=1)
    barred("sell", number=3)


def test_with_the_companion_as_the_only_purse_a_player_takes_their_own_loan(table):
    start(table, cashless=True)
    table.submit({"id": fresh_id(), "type": "borrow", "player": "Ada"}, seat="Ada")
    assert player(table, "Ada")["cash"] == 40_000


def press(table, *keys):
    for key in keys:
        table.press(str(key), fresh_id())


def lanes(table):
    return [(horse["name"], horse["form"]) for horse in table.state["field"]]


def test_the_keys_change_a_form_and_order_equal_forms_and_the_race_runs_again(table):
    quick_race(table, 5)
    press(table, "a", 10, "a", "a", 9)
    assert lanes(table) == [("Cy", "0"), ("Bo", "0"), ("Ada", "2+")]
    press(table, 5, "next", 5, "next", "next")
    assert (table.race["number"], lanes(table)) == (2, [("Bo", "0"), ("Cy", "0"), ("Ada", "2+")])


def test_six_races_from_the_keys_carry_forms_over_and_end_in_standings(table):
    horses = [{"name": name, "form": "0"} for name in ("Ada", "Bo", "Cy")]
    table.command("new-game", game="v65", quick={"length": 4, "horses": horses, "series": True})
    press(table, 5, "next", 5, "next", "next")
    assert lanes(table) == [("Cy", "5-"), ("Bo", "0"), ("Ada", "2+")]
    for _ in range(5):
        press(table, 5, "next", 5, "next", "next")
    table.restart()
    assert (table.state["step"], table.state["bank"]) == ("game-over", None)
    assert [(one["name"], one["money"]) for one in table.state["standings"]] == [("Ada", 6), ("Bo", 6), ("Cy", 6)]
    table.command("disqualify", horse="Ada", race=1)
    assert [(one["name"], one["money"]) for one in table.state["standings"]] == [("Bo", 7), ("Cy", 7), ("Ada", 4)]
    press_twice(table, "next")
    assert (table.state["mode"], table.race["number"], lanes(table)[0]) == ("series", 1, ("Ada", "0"))


def test_a_new_series_from_the_keys_has_the_length_as_it_was_mended(table):
    horses = [{"name": name, "form": "0"} for name in ("Ada", "Bo")]
    table.command("new-game", game="v65", quick={"length": 40, "horses": horses, "series": True})
    table.command("length", fields=4)
    press(table, *[5, "next", "next"] * 6)
    press_twice(table, "next")
    assert table.race["length"] == 4


def test_fields_from_the_keys_go_with_a_throw_that_was_no_move(table):
    quick_race(table)
    press(table, 4, 12)
    with pytest.raises(Refused, match="Roll 1 was not thrown for Bo"):
        table.command("adjust", horse="Bo", by=1, roll=1)
    assert table.race["positions"]["Ada"] == 7
    table.command("strike", roll=1, overrule=True)
    assert table.race["positions"]["Ada"] == 0
