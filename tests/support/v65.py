"""A whole game of V65 to act out, with a paper account kept beside it straight from the rulebook."""

import random
from collections import Counter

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
    """`hands` does each thing, by command or by tap. `table` is only read."""

    def __init__(self, table, hands, players):
        self.table, self.hands, self.players = table, hands, players
        start, self.first, self.entries, self.keep, self.later = BY_PLAYERS[len(players)]
        self.cash, self.ticks = dict.fromkeys(players, start), dict.fromkeys(players, 0)
        self.owner, self.form = {}, {number: FORMS.index(card["lowest"]) for number, card in CARDS.items()}
        self.chance, self.sold, self.orders = random.Random(len(players)), set(), {}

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
            if block == 1:
                self.hands.borrow(self.players[-1])
                self.cash[self.players[-1]] += 5000
            self.auction({*fresh, *self.sold}, self.later if block else self.first)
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
        for player in self.players * each:
            horse = self.table.state["bank"]["auction"]["lot"]["number"]
            assert horse in lots and horse not in self.owner
            price = CARDS[horse]["price"] + 500 * (not self.owner)  # only the first lot is fought over
            self.hands.buy(horse, player, price)
            self.owner[horse] = player
            self.cash[player] -= price
        self.hands.go_on()
        self.check()

    def move_form(self, horse, step):
        lowest, highest = (FORMS.index(CARDS[horse][end]) for end in ("lowest", "highest"))
        self.form[horse] = min(highest, max(lowest, self.form[horse] + step))

    def train(self):
        player = self.chance.choice(self.players)
        self.hands.train(player, horse := self.stable(player)[0], money=-500)
        self.move_form(horse, 1)
        self.cash[player] -= 500
        self.hands.go_on()

    def bet(self, number, order):
        """The first player finds every winner, the last player none, and the second all but race 4's.

        So the totals of race 4 may be new, and then have other odds. Returns what each player gains.
        """
        first, second, last = self.players[0], self.players[1], self.players[-1]
        backed = {first: order[0], second: order[number == 4]} | {last: order[1]}
        right = [player for player, horse in backed.items() if horse == order[0]]
        self.hands.bet({player: (horse, 500) for player, horse in backed.items()})
        self.hands.odds(times := {1: 4.5, 2: 2.5}[len(right)], are_new=number == 1 or (number == 4 and second != last))
        for player in right:
            self.ticks[player] += 1
        return Counter({player: int(500 * times) * (player in right) - 500 for player in backed})

    def race(self, number):
        half = slice(0, self.entries) if number % 2 else slice(self.entries, None)
        field = [horse for player in self.players for horse in self.stable(player)[half]]
        self.hands.go_on()
        lanes = self.hands.settled()["race"]["trotters"]
        assert sorted(lane["name"] for lane in lanes) == sorted(f"Horse {horse}" for horse in field)
        assert [FORMS.index(lane["form"]) for lane in lanes] == sorted(self.form[horse] for horse in field)

        order = [int(name.split()[1]) for name in self.hands.run(self.chance)]
        self.orders[number] = order = order + [horse for horse in field if horse not in order]
        gains = self.bet(number, order)
        for horse, prize in zip(order, [3000 + number, 2000, 500, 0, 0, 0], strict=True):
            gains[self.owner[horse]] += prize
        gains[self.players[-1]] -= 250 * (number > 2)
        self.hands.read_sums({player: gains[player] for player in self.players})
        for player in self.players:
            self.cash[player] += gains[player] - 100 * number * self.entries
        self.move_form(order[0], 1)
        self.move_form(order[-1], -1)
        self.hands.go_on()
        self.check()

    def sell_back(self):
        for player in self.players:
            for horse in self.stable(player)[self.keep :]:
                self.hands.sell(horse, player)
                self.cash[player] += CARDS[horse]["price"] + 1000 * (
                    self.form[horse] - FORMS.index(CARDS[horse]["lowest"])
                )
                self.sold.add(horse)
                del self.owner[horse]
        self.hands.go_on()
        self.check()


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

    def train(self, player, horse, money):
        self.table.command("training", player=player, amount=money)
        self.table.command("train", number=horse, steps=1)

    def run(self, chance):
        """Returns the names of the horses that came home."""
        order = []
        while (race := self.table.race)["status"] == "running":
            if race["arriving"]:
                order.append(race["arriving"][0])
                self.table.command("home", horse=order[-1])
            else:
                self.table.command("roll", trot=chance.choice([2, 3, 3, 4, 4, 5]), plain=3)
        return order

    def bet(self, stakes):
        for player, (horse, chip) in stakes.items():
            self.table.command("stake", player=player, number=horse, amount=chip)

    def odds(self, times, are_new):
        self.table.command("odds", times=times)

    def read_sums(self, gains):
        assert {player["name"]: player["due"] for player in self.table.state["bank"]["players"]} == gains

    def borrow(self, player):
        self.table.command("borrow", player=player)

    def sell(self, horse, player):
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
