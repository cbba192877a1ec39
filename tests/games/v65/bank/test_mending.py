"""Any fact can be mended later, and all that follows from it comes out as if it had been entered right."""

import copy
import random
from collections import Counter

import pytest

from companion.errors import Overrulable, Refused
from companion.games.catalogue import GAMES
from companion.table.parsing import parse_for_game
from companion.table.play import begin, step
from companion.validation import plain
from tests.support.table import Phone
from tests.support.v65 import BOX, CARDS, FORMS, NAMES, player, quick_race, reach, start

V65 = GAMES["v65"]


class Sheet:
    """The facts of a game for four, drawn by chance. The stables are fixed, so that any slip can still be played."""

    STABLES = {1: range(1, 9), 3: range(13, 17), 5: range(17, 21)}  # noqa: RUF012

    def __init__(self, chance):
        self.box = copy.deepcopy(BOX)
        self.facts = {}
        kept = []
        for first in (1, 3, 5):
            horses = [*kept, *self.STABLES[first]]
            for horse in self.STABLES[first]:
                self.facts["buyer", first, horse] = NAMES[horse % 4]
                self.facts["price", first, horse] = 100 * chance.randint(20, 60)
            for horse in chance.sample(horses, 3):
                self.facts["form", first, horse] = self.any_form(chance, horse)
            self.facts["steps", first, 0] = [(chance.choice(horses), chance.choice([-1, 1, 1])) for _ in range(6)]
            for name in NAMES[:4]:
                self.facts["training", first, name] = 100 * chance.randint(-9, 3)
            for race, field in ((first, horses[:3]), (first + 1, horses[4:7])):
                self.facts["field", race, 0] = field
                self.facts["order", race, 0] = chance.sample(range(3), 3)
                self.facts["out", race, 0] = chance.random() < 0.2
                self.facts["odds", race, 0] = chance.choice([1.5, 3.5, "tote"])
                for name in NAMES[:4]:
                    for lane in range(3):
                        self.facts["stake", race, (name, lane)] = chance.choice([0, 100, 700, 1000, 1000])
            self.facts["loan", first, 0] = chance.choice([None, *NAMES[:4]])
            self.facts["repaid", first + 1, 0] = chance.random() < 0.5
            kept = horses[4:]
            self.facts["sold", first + 1, 0] = horses[:4] if first < 5 else []

    @staticmethod
    def any_form(chance, horse):
        return chance.choice(FORMS[FORMS.index(CARDS[horse]["lowest"]) : FORMS.index(CARDS[horse]["highest"]) + 1])

    def of(self, kind, race):
        return {key: value for (what, when, key), value in self.facts.items() if (what, when) == (kind, race)}

    def with_slips(self, chance):
        wrong = copy.deepcopy(self)
        for kind in chance.sample(sorted({key[0] for key in self.facts} - {"steps"}), 5):
            _, _, about = key = chance.choice([key for key in self.facts if key[0] == kind])
            right = self.facts[key]
            match kind:
                case "buyer" | "loan":
                    wrong.facts[key] = chance.choice([name for name in NAMES[:4] if name != right])
                case "price" | "training" | "stake":
                    wrong.facts[key] = chance.choice([0, 200, 8000])
                case "form":
                    wrong.facts[key] = self.any_form(chance, about)
                case "field":
                    wrong.facts[key] = [*right[:2], right[2] + 1]
                case "order":
                    wrong.facts[key] = chance.sample(right, 3)
                case "out" | "repaid":
                    wrong.facts[key] = not right
                case "odds":
                    wrong.facts[key] = 9.0
                case "sold":
                    wrong.facts[key] = right[1:]
        if chance.random() < 0.5:
            wrong.box["races"][chance.randrange(6)] |= {"fee": 50, "prizes": [7000]}
            wrong.box["horses"][chance.randrange(8)] |= {"price": 9000, "lowest": "5-"}
            wrong.box["loan"] = {"amount": 4000, "interest": 0}
        return wrong


class Game:
    """Plays a sheet by the rules alone, which is quicker than at a table."""

    def __init__(self, sheet):
        self.sheet, opening = sheet, {"type": "new-game", "game": "v65", "players": NAMES[:4], "box": sheet.box}
        self.play = begin(parse_for_game(opening, V65), 1)

    @property
    def state(self):
        return self.play.state

    def give(self, kind, **fields):
        self.play, _ = step(self.play, parse_for_game({"type": kind, **fields}, V65), 2)

    def block(self, first):
        sheet = self.sheet
        for horse, name in sheet.of("buyer", first).items():
            self.give("buy", number=horse, player=name, price=sheet.facts["price", first, horse], overrule=True)
        self.give("next", overrule=True)
        for horse, steps in sheet.facts["steps", first, 0]:
            self.give("train", number=horse, steps=steps)
        for horse, form in sheet.of("form", first).items():
            self.give("form", number=horse, form=form)
        for name, money in sheet.of("training", first).items():
            self.give("training", player=name, amount=money)
        if borrower := sheet.facts["loan", first, 0]:
            self.give("borrow", player=borrower)
        self.give("next")
        for race in (first, first + 1):
            for horse in self.state.entered:
                self.give("enter", number=horse, entered=False)
            for horse in sheet.facts["field", race, 0]:
                self.give("enter", number=horse)
            self.give("next", overrule=True)
            self.result(race)
            if race > first and borrower and sheet.facts["repaid", race, 0]:
                self.give("repay", player=borrower, overrule=True)
            self.give("next", overrule=True)
        for horse in sheet.facts["sold", first + 1, 0]:
            self.give("sell", number=horse)
        self.give("next", overrule=True)

    def result(self, number, **late):
        facts = self.sheet.facts
        field = facts["field", number, 0]
        for place, lane in enumerate(facts["order", number, 0], 1):
            self.give("home", horse=f"Horse {field[lane]}", place=place, **late)
        if facts["out", number, 0]:
            self.give("disqualify", horse=f"Horse {field[0]}", **late)
        for (name, lane), amount in self.sheet.of("stake", number).items():
            self.give("stake", player=name, number=field[lane], amount=amount, overrule=True, **late)
        odds = facts["odds", number, 0]
        self.give("true-tote", on=odds == "tote", **late)
        if odds != "tote":
            self.give("odds", times=odds, **late)

    def entry(self, kind, race, horse=None):
        found = (p.entry for p in self.state.ledger if (p.kind, p.race, p.horse, p.part) == (kind, race, horse, 0))
        return next(found, None)

    def mend(self, right, until):
        wrong, self.sheet = self.sheet, right
        self.give("box", box=right.box)
        slips = [key for key, value in right.facts.items() if value != wrong.facts[key] and key[1] <= until]
        for kind, race, about in sorted(slips, key=lambda key: key[0] != "field"):
            value = right.facts[kind, race, about]
            match kind:
                case "buyer":
                    self.give("buyer", number=about, player=value, race=race)
                case "price":
                    self.give("mend", entry=self.entry("purchase", race, about), amount=value)
                case "training":
                    self.give("training", player=about, amount=value, race=race)
                case "form":
                    self.give("form", number=about, form=value, race=race)
                case "field":
                    self.give("substitute", number=value[2] + 1, other=value[2], race=race)
                case "order" | "out" | "stake" | "odds":
                    self.result(race, race=race)
                case "sold":
                    self.give("sell", number=value[0], race=race)
                case "loan" | "repaid":
                    self.loan(race - 1 + race % 2)

    def loan(self, first):
        """Enters a block's loan afresh."""
        if entry := self.entry("loan", first):
            self.give("mend", entry=entry, amount=0)
        if borrower := self.sheet.facts["loan", first, 0]:
            self.give("borrow", player=borrower, race=first)
            if self.sheet.facts["repaid", first + 1, 0]:
                self.give("repay", player=borrower, race=first + 1)

    def cash(self):
        return Counter({name: self.state.cash(name) for name in self.state.players})

    def outcome(self):
        state, view = self.state, plain(V65.views.page(self.state))
        return {
            "ledger": Counter((p.race, p.kind, p.player, p.horse, p.amount) for p in state.ledger),
            "bank": {name: view["bank"][name] for name in ("players", "horses", "unread")},
            "standings": view["standings"],
            "orders": V65.views.record(state).orders,
            "forms": state.forms,
        }


def one_loan_each(*sheets):
    """Which of two loans a repayment was for is not a fact that the table knows."""
    borrowers = [name for first in (1, 3, 5) for name in {sheet.facts["loan", first, 0] for sheet in sheets} if name]
    return len(set(borrowers)) == len(borrowers)


@pytest.mark.parametrize("seed", range(3))
def test_a_game_mended_late_equals_the_same_game_entered_right(seed):
    chance = random.Random(seed)
    for _ in range(5):
        while not one_loan_each(right := Sheet(chance), wrong := right.with_slips(chance)):
            pass
        tidy, untidy, noticed = Game(right), Game(wrong), chance.choice([1, 3, 5, 5])
        for first in (1, 3, 5):
            tidy.block(first)
            untidy.block(first)
            if first == noticed:
                counted_out = untidy.cash()
                untidy.mend(right, first + 1)
                counted_out.update(untidy.state.difference.money)
                assert counted_out == tidy.cash(), "the banker is told what makes the notes on the table right"
        assert tidy.state.step == "game-over"
        assert untidy.outcome() == tidy.outcome()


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
