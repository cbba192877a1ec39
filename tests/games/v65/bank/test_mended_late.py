"""Any fact can be mended later, and all that follows from it comes out as if it had been entered right."""

import copy
import random
from collections import Counter

import pytest

from companion.games.catalogue import GAMES
from companion.table.parsing import parse_for_game
from companion.table.play import begin, step
from companion.validation import plain
from tests.support.v65 import BOX, CARDS, FORMS, NAMES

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
