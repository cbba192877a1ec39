import contextlib
import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion.errors import BadInput, Overrulable, Refused
from companion.games.catalogue import GAMES
from companion.games.v65.bank.dues import form_changes
from companion.games.v65.demo import OPENING, demo_move
from companion.games.v65.race.forms import FORMS
from companion.table.commands import kind_of
from companion.table.parsing import parse_for_game
from companion.table.play import begin, step
from tests.support.v65 import BOX, NAMES, Commands, PaperGame, player, reach, start


def due(table, name):
    return {posting["kind"]: posting["amount"] for posting in table.state["bank"]["due"] if posting["player"] == name}


@pytest.mark.parametrize("count", [2, 3, 6])
def test_six_races_agree_with_an_account_kept_on_paper(table, count):
    start(table, count)
    paper = PaperGame(table, Commands(table), NAMES[:count])
    paper.play(after_race=lambda number: number == 3 and table.restart())
    assert (table.state["step"], paper.ticks["Ada"]) == ("game-over", 6)
    ranked = [(standing["name"], standing["money"]) for standing in table.state["standings"]]
    assert ranked == sorted(paper.cash.items(), key=lambda entry: -entry[1])


def test_the_rulebooks_sell_back_and_a_winner_at_the_top_of_its_range(table):
    start(table)
    horses = [{**card, "price": 4000, "lowest": "0", "highest": "4+"} for card in BOX["horses"]]
    reach(table, "training")
    table.command("box", box=BOX | {"horses": horses})
    for horse, form in [(1, "4+"), (3, "4+"), (5, "4+"), (7, "4+"), (8, "3+")]:
        table.command("form", number=horse, form=form)
    with pytest.raises(Refused, match=r"between 0 and 4\+"):
        table.command("form", number=1, form="5+")
    assert table.state["bank"]["horses"][-1]["worth"] == 6000
    reach(table, "payout")
    table.next()
    assert [horse["form"] for horse in table.state["bank"]["horses"]][::2] == ["4+", "4+", "4+", "3+"]


@pytest.mark.parametrize(("ticks", "shares"), [([6, 6, 5, 4], [15_000, 15_000, 15_000, 0]), ([5] * 4, [3750] * 4)])
def test_both_pools_are_paid_and_shared(table, ticks, shares):
    start(table)
    reach(table, "pools")
    for name, count in zip(NAMES, ticks, strict=False):
        table.command("ticks", player=name, ticks=count)
    assert [due(table, name).get("pool", 0) for name in NAMES[:4]] == shares


@pytest.mark.parametrize(
    ("stage", "before", "command", "warning"),
    [
        ("auction", [], ("buy", {"number": 13, "player": "Ada", "price": 2300}), "not offered"),
        ("auction", [], ("buy", {"number": 1, "player": "Ada", "price": 1150}), "rise by 100"),
        ("auction", [], ("buy", {"number": 1, "player": "Ada", "price": "36.000,-"}), "Ada is 1000 short"),
        ("auction", [], ("next", {}), "too few horses"),
        ("line-up", [("enter", {"number": 2})], ("next", {}), "entered too many"),
        ("line-up", [("pay", {"player": "Bo", "amount": -32_300})], ("next", {}), "Bo is 100 short"),
        ("payout", [], ("stake", {"player": "Ada", "number": 1, "amount": 2100}), "not have the chips"),
        (
            "payout",
            [("stake", {"player": "Ada", "number": 1, "amount": 400})],
            ("stake", {"player": "Ada", "number": 3, "amount": 200}),
            "not have the chips",
        ),
        (
            "payout",
            [("stake", {"player": "Ada", "number": number, "amount": 100}) for number in (1, 3)],
            ("stake", {"player": "Ada", "number": 5, "amount": 100}),
            "backed too many",
        ),
        ("payout", [("stake", {"player": "Ada", "number": 3, "amount": 100})], ("next", {}), "may have won"),
        ("sell-back", [], ("next", {}), "keeping too many"),
        ("training", [("borrow", {"player": "Bo"})] * 6, ("borrow", {"player": "Bo"}), "certificates are out"),
    ],
)
def test_a_limit_warns_and_can_be_overruled(table, stage, before, command, warning):
    start(table)
    reach(table, stage)
    for kind, fields in before:
        table.command(kind, **fields)
    seq = table.state["seq"]
    with pytest.raises(Overrulable, match=warning):
        table.command(command[0], **command[1])
    table.command(command[0], **command[1], overrule=True)
    assert table.state["seq"] == seq + 1


def test_no_horse_runs_both_races_of_a_block(table):
    start(table)
    reach(table, "payout")
    table.next()
    assert sorted(table.state["bank"]["entered"]) == [2, 4, 6, 8]
    table.command("enter", number=2, entered=False)
    table.command("enter", number=1)
    with pytest.raises(Overrulable, match="Horse 1 ran in the last race"):
        table.next()


def test_the_plain_die_parts_equal_forms_and_pawns_can_be_swapped(table):
    start(table)
    reach(table, "line-up")
    assert table.state["bank"]["entered"] == [3, 1, 7, 5]
    table.command("inside", number=7)
    with pytest.raises(Refused, match="equal form"):
        table.command("inside", number=7)
    table.command("pawn", number=3, colour="red")
    assert [(t["name"], t["colour"]) for t in table.race["trotters"]][:3] == [
        ("Horse 3", "red"),
        ("Horse 7", "yellow"),
        ("Horse 1", "blue"),
    ]


def test_a_disqualified_winner_wins_nothing_drops_in_form_and_loses_its_backers_stakes(table):
    start(table)
    reach(table, "training")
    table.command("form", number=3, form="0")
    reach(table, "payout")
    table.command("stake", player="Cy", number=1, amount=500)
    table.command("odds", times=4)
    assert (due(table, "Ada"), due(table, "Cy")) == ({"prize": 3001}, {"stake": -500, "winnings": 2000})
    table.command("disqualify", horse="Horse 1")
    assert (due(table, "Ada"), due(table, "Cy")) == ({}, {"prize": 500, "stake": -500})
    assert form_changes(table.snapshot.state.round) == {1: -1, 3: 1}
    assert [change["number"] for change in table.state["bank"]["markers"]] == [3]  # horse 1 is on its lowest form
    table.next()
    assert (player(table, "Cy")["ticks"], player(table, "Cy")["most_ticks"]) == (0, 5)


def test_place_bets_are_a_table_rule_are_paid_as_read_off_and_earn_no_tick(table):
    start(table, place_bets=True)
    reach(table, "payout")
    table.command("stake", player="Ada", number=3, amount=200, place=True)
    with pytest.raises(Overrulable, match="Ada has a bet that may have won"):
        table.next()
    table.command("payout", player="Ada", amount="300,-")
    assert due(table, "Ada") == {"prize": 2000, "stake": -200, "winnings": 300}
    table.next()
    assert player(table, "Ada")["ticks"] == 0


def test_large_stables_need_not_be_sold_down(table):
    start(table, large_stables=True)
    reach(table, "sell-back")
    table.next()
    assert len(table.state["bank"]["horses"]) == 8


def test_the_second_auction_offers_13_to_16_and_those_sold_back_in_the_form_they_had(table):
    start(table)
    reach(table, "sell-back")
    table.command("sell", number=3)
    table.command("next", overrule=True)
    assert table.state["bank"]["offered"] == [
        {"number": 3, "form": "0"},
        *({"number": n, "form": None} for n in range(13, 17)),
    ]


def test_any_entry_can_be_mended_and_a_wrong_sale_taken_back(table):
    start(table)
    table.command("buy", number=1, player="Ada", price=11_000)
    table.command("buy", number=2, player="Ada", price=1200)
    table.command("mend", entry=5, amount=-1100)
    table.command("unbuy", number=2, overrule=True)
    assert (player(table, "Ada")["cash"], len(table.state["bank"]["horses"])) == (33_900, 1)
    with pytest.raises(BadInput, match=r"amount: Enter a whole amount"):
        table.command("mend", entry=5, amount="1,5")


def test_a_loan_is_no_gain_in_the_standings_and_can_be_repaid_early(table):
    start(table)
    table.command("borrow", player="Bo")
    assert (player(table, "Bo")["cash"], table.state["standings"][1]["money"]) == (40_000, 35_000)
    table.command("repay", player="Bo")
    assert (player(table, "Bo")["cash"], player(table, "Bo")["debt"]) == (35_000, 0)


def test_winnings_go_when_the_bet_no_longer_wins(table):
    start(table)
    reach(table, "payout")
    table.command("stake", player="Di", number=3, amount=1000)
    table.command("payout", player="Di", amount=7000)
    assert due(table, "Di")["winnings"] == 7000
    table.command("home", horse="Horse 1", place=1)
    assert "winnings" not in due(table, "Di")


def test_interest_is_for_the_loans_held_at_the_start_of_the_race(table):
    start(table)
    table.command("borrow", player="Ada")
    reach(table, "payout")
    table.command("repay", player="Ada")
    table.command("borrow", player="Bo")
    assert (due(table, "Ada")["interest"], "interest" in due(table, "Bo")) == (-250, False)


def test_mending_a_loan_mends_the_debt(table):
    start(table)
    table.command("borrow", player="Ada")
    table.command("mend", entry=5, amount=0, overrule=True)
    reach(table, "payout")
    assert (player(table, "Ada")["debt"], "interest" in due(table, "Ada")) == (0, False)


names, horses, amounts = st.sampled_from(OPENING.players), st.integers(1, 20), st.integers(0, 30).map(lambda n: 100 * n)
meddling = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just("buy"), "number": horses, "player": names, "price": amounts, "overrule": st.just(True)}
    ),
    st.fixed_dictionaries({"type": st.just("form"), "number": horses, "form": st.sampled_from(FORMS)}),
    st.fixed_dictionaries({"type": st.sampled_from(["enter", "sell", "unbuy", "inside"]), "number": horses}),
    st.fixed_dictionaries({"type": st.sampled_from(["borrow", "repay"]), "player": names}),
    st.fixed_dictionaries({"type": st.sampled_from(["pay", "training", "payout"]), "player": names, "amount": amounts}),
    st.fixed_dictionaries({"type": st.just("card"), "effect": st.sampled_from(["miss", "out"])}),
    st.fixed_dictionaries({"type": st.just("strike"), "roll": st.integers(1, 9)}),
    st.fixed_dictionaries({"type": st.sampled_from(["undo", "skip"])}),
)


def paid_out(command, told):
    match kind_of(command):
        case "next" | "roll":
            return sum(posting.amount for posting in told.due)
        case "buy":
            return -command.price
        case "hammer":
            return -told.auction.bid.price
        case "train":
            return command.money
        case "unbuy":
            return next(-sale.amount for sale in told.purchases if sale.horse == command.number)
        case "borrow" | "repay" as kind:
            return 10_000 if kind == "borrow" else -10_000
        case "pay":
            return command.amount
        case "training":
            return command.amount - next(one.training for one in told.players if one.name == command.player)
    return 0


@settings(max_examples=8, phases=[Phase.generate])
@given(st.lists(meddling, min_size=30, max_size=40), st.integers(0, 1000))
def test_money_is_conserved_and_form_stays_in_range_whatever_the_table_does(meddles, seed):
    """The bank's till is kept here, from what the banker is told to count out, and never from the ledger."""
    game, chance, play, till = GAMES["v65"], random.Random(seed), begin(OPENING, 1), [-4 * 35_000]
    while play.state.step != "game-over":
        told = game.views.page(play.state).bank
        command = demo_move(play.state, chance.randrange) or parse_for_game(
            {"type": "roll", "trot": chance.randint(2, 5)}, game
        )
        if chance.random() < 0.3:
            command = parse_for_game(chance.choice(meddles), game)
        with contextlib.suppress(Refused):
            play, _ = step(play, command, 2)
            till = till[:-1] if kind_of(command) == "undo" else [*till, till[-1] - paid_out(command, told)]
        evening = play.state
        assert till[-1] + sum(map(evening.cash, evening.players)) == 0
        for horse, form in evening.forms.items():
            card = evening.box.card(horse)
            assert FORMS.index(card.lowest) <= FORMS.index(form) <= FORMS.index(card.highest)
