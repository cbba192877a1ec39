"""Hands that play V65 on the page: the host's phone, and one for each player."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.first_screen import start_game
from tests.support.joining import seat_of
from tests.support.menu import open_from_menu

# Taps on one spot that are this close count as a double tap.
_DOUBLE_TAP_MS = 300
_SINCE_A_TAP_HERE = """(target) => {
  const { x, y, width, height } = target.getBoundingClientRect();
  const [last, here] = [window.lastTap, { x: x + width / 2, y: y + height / 2 }];
  const near = last && Math.hypot(here.x - last.clientX, here.y - last.clientY) < 30;
  return near ? performance.now() - last.timeStamp : 1e6;
}"""
REMEMBER_TAPS = "addEventListener('click', (event) => (window.lastTap = event), true);"


def new_v65(page, **ways):
    """Through the first screen to the lobby, with paper money unless told otherwise."""
    open_from_menu(page, "New game")
    start_game(page, **{"game": "v65", "money": "paper"} | ways)
    page.locator('main[data-step="set-up"]').wait_for()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


class Taps:
    """Each tap waits for the page to show the one before, as a person would. `count` has the host's, by step."""

    def __init__(self, host, daemon):
        self.host, self.daemon, self.phones, self.guests, self.count = host, daemon, {}, {}, Counter()

    def tap(self, target, *, commands=True):
        page = target.page
        self.count[self.daemon.state["step"]] += page is self.host
        if (wait := _DOUBLE_TAP_MS - target.evaluate(_SINCE_A_TAP_HERE)) > 0:
            page.wait_for_timeout(wait)
        if not commands:
            return target.click()
        with page.expect_response("**/api/commands") as answer:
            target.click()
        assert answer.value.ok, answer.value.text()
        return None

    def type(self, target, text):
        self.count[self.daemon.state["step"]] += target.page is self.host
        target.fill(text)

    def book(self, target, text):
        self.type(target, text)
        with target.page.expect_response("**/api/commands") as answer:
            target.blur()
        assert answer.value.ok, answer.value.text()

    def send(self, name, kind, **fields):
        """As that player's phone would."""
        self.guests[name].command(kind, **fields)

    def hand_out(self, phone, browsers):
        """Each player gets a phone, and those in `browsers` have the page open on it."""
        for name in (player["name"] for player in self.daemon.state["bank"]["players"]):
            if name in browsers:
                self.phones[name] = phone(self.daemon, seat=name, script=REMEMBER_TAPS, reduced_motion="reduce")
            self.guests[name] = None if name in browsers else seat_of(self.daemon, name)

    def settled(self):
        state = self.daemon.state
        expect(self.host.locator("main")).to_have_attribute("data-step", state["step"])
        cash = [f"{player['cash']:,}" for player in state["bank"]["players"]]
        expect(self.host.locator(".purse b")).to_have_text(cash)
        return state

    def go_on(self):
        dues = [player["due"] for player in self.settled()["bank"]["players"] if player["due"]]
        if (turn_over := button(self.host, "Show the sums")).is_visible():
            self.tap(turn_over, commands=False)
        if self.daemon.state["step"] != "line-up":
            orders = [f"{'Collect' if due < 0 else 'Pay out'} {abs(due):,}" for due in dues]
            expect(self.host.locator(".step .nets b").filter(has_not_text=re.compile("^0$"))).to_have_text(orders)
        self.tap(self.host.locator(".onward .next"))

    def lot(self):
        return self.daemon.state["bank"]["auction"]["lot"]["number"]

    def auction(self, horse, bids):
        if (alone := self.daemon.state["bank"]["auction"]["uncontested"]) and alone["player"] in self.phones:
            self.auction_by_phones(horse, alone["player"])
            return
        for player, price in bids:
            if player not in self.phones:
                self.send(player, "bid", number=horse, player=player, price=price)
                continue
            expect(self.phones[player].locator(".step .lot")).to_have_attribute("data-number", str(horse))
            if price != self.daemon.state["bank"]["auction"]["lot"]["price"]:
                expect(self.phones[player].locator(".step .lot")).to_contain_text(f"{bids[0][0]} bids")
            self.tap(button(self.phones[player], f"Bid {price:,}"))
        expect(self.host.locator(".lot")).to_contain_text(f"{player} bids {price:,}")
        self.tap(button(self.host, f"Sold to {bids[-1][0]}"))

    def auction_by_phones(self, horse, buyer):
        """At the card's price, with no tap of the host's: the others pass, and the one who is left buys."""
        auction = self.daemon.state["bank"]["auction"]
        rivals = [one["name"] for one in auction["bidders"] if one["may_buy"] and one["name"] != buyer]
        price = auction["lot"]["price"]
        moves = [
            *((name, "pass", "I pass", {}) for name in rivals),
            (buyer, "buy", f"Buy for {price:,}", {"price": price}),
        ]
        for player, kind, label, fields in moves:
            if page := self.phones.get(player):
                expect(page.locator(".step .lot")).to_have_attribute("data-number", str(horse))
                self.tap(button(page, label))
            else:
                self.send(player, kind, number=horse, player=player, **fields)

    def training(self, throws, forms):
        if page := self.phones.get(first := throws[0][0]):
            self.tap(button(page, "I threw highest"))
        else:
            self.send(first, "starter", player=first)
        for player, horse, money, steps in throws:
            if not (page := self.phones.get(player)):
                self.send(player, "train", number=horse, money=money, steps=steps)
                self.send(player, "trained", number=horse, finished=True)
                continue
            expect(page.locator(".step .whose-turn")).to_have_text(f"{player} throws for {horse}. Horse {horse}.")
            labels = [f"{money:+,}"] * bool(money) + ["Form up" if steps > 0 else "Form down"] * bool(steps)
            for label in (*labels, "Has finished"):
                self.tap(button(page, label))
        expect(self.host.locator(".whose-turn")).to_have_text("Every horse has finished.")

    def enter(self, player, horse, instead):
        if player in self.guests and player not in self.phones:
            self.send(player, "enter", number=horse, instead=instead)
        else:
            if player not in self.phones:
                self.tap(button(self.host, "Resting horses"), commands=False)
            self.tap(self.phones.get(player, self.host).locator(f'.reserves [data-number="{horse}"]'))
        expect(self.host.locator(f'.lanes [data-number="{horse}"]')).to_be_visible()

    def bets(self, stakes):
        for (player, horse), chips in stakes.items():
            for chip in chips:
                if player not in self.phones:
                    self.send(player, "chip", player=player, number=horse, amount=chip)
                    continue
                row = self.phones[player].get_by_role("group", name=f"Horse {horse}", exact=True)
                self.tap(row.get_by_role("button", name=f"{chip:,}", exact=True))
        for page in self.phones.values():
            self.tap(button(page, "All my chips are in"))
        for player in self.guests.keys() - self.phones.keys():
            self.send(player, "done", player=player)
        expect(self.host.locator(".tote-grid thead th").filter(has_text="✓")).to_have_count(len(self.guests))

    def odds(self, times):
        if (turn_over := button(self.host, "Show the sums")).is_visible():
            self.tap(turn_over, commands=False)
        self.book(self.host.get_by_label("Odds"), times.replace(".", ","))

    def look_up(self, player, times):
        """That player enters the missing odds on their own phone."""
        self.type(self.phones[player].get_by_label("Odds"), times)
        self.tap(self.phones[player].get_by_role("button", name="Save").first)

    def borrow(self, player):
        self.tap(self.host.locator(f'.purse[data-name="{player}"]'), commands=False)
        self.tap(button(self.host, "Take a loan"))
        self.tap(button(self.host, "Close"), commands=False)

    def sell(self, horse):
        owner = next(one["owner"] for one in self.daemon.state["bank"]["horses"] if one["number"] == horse)
        if owner in self.guests and owner not in self.phones:
            self.send(owner, "sell", number=horse)
        else:
            self.tap(self.phones.get(owner, self.host).locator(f'.step [data-number="{horse}"]'))
        expect(self.host.locator(f'.step [data-number="{horse}"]')).to_have_attribute("aria-pressed", "true")


def fill_card(row, card):
    """Two fields and two taps, of which the last saves. `row` is the auction's, or the sheet that a tile opens."""
    row.get_by_label("Name").fill(card["name"])
    row.get_by_label("Price", exact=True).fill(str(card["price"]))
    for end in ("lowest", "highest"):
        row.get_by_role("group", name="Form").get_by_role("button", name=card[end], exact=True).click()
    if card["lowest"] == card["highest"]:
        row.get_by_role("button", name="Save").click()


def copy_card(page, card):
    """From the tiles of a player's lobby, or of My box."""
    page.locator(f'.box-tiles [data-part="horses"][data-number="{card["number"]}"]').last.click()
    fill_card(sheet := page.get_by_role("dialog", name=f"Horse {card['number']}", exact=True), card)
    expect(sheet).to_have_count(0)
