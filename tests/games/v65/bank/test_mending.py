"""The banker mends one fact, and is told what follows from it."""

import pytest

from companion.errors import Overrulable, Refused
from tests.support.table import Phone
from tests.support.v65 import BOX, CARDS, player, quick_race, reach, start


def entry(table, kind, name):
    return next(p.entry for p in table.snapshot.state.ledger if (p.kind, p.player) == (kind, name))


def owed(table):
    return {row["player"]: row["amount"] for row in (table.state["difference"] or {"money": []})["money"]}


def backed(table, amount=700):
    """Race 1 is paid, and Cy backed its winner, horse 3, at 3.5."""
    start(table)
    reach(table, "payout")
    table.command("stake", player="Cy", number=3, amount=amount)
    table.command("odds", times=3.5)
    table.next()


@pytest.mark.parametrize(("amount", "more", "ticks"), [(-1000, 750, 1), (1000, 750, 1), (0, -1750, 0)])
def test_winnings_and_the_tick_follow_a_mended_stake(table, amount, more, ticks):
    backed(table)
    cash = player(table, "Cy")["cash"]
    table.command("mend", entry=entry(table, "stake", "Cy"), amount=amount, overrule=True)
    table.command("odds", times=3.5, race=1)
    table.restart()
    assert (player(table, "Cy")["cash"] - cash, player(table, "Cy")["ticks"], owed(table)) == (
        more,
        ticks,
        {"Cy": more},
    )
    table.command("squared")
    assert table.state["difference"] is None


def test_ticks_mended_at_the_end_share_the_pools_again(table):
    start(table)
    reach(table, "game-over")
    for name in ("Ada", "Bo"):
        table.command("ticks", player=name, ticks=6)
    assert owed(table) == {"Ada": 15_000, "Bo": 15_000}


def test_a_paid_order_is_mended_while_the_next_race_goes_on(table):
    backed(table)
    table.command("stake", player="Di", number=1, amount=200, race=1, keep_odds=True)
    table.command("squared")
    table.command("roll", trot=4)
    race = table.race
    table.command("home", horse="Horse 1", place=1, race=1)
    assert (owed(table), table.race) == ({"Ada": 1001, "Bo": -1001, "Cy": -2450, "Di": None}, race)
    assert [(horse["name"], horse["form"]) for horse in table.state["difference"]["forms"]] == [
        ("Horse 1", "2+"),
        ("Horse 3", "5-"),
    ]
    assert table.state["bank"]["unread"] == [1], "the odds were read for another winner"
    table.command("odds", times=5, race=1)
    assert (owed(table)["Di"], table.state["undo"]) == (1000, "the correction to race 1")


@pytest.mark.parametrize(
    ("kind", "fields", "sentence"),
    [
        ("unbuy", {"number": 3, "race": 1}, "Horse 3 would have no owner in race 1"),
        ("buy", {"number": 3, "player": "Ada", "price": 100, "race": 1}, "two owners"),
        ("substitute", {"number": 3, "other": 12, "race": 1}, "Horse 12 would have no owner"),
        ("substitute", {"number": 3, "other": 1, "race": 1}, "in this race already"),
        ("sell", {"number": 3, "race": 1}, "another step"),
        ("stake", {"player": "Cy", "number": 3, "amount": 100, "race": 3}, "no race 3"),
        ("stake", {"player": "Cy", "number": 4, "amount": 100, "race": 2}, "another step"),
        ("reinstate", {"horse": "Horse 3", "race": 1}, "not disqualified"),
    ],
)
def test_a_mend_that_cannot_be_true_is_refused(table, kind, fields, sentence):
    backed(table)
    with pytest.raises(Refused, match=sentence):
        table.command(kind, **fields)


def test_two_hosts_mend_the_same_fact_once_and_play_is_no_reason_to_refuse(table):
    backed(table)
    ada, bo = Phone(table, "Ada"), Phone(table, "Bo")
    table.command("roll", trot=4)
    ada.command("stake", player="Cy", number=3, amount=500, race=1, overrule=True)
    ada.command("buyer", number=1, player="Cy", race=1)
    ada.command("home", horse="Horse 1", place=1, race=1)
    for kind, fields in [
        ("stake", {"player": "Cy", "number": 3, "amount": 100, "race": 1}),
        ("buyer", {"number": 1, "player": "Di", "race": 1}),
        ("home", {"horse": "Horse 7", "place": 2, "race": 1}),
        ("odds", {"times": 2, "race": 1}),
        ("squared", {}),
    ]:
        with pytest.raises(Refused, match="changed since you looked"):
            bo.command(kind, **fields)


def test_a_throw_is_not_put_in_by_a_host_who_has_not_seen_a_later_card_disqualify_a_horse(table):
    quick_race(table)
    for trot in (2, 3):
        table.command("roll", trot=trot)
    ada = Phone(table, "Ada")
    table.command("card", effect="out", roll=2)
    with pytest.raises(Refused, match="changed since you looked"):
        ada.command("insert", roll=1, trot=4)


def test_a_horse_is_not_swapped_out_by_a_host_who_has_not_seen_it_entered(table):
    start(table)
    reach(table, "line-up")
    table.command("enter", number=1, entered=False)
    ada = Phone(table, "Ada")
    table.command("enter", number=1)
    with pytest.raises(Refused, match="changed since you looked"):
        ada.command("enter", number=2, instead=1)


def test_a_form_is_not_set_by_a_host_who_has_not_seen_training_that_came_to_nothing(table):
    start(table)
    reach(table, "training")
    ada = Phone(table, "Ada")
    for steps in (1, -1):
        table.command("train", number=1, steps=steps)
    with pytest.raises(Refused, match="changed since you looked"):
        ada.command("form", number=1, form="2+")


def test_a_throw_struck_from_an_old_race_takes_none_from_a_later_race_that_it_changes(table):
    start(table)
    reach(table, "training")
    for horse in (1, 3, 5, 7):
        table.command("train", number=horse, steps=1)
    reach(table, "race")
    for _ in range(4):
        table.command("roll", trot=2)
    table.command("card", effect="out")
    for stage in ("payout", "line-up", "payout", "line-up", "race"):
        reach(table, stage)
    table.command("roll", trot=5)
    assert table.race["number"] == 3
    table.command("strike", roll=2, race=1, overrule=True)  # the card passes to another horse
    assert [horse["name"] for horse in table.state["difference"]["forms"]] == ["Horse 5", "Horse 7"]
    assert len(table.snapshot.state.round.log.race.moves) == 1


def test_a_mend_can_be_put_back_after_its_player_has_left(table):
    start(table)
    table.command("buy", number=1, player="Di", price=3000)
    table.command("mend", entry=entry(table, "purchase", "Di"), amount=-2000)
    table.undo()
    table.command("remove-player", player="Di", overrule=True)
    table.command("redo")
    assert table.snapshot.undo == "the last entry"


def test_a_form_and_a_length_mended_during_a_race_count_in_it(table):
    start(table)
    reach(table, "race")
    table.command("roll", trot=5)
    table.command("form", number=3, form="5+")
    assert (table.race["positions"]["Horse 3"], table.latest[:3]) == (6, ["form", "corrected", "move"])
    table.command("box", box=BOX | {"track": {"long": 6}})
    assert (table.race["length"], table.race["arriving"]) == (6, ["Horse 3"])
    table.undo()
    assert (table.race["length"], table.race["positions"]["Horse 3"]) == (6, 4)


def test_a_confirmed_order_outlasts_a_form_that_would_have_dealt_the_throws_otherwise(table):
    quick_race(table, 5, ("Ada", "5-"), ("Bo", "0"), ("Cy", "0"))
    for trot in (5, 2, 2, 2):
        table.command("roll", trot=trot)
    table.command("card", effect="out")
    table.command("home", horse="Cy")
    table.command("form", number=1, form="0")
    assert (table.race["status"], table.race["order"]) == ("finished", ["Cy", "Bo"])


def test_a_cards_lowest_form_corrected_before_training_takes_the_horse_along(table):
    start(table)
    reach(table, "training")
    table.command("box", box=BOX | {"horses": [CARDS[2] | {"lowest": "5-"} if n == 2 else CARDS[n] for n in CARDS]})
    assert [(h["form"], h["worth"]) for h in table.state["bank"]["horses"] if h["number"] == 2] == [("5-", 1200)]


def test_a_purchase_costs_whichever_sign_is_typed(table):
    start(table)
    table.command("buy", number=1, player="Ada", price=8000)
    table.command("mend", entry=entry(table, "purchase", "Ada"), amount="8500")
    assert (player(table, "Ada")["cash"], owed(table)) == (26_500, {"Ada": -500})


def test_a_repayment_mended_to_nothing_restores_the_debt_and_its_interest(table):
    start(table)
    table.command("borrow", player="Ada")
    table.command("repay", player="Ada")
    reach(table, "sell-back")
    with pytest.raises(Refused, match="repaid whole"):
        table.command("mend", entry=entry(table, "repayment", "Ada"), amount=2000)
    table.command("mend", entry=entry(table, "repayment", "Ada"), amount=0)
    assert (player(table, "Ada")["debt"], owed(table)) == (5000, {"Ada": 4500})
    reach(table, "game-over")
    ranks = table.state["standings"]
    table.command("mend", entry=entry(table, "repayment", "Ada"), amount=0)
    assert (player(table, "Ada")["debt"], table.state["standings"]) == (5000, ranks)


@pytest.mark.parametrize("change", [("home", {"horse": "Horse 1", "place": 1}), ("chip", {"number": 3, "amount": 100})])
def test_a_typed_amount_holds_only_for_the_winner_and_stake_that_it_was_read_for(table, change):
    start(table)
    reach(table, "payout")
    for horse in (1, 3):
        table.command("stake", player="Di", number=horse, amount=100 * horse - 100 * (horse == 3))
    table.command("payout", player="Di", amount=7000)
    table.command(change[0], **change[1], **({"player": "Di", "overrule": True} if change[0] == "chip" else {}))
    assert table.state["bank"]["tote"]["typed"] == {}
    with pytest.raises(Overrulable, match="Di has a bet that may have won"):
        table.next()


def test_a_sum_set_by_hand_stands_until_its_own_facts_change(table):
    backed(table)
    table.command("mend", entry=entry(table, "prize", "Bo"), amount=5000)
    table.command("stake", player="Cy", number=3, amount=100, race=1, keep_odds=True)
    assert owed(table)["Bo"] == 1999
    table.command("disqualify", horse="Horse 3", race=1)
    assert owed(table)["Bo"] == -3001
    table.command("reinstate", horse="Horse 3", race=1)
    assert "Bo" not in owed(table)
