"""A whole game of V65 to act out, with a paper account kept beside it straight from the rulebook."""

import random

from tests.support.table import Phone

FORMS = ["5-", "0", "2+", "3+", "4+", "5+"]
# Made up, like every value in this box.
BOX = {
    "made_up": True,
    "horses": [
        {
            "number": n,
            "name": f"Horse {n}",
            "price": 1000 + 100 * n,
            "lowest": FORMS[n % 3],
            "highest": FORMS[2 + n % 4],
        }
        for n in range(1, 21)
    ],
    "races": [
        {"number": n, "distance": "long" if n % 2 else "short", "fee": 100 * n, "prizes": [3000 + n, 2000, 500]}
        for n in range(1, 7)
    ],
    "track": {"short": 8, "long": 12},
    "loan": {"amount": 5000, "interest": 250},
}
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
CARDS = {card["number"]: card for card in BOX["horses"]}
# Cash, horses at the first auction, entries, kept, bought later.
BY_PLAYERS = {2: (65_000, 6, 3, 2, 4), 3: (50_000, 4, 2, 2, 2), 6: (35_000, 2, 1, 1, 1)}


class PaperGame:
    """`hands` does each thing, by command or by tap. `table` is only read, and thrown at."""

    def __init__(self, table, hands, players):
        self.table, self.hands, self.players = table, hands, players
        start, self.first, self.entries, self.keep, self.later = BY_PLAYERS[len(players)]
        self.cash, self.ticks = dict.fromkeys(players, start), dict.fromkeys(players, 0)
        self.owner, self.form = {}, {number: FORMS.index(card["lowest"]) for number, card in CARDS.items()}
        self.chance, self.sold = random.Random(len(players)), []

    def stable(self, player):
        return sorted(horse for horse, owner in self.owner.items() if owner == player)

    def check(self):
        bank = self.hands.settled()["bank"]
        assert {player["name"]: player["cash"] for player in bank["players"]} == self.cash
        assert {player["name"]: player["ticks"] for player in bank["players"]} == self.ticks
        assert {h["number"]: (h["owner"], h["form"]) for h in bank["horses"]} == {
            horse: (owner, FORMS[self.form[horse]]) for horse, owner in self.owner.items()
        }

    def play(self, after_race=lambda number: None):
        for block, fresh in enumerate([range(1, 13), range(13, 17), range(13, 21)]):
            self.auction([h for h in [*fresh, *self.sold] if h not in self.owner], self.later if block else self.first)
            self.train()
            for number in (2 * block + 1, 2 * block + 2):
                self.race(number)
                after_race(number)
            if block < 2:
                self.sell_back()
        for ticks, pool in ((6, 30_000), (5, 15_000)):
            sharing = [player for player in self.players if self.ticks[player] == ticks]
            for player in sharing:
                self.cash[player] += pool // len(sharing)
        self.cash[self.players[-1]] -= 5000
        self.hands.go_on()
        self.check()

    def auction(self, lots, each):
        for player, horse in zip(self.players * each, dict.fromkeys(lots), strict=False):
            price = CARDS[horse]["price"] + self.chance.choice([0, 0, 300])
            self.hands.buy(horse, player, price)
            self.owner[horse] = player
            self.cash[player] -= price
        self.hands.go_on()
        self.check()

    def train(self):
        player = self.chance.choice(self.players)
        horse = self.stable(player)[0]
        self.form[horse] = FORMS.index(CARDS[horse]["highest"])
        self.hands.train(player, -700, horse, FORMS[self.form[horse]])
        self.cash[player] -= 700
        self.hands.go_on()

    def field(self, number):
        half = slice(0, self.entries) if number % 2 else slice(self.entries, None)
        return [horse for player in self.players for horse in self.stable(player)[half]]

    def bet(self, number, order):
        """The first player finds every winner, the last player none, and those between all but one."""
        for seat, player in enumerate(self.players):
            right = seat == 0 or (player != self.players[-1] and number != 4)
            self.hands.stake(player, order[0] if right else order[1], [500, 200])
            self.cash[player] += -700 + right * 1750
            self.ticks[player] += right

    def race(self, number):
        field = self.field(number)
        self.hands.go_on()
        lanes = self.hands.settled()["race"]["trotters"]
        assert sorted(lane["name"] for lane in lanes) == sorted(f"Horse {horse}" for horse in field)
        assert [FORMS.index(lane["form"]) for lane in lanes] == sorted(self.form[horse] for horse in field)

        order = []
        while (race := self.table.race)["status"] == "running":
            if race["arriving"]:
                order.append(int(race["arriving"][0].split()[1]))
                self.table.command("home", horse=race["arriving"][0])
            else:
                self.table.command("roll", trot=self.chance.choice([2, 3, 3, 4, 4, 5]), plain=3)
        order += [horse for horse in field if horse not in order]

        for horse, prize in zip(order, [3000 + number, 2000, 500, 0, 0, 0], strict=True):
            self.cash[self.owner[horse]] += prize - 100 * number
        for horse, step in ((order[0], 1), (order[-1], -1)):
            lowest, highest = (FORMS.index(CARDS[horse][end]) for end in ("lowest", "highest"))
            self.form[horse] = min(highest, max(lowest, self.form[horse] + step))
        self.bet(number, order)
        self.hands.odds("2.5")
        if number == 3:
            self.hands.borrow(self.players[-1])
            self.cash[self.players[-1]] += 5000
        self.cash[self.players[-1]] -= 250 * (number > 3)
        self.hands.go_on()
        self.check()

    def sell_back(self):
        for player in self.players:
            for horse in self.stable(player)[self.keep :]:
                self.hands.sell(horse)
                self.cash[player] += CARDS[horse]["price"] + 1000 * (
                    self.form[horse] - FORMS.index(CARDS[horse]["lowest"])
                )
                self.sold.append(horse)
                del self.owner[horse]
        self.hands.go_on()
        self.check()


class BusyGame(PaperGame):
    """For six, who bid against each other, train every horse, choose their entries and spread their chips."""

    def __init__(self, table, hands, players):
        super().__init__(table, hands, players)
        self.resting, self.orders, self.stakes = {}, {}, {}

    def auction(self, lots, each):
        for player in self.players * each:
            horse = self.hands.lot()
            assert horse in lots and horse not in self.owner
            rival = [self.players[-1]] if player != self.players[-1] and self.chance.random() < 0.6 else []
            price = CARDS[horse]["price"] + 500 * len(rival)
            self.hands.auction(horse, [*((name, CARDS[horse]["price"]) for name in rival), (player, price)])
            self.owner[horse] = player
            self.cash[player] -= price
        self.hands.go_on()
        self.check()

    def train(self):
        throws, before = [], dict(self.form)
        for player in self.players[2:] + self.players[:2]:
            for horse in self.stable(player):
                money, steps = self.chance.choice([(-500, 1), (-100, 0), (0, 1), (0, 1), (100, -1)])
                lowest, highest = (FORMS.index(CARDS[horse][end]) for end in ("lowest", "highest"))
                self.form[horse] = min(highest, max(lowest, self.form[horse] + steps))
                self.cash[player] += money
                throws.append((player, horse, money, steps))
        self.hands.training(throws, {horse: FORMS[form] for horse, form in self.form.items() if form != before[horse]})
        self.hands.go_on()
        self.check()

    def field(self, number):
        if number % 2 == 0:
            return list(self.resting.values())
        field = []
        for player in self.players:
            runs, self.resting[player] = self.stable(player)
            if self.chance.random() < 0.3:
                runs, self.resting[player] = self.resting[player], runs
                self.hands.enter(player, runs, self.resting[player])
            field.append(runs)
        return field

    def bet(self, number, order):
        """The first player finds every winner."""
        self.orders[number], self.stakes[number] = order, {}
        for player in self.players:
            horses = [order[0]] if player == self.players[0] else self.chance.sample(order, self.chance.randint(1, 3))
            chips = self.chance.sample([1000, 500, 200, 100, 100, 100], len(horses) + self.chance.randint(0, 2))
            for at, horse in enumerate(horses):
                self.stakes[number][player, horse] = own = chips[at :: len(horses)]
                self.cash[player] += sum(own) * 5 // 2 * (horse == order[0]) - sum(own)
                self.ticks[player] += horse == order[0]
        self.hands.bets(self.stakes[number])


class Commands:
    """Hands that give commands."""

    def __init__(self, table):
        self.table = table

    def settled(self):
        return self.table.state

    def go_on(self):
        self.table.next()

    def buy(self, horse, player, price):
        self.table.command("buy", number=horse, player=player, price=price)

    def train(self, player, money, horse, form):
        self.table.command("training", player=player, amount=money)
        self.table.command("form", number=horse, form=form)

    def stake(self, player, horse, chips):
        self.table.command("stake", player=player, number=horse, amount=sum(chips))

    def odds(self, times):
        self.table.command("odds", times=float(times))

    def borrow(self, player):
        self.table.command("borrow", player=player)

    def sell(self, horse):
        self.table.command("sell", number=horse)


class PlayersPhone(Phone):
    """It may give only that player's commands."""

    def __init__(self, table, player, sender=None):
        super().__init__(table, sender or player)
        self.player = player

    def send(self, command):
        return self.table.submit(self.envelope | command, seat=self.player)


def quick_race(table, length=20, *horses, **rules):
    field = [{"name": name, "form": form} for name, form in horses or [("Ada", "0"), ("Bo", "0"), ("Cy", "0")]]
    table.command("new-game", game="v65", quick={"length": length, "horses": field}, rules=rules)


def start(table, players=4, **rules):
    table.command("new-game", game="v65", players=NAMES[:players], box=BOX, rules=rules)


def lobby(table, *names, box=BOX, **options):
    table.command("new-game", game="v65", box=box, **options)
    table.seat(*names)


def reach(table, stage):
    """With four players, who own horses 1 and 2, 3 and 4, and so on. They come home in lane order."""
    while table.state["step"] != stage:
        if table.state["step"] == "auction" and table.race["number"] == 1:
            for horse in range(1, 9):
                table.command("buy", number=horse, player=NAMES[(horse - 1) // 2], price=1000 + 100 * horse)
        if table.state["step"] == "race":
            table.command("home", horse=table.race["turn"])
        else:
            table.command("next", overrule=True)


def player(table, name):
    return next(player for player in table.state["bank"]["players"] if player["name"] == name)
