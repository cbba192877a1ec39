"""Hands that play V65 by taps, for `PaperGame`: a host alone, or six players with a phone each."""

from collections import defaultdict
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.counting import work_done
from tests.support.v65 import BOX, CARDS
from tests.support.waiting import until

# By the page's reckoning each tap comes a second after the last, so none is a double tap and no test waits for that.
UNHURRIED = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  let taps = 0;
  addEventListener("pointerdown", () => taps++, true);
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return get.call(this) + 1000 * taps; } });
}
"""


def button(within, name):
    """By its own words, which is much quicker than by its role."""
    return within.locator(f'button:is(:text-is("{name}"), [aria-label="{name}"]):visible').last


def tap(key):
    """Waits for the table to take the command."""
    with key.page.expect_response("**/api/commands") as answer:
        key.click()
    assert answer.value.ok, answer.value.text()


def book(field, text):
    field.fill(text)
    with field.page.expect_response("**/api/commands") as answer:
        field.blur()
    assert answer.value.ok, answer.value.text()


def close_sheets(page):
    for left in reversed(range(page.locator("dialog").count())):
        button(page, "Close").click()
        expect(page.locator("dialog")).to_have_count(left)
    page.wait_for_function("() => !history.state?.sheets")  # the browser then puts the page back as it lay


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


def copy_programme(page):
    """From the first race's tile. Each race that is saved opens the next."""
    page.locator('.box-tiles [data-part="races"]').first.click()
    for race in BOX["races"]:
        sheet = page.locator(f'dialog[aria-label="Race {race["number"]}"]')
        button(sheet, race["distance"].title()).click()
        for name, money in [("fee", race["fee"]), *((f"prizes[{at}]", one) for at, one in enumerate(race["prizes"]))]:
            sheet.locator(f'[name="{name}"]').fill(str(money))
        button(sheet, "Save").click()
    expect(page.locator("dialog")).to_have_count(0)


def fill_sheet(page, **fields):
    """The form of the track or the loan."""
    for name, value in fields.items():
        page.locator(f'dialog [name="{name}"]').fill(str(value))
    button(page.locator("dialog"), "Save").click()
    expect(page.locator("dialog")).to_have_count(0)


class HostAlone:
    """With paper money, on the board. `work` has the host's taps and fields, under such names as "auction 3".

    A race's are all from its line-up to the end of its payout.
    """

    def __init__(self, table, host):
        self.table, self.host, self.work = table, host, defaultdict(list)

    def note_work(self, state):
        part = "race" if state["step"] in ("line-up", "payout") else state["step"]
        self.work[f"{part} {state['race']['number']}"] += work_done(self.host)

    @contextmanager
    def errand(self):
        """Something that the host seldom does, and may scroll for. It is not counted."""
        self.note_work(self.table.state)
        yield self.host
        close_sheets(self.host)
        self.host.evaluate("sessionStorage.removeItem('work'), scrollTo(0, 0)")

    def settled(self):
        state = self.table.state
        expect(self.host.locator("main")).to_have_attribute("data-step", state["step"])
        cash = [f"{player['cash']:,}" for player in state["bank"]["players"]]
        expect(self.host.locator(".purse b")).to_have_text(cash)
        return state

    def go_on(self):
        state = self.settled()
        if state["step"] == "sell-back" and not state["rules"]["cashless"]:
            button(self.host, "Show the sums").click()
        tap(self.host.locator(".onward .next"))
        self.note_work(state)

    def buy(self, horse, player, price):
        self.host.locator(f'.step .lot[data-number="{horse}"]').wait_for()
        if typed := price != CARDS[horse]["price"]:
            self.host.locator('.raises [name="price"]').fill(str(price))
        tap(self.host.locator(f'.bidders [data-name="{player}"]'))
        if not typed:
            tap(button(self.host, f"Sold to {player}"))

    def train(self, player, horse, money):
        tap(self.host.locator(".starters button", has_text=player))
        self.train_on(self.host, player, horse, money)

    def train_on(self, page, player, horse, money):
        expect(page.locator(".step .whose-turn")).to_have_text(f"{player} throws for {horse}. Horse {horse}.")
        for label in (f"{money:+,}", "Form up", "Has finished"):
            tap(button(page, label))

    def run(self, chance):
        order = chance.sample([trotter["name"] for trotter in self.table.race["trotters"]], 5)
        for horse in order:
            tap(self.host.locator(f'.finish-keys [data-horse="{horse}"] .finisher'))
        return order

    def bet(self, stakes):
        for chip in {chip for _, chip in stakes.values()}:
            button(self.host.locator(".chips"), f"{chip:,}").click()
            for player, (horse, its) in stakes.items():
                if its == chip:
                    tap(self.host.locator(f'.tote-grid [data-name="{player}"][data-number="{horse}"]'))
        button(self.host, "Show the sums").click()

    def odds(self, times, are_new):
        if are_new:
            self.look_up(str(times).replace(".", ","))
        expect(self.host.locator('.step [name="times"]')).to_have_value(str(times))
        expect(self.host.locator(".step .remembered")).to_be_visible(visible=not are_new)

    def look_up(self, times):
        expect(self.host.locator(".step-foot")).to_contain_text("The odds are missing.")
        book(self.host.locator('.step [name="times"]'), times)

    def read_sums(self, gains):
        orders = [f"{'Collect' if gain < 0 else 'Pay out'} {abs(gain):,}" for gain in gains.values()]
        expect(self.host.locator(".step .nets b")).to_have_text(orders)

    def borrow(self, player):
        with self.errand() as host:
            host.locator(f'.purse[data-name="{player}"]').click()
            tap(button(host, "Take a loan"))

    def sell(self, horse, player):
        tap(self.host.locator(f'.step .sale [data-number="{horse}"]'))


class OwnPhones(HostAlone):
    """With the bank. `phones` has each player's page, and the host does only what no player can."""

    def __init__(self, table, host, phones):
        super().__init__(table, host)
        self.phones = phones

    def go_on(self):
        state = self.table.state
        if state["step"] == "line-up" and not (state["race"]["on_board"] or state["race"]["length"]):
            own, *_ = self.phones.values()
            button(own, "Enter the length of the track").click()
            fill_sheet(own, short=2, long=2)
        super().go_on()

    def buy(self, horse, player, price):
        self._bid_for(horse, player, price)
        until(lambda: (self.table.state["bank"]["auction"]["lot"] or {}).get("number") != horse)

    def _bid_for(self, horse, player, price):
        """The second auction is left to the players. In the others the host's hammer spares them their passes."""
        state, own = self.table.state, self.phones[player]
        auction, lot = state["bank"]["auction"], f'.step .lot[data-number="{horse}"]'
        own.locator(lot).wait_for()
        if "name" not in auction["lot"]:
            fill_card(own.locator(".step"), CARDS[horse])
        rivals = [self.phones[one["name"]] for one in auction["bidders"] if one["may_buy"] and one["name"] != player]
        if not rivals:
            return tap(button(own, f"Buy for {price:,}"))
        if price != (least := CARDS[horse]["price"]):
            tap(button(rivals[0], f"Bid {least:,}"))
            expect(own.locator(lot)).to_contain_text(f"bids {least:,}")
        tap(button(own, f"Bid {price:,}"))
        if state["race"]["number"] != 3:
            return tap(button(self.host, f"Sold to {player}"))
        for rival in rivals:
            expect(rival.locator(lot)).to_contain_text(f"{player} bids {price:,}")
            tap(button(rival, "I pass"))
        return None

    def train(self, player, horse, money):
        tap(button(self.phones[player], "I threw highest"))
        self.train_on(self.phones[player], player, horse, money)

    def run(self, chance):
        if self.table.race["on_board"]:
            return super().run(chance)
        owners = {horse["name"]: self.phones[horse["owner"]] for horse in self.table.state["field"]}
        order = []
        while (race := self.table.race)["status"] == "running":
            # Nobody holds up the others' throws for their own finish.
            throws = race["turn"] and race["turn"] not in race["arriving"]
            own = owners[horse := race["turn"] if throws else race["arriving"][0]]
            keys = own.locator("main:not(.resting)")
            tap(button(keys.locator(".own-throw"), chance.choice("45")) if throws else button(keys, f"{horse}: Home"))
            order += [] if throws else [horse]
        return order

    def bet(self, stakes):
        for player, own in self.phones.items():
            if player in stakes:
                horse, chip = stakes[player]
                tap(button(own.locator(f'.own-chips[aria-label="Horse {horse}"]'), f"{chip:,}"))
                expect(own.locator(f'.own-chips[aria-label="Horse {horse}"] b')).to_have_text(f"{chip:,}")
            tap(button(own, "All my chips are in"))

    def look_up(self, times):
        expect(self.host.locator(".step-foot")).to_contain_text("The odds are missing.")
        *_, own = self.phones.values()
        expect(own.locator(".own-result")).to_contain_text("Not final yet")
        own.locator('.look-up [name="times"]').fill(times)
        tap(own.locator(".look-up .primary"))

    def read_sums(self, gains):
        for player, gain in gains.items():
            expect(self.phones[player].locator(".own-result .gain b")).to_have_text(signed(gain))

    def borrow(self, player):
        (own := self.phones[player]).locator('[data-step="auction"] .own-purse').click()
        tap(button(own, "Take a loan"))
        close_sheets(own)

    def sell(self, horse, player):
        tap(self.phones[player].locator(f'.step .sale [data-number="{horse}"]'))


def signed(money):
    return f"{money:+,}" if money else "0"
