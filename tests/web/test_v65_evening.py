"""A whole evening of V65 in Chromium, for six players with their own phones.

To be quick, only the last player's phone is a browser, and the others send what theirs would. `PAGES=6` opens them all.
"""

import os

from playwright.sync_api import expect

from tests.support.v65 import BOX, CARDS, FORMS, NAMES, BusyGame, quick_race
from tests.support.v65_page import REMEMBER_TAPS, Taps, button, new_v65

PAGES = int(os.environ.get("PAGES", 1))


def mend_each_kind(taps, paper):
    """After race 4 and its sell-back. Each mend must tell the banker who owes what, and is then taken back."""
    page, daemon = taps.host, taps.daemon
    races = daemon.request("/page/reports/races")[1]["races"]
    owner = {horse["number"]: horse["owner"] for horse in races[0]["horses"]}
    winner, second, third, fourth = paper.orders[1][:4]
    sheet = page.get_by_role("dialog", name="Corrections")

    def part(race, title):
        taps.tap(tab := sheet.get_by_role("button", name=f"Race {race}"), commands=False)
        expect(tab).to_have_attribute("aria-pressed", "true")
        fold = sheet.locator("details").filter(has=page.get_by_text(title, exact=True))
        if fold.get_attribute("open") is None:
            taps.tap(fold.locator("summary"), commands=False)
        return fold

    def owed(money, entries=1):
        rows = [f"{name}{'Collect' if money[name] < 0 else 'Pay out'} {abs(money[name]):,}" for name in sorted(money)]
        expect(sheet.locator(".difference li")).to_have_text(rows)
        for _ in range(entries):
            daemon.undo()
        expect(sheet.locator(".difference")).to_be_hidden()

    def won(race, horse):
        return {player: sum(chips) for (player, backed), chips in paper.stakes[race].items() if backed == horse}

    button(page, "Corrections").click()
    sale = next(sale for sale in races[0]["purchases"] if sale["horse"] == winner)
    label = f"{winner}. Horse {winner}"
    taps.book(part(1, "Auction").get_by_label(f"Price of {label}"), "8500")
    owed({sale["player"]: -8500 - sale["amount"]})

    ledger = daemon.request("/page/reports/ledger")[1]["ledger"]
    horse = next(one for one in races[1]["sold"] if owner[one] != "Ada")
    its = sum(p["amount"] for p in ledger if p["horse"] == horse and p["race"] <= 2 and p["kind"] != "stake")
    part(1, "Auction").get_by_label(f"Buyer of {horse}. Horse {horse}").select_option(label="Ada")
    owed({"Ada": its, owner[horse]: -its})

    taps.book(part(1, "Money in training").get_by_label("Bo"), "900")
    owed({"Bo": 900 - races[0]["training"]["Bo"]})

    unmoved = set(races[3]["sold"]) - {paper.orders[4][0], paper.orders[4][-1]}
    sold = (one for one in races[3]["horses"] if one["number"] in unmoved)
    steady = next(one for one in sold if one["lowest"] != one["highest"])
    other = steady["highest" if steady["form"] == steady["lowest"] else "lowest"]
    part(4, "Forms at the start").get_by_label(f"Form of {steady['name']}", exact=True).select_option(label=other)
    owed({steady["owner"]: 1000 * (FORMS.index(other) - FORMS.index(steady["form"]))})

    taps.tap(part(1, "Finishing order").get_by_role("button", name=f"Move Horse {fourth} up"))
    owed({owner[third]: -500, owner[fourth]: 500})

    taps.tap(part(1, "Finishing order").get_by_role("button", name=f"Move Horse {second} up"))
    expect(sheet.locator(".difference")).to_contain_text("V65 ticks: Ada → 3")
    daemon.undo()

    taps.tap(part(1, "Bets").get_by_role("button", name="Remove"), commands=False)
    taps.tap(part(1, "Bets").locator(f'[data-name="Ada"][data-number="{winner}"]'), commands=False)
    taps.tap(button(page, "Remove"), commands=False)
    expect(page.get_by_role("dialog").last).to_contain_text("The odds of 2.5 were looked up for other totals.")
    taps.tap(button(page, "Do it anyway"))
    expect(part(1, "Bets").get_by_label("Odds")).to_have_value("")
    daemon.command("odds", times=2.5, race=1)
    owed({"Ada": -won(1, winner)["Ada"] * 3 // 2}, entries=2)

    taps.book(part(1, "Bets").get_by_label("Odds"), "3,5")
    owed(won(1, winner))

    taps.tap(part(2, "Loans").locator('[data-name="Cy"]').get_by_role("button", name="Borrowed before"))
    owed({"Cy": 5000 - 3 * 250})

    horse = races[3]["sold"][0]
    taps.tap(part(4, "Sell-back").get_by_role("button", name=f"Keep {horse}. "))
    seller = next(one["owner"] for one in races[3]["horses"] if one["number"] == horse)
    owed({seller: -CARDS[horse]["price"] - 1000 * (paper.form[horse] - FORMS.index(CARDS[horse]["lowest"]))})

    for fee in (150, 100):
        daemon.command("box", box=BOX | {"races": [BOX["races"][0] | {"fee": fee}, *BOX["races"][1:]]})
        expect(sheet.locator(".difference b")).to_have_text(["Collect 50"] * 6 * (fee > 100))
    button(page, "Close").click()


def sit_down(daemon, phone):
    quick_race(daemon.start())
    daemon.command("box", box=BOX)
    # The page shuffles the auctions with this.
    page = phone(daemon, host=True, script=REMEMBER_TAPS + "Math.random = () => 0.65;", reduced_motion="reduce")
    new_v65(page)
    for name in NAMES:
        daemon.command("join", name=name)
    daemon.next()
    page.locator('main[data-step="auction"]').wait_for()
    button(page, "Rules of this step").click()
    expect(page.get_by_role("dialog")).to_contain_text("Give each player 35,000")
    button(page, "Close").click()
    return page


def test_six_players_with_their_phones_late_mends_and_a_pulled_plug(daemon, phone):
    page = sit_down(daemon, phone)
    taps = Taps(page, daemon)
    taps.hand_out(phone, NAMES[-PAGES:])
    expect(taps.phones["Flo"].locator(".own-purse .line > b")).to_have_text("35,000")

    class Evening(BusyGame):
        def sell_back(self):
            super().sell_back()
            if daemon.race["number"] == 5:
                so_far = taps.count.copy()
                mend_each_kind(taps, self)
                taps.count = so_far
                daemon.kill()
                expect(page.locator(".offline")).to_be_visible()
                daemon.start()
                for one in (page, *taps.phones.values()):
                    expect(one.locator(".offline")).to_be_hidden()
                self.check()

    paper = Evening(daemon, taps, NAMES)
    paper.play()
    print("The host's taps:", taps.count.total(), taps.count, paper.cash)
    assert taps.count.total() <= 60
    standings = [f"{cash:,}" for cash in sorted(paper.cash.values(), reverse=True)]
    expect(taps.phones["Flo"].locator(".final b")).to_have_text(standings)
    page.locator('.purse[data-name="Ada"]').click()
    page.get_by_role("button", name="+30,000").click()
    page.get_by_role("dialog").last.get_by_label("Amount").fill("29 000")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".account .balance b")).to_have_text(f"{paper.cash['Ada'] - 1000:,}")
    button(page, "Close").click()
    expect(page.locator(".difference li")).to_have_text(["AdaCollect 1,000"])
    taps.tap(button(page, "That is done"))
    expect(page.locator(".difference")).to_be_hidden()
