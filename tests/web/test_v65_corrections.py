"""Each kind of fact in V65, mended on the page long after it was entered."""

from playwright.sync_api import expect

from tests.support.v65 import BOX, CARDS, FORMS, NAMES, Commands, PaperGame, start
from tests.support.v65_page import UNHURRIED, book, button, tap


def test_each_mend_tells_the_banker_who_owes_what(served, phone):
    start(served, 6)
    paper = PaperGame(served, Commands(served), NAMES)
    paper.auction(range(1, 13), 2)
    paper.train()
    paper.race(1)
    paper.race(2)
    owner = dict(paper.owner)
    paper.sell_back()
    first_race, _ = races = served.request("/page/reports/races")[1]["races"][:2]
    winner, second, third, fourth = paper.orders[1][:4]
    page = phone(served, host=True, script=UNHURRIED, reduced_motion="reduce")
    sheet = page.locator('dialog[aria-label="Corrections"]')

    def part(race, title):
        (tab := button(sheet, f"Race {race}")).click()
        expect(tab).to_have_attribute("aria-pressed", "true")
        fold = sheet.locator("details").filter(has=page.get_by_text(title, exact=True))
        if fold.get_attribute("open") is None:
            fold.locator("summary").click()
        return fold

    def owed(money, entries=1):
        """The mend is then taken back."""
        rows = [f"{name}{'Collect' if money[name] < 0 else 'Pay out'} {abs(money[name]):,}" for name in sorted(money)]
        expect(sheet.locator(".difference li")).to_have_text(rows)
        for _ in range(entries):
            served.undo()
        expect(sheet.locator(".difference")).to_be_hidden()

    button(page, "Corrections").click()
    sale = next(sale for sale in first_race["purchases"] if sale["horse"] == winner)
    book(part(1, "Auction").get_by_label(f"Price of {winner}. Horse {winner}"), "8500")
    owed({sale["player"]: -8500 - sale["amount"]})

    ledger = served.request("/page/reports/ledger")[1]["ledger"]
    horse = next(one for one in sorted(paper.sold) if owner[one] != "Ada")
    its = sum(posting["amount"] for posting in ledger if posting["horse"] == horse and posting["kind"] != "stake")
    part(1, "Auction").get_by_label(f"Buyer of {horse}. Horse {horse}").select_option(label="Ada")
    owed({"Ada": its, owner[horse]: -its})

    book(part(1, "Money in training").get_by_label("Bo"), "900")
    owed({"Bo": 900 - first_race["training"].get("Bo", 0)})

    unmoved = paper.sold - {paper.orders[2][0], paper.orders[2][-1]}
    steady = next(one for one in races[1]["horses"] if one["number"] in unmoved and one["lowest"] != one["highest"])
    other = steady["highest" if steady["form"] == steady["lowest"] else "lowest"]
    part(2, "Forms at the start").get_by_label(f"Form of {steady['name']}", exact=True).select_option(label=other)
    owed({steady["owner"]: 1000 * (FORMS.index(other) - FORMS.index(steady["form"]))})

    tap(button(part(1, "Finishing order"), f"Move Horse {fourth} up"))
    owed({owner[third]: -500, owner[fourth]: 500})

    tap(button(part(1, "Finishing order"), f"Move Horse {second} up"))
    expect(sheet.locator(".difference")).to_contain_text("V65 ticks: Ada → 1")
    served.undo()
    expect(sheet.locator(".difference")).to_be_hidden()

    button(part(1, "Bets"), "Remove").click()
    part(1, "Bets").locator(f'[data-name="Ada"][data-number="{winner}"]').click()
    button(page.locator('dialog[aria-label="Are you sure?"]'), "Remove").click()
    expect(page.locator("dialog").last).to_contain_text("The odds of 2.5 were looked up for other totals.")
    tap(button(page, "Do it anyway"))
    expect(part(1, "Bets").get_by_label("Odds")).to_have_value("")
    served.command("odds", times=2.5, race=1)
    owed({"Ada": -750}, entries=2)

    book(part(1, "Bets").get_by_label("Odds"), "3,5")
    owed({"Ada": 500, "Bo": 500})

    tap(button(part(2, "Loans").locator('[data-name="Cy"]'), "Borrowed before"))
    owed({"Cy": 5000 - 250})

    tap(button(part(2, "Sell-back"), f"Keep {horse}. Horse {horse}"))
    owed({owner[horse]: -CARDS[horse]["price"] - 1000 * (paper.form[horse] - FORMS.index(CARDS[horse]["lowest"]))})

    for fee in (150, 100):
        served.command("box", box=BOX | {"races": [BOX["races"][0] | {"fee": fee}, *BOX["races"][1:]]})
        expect(sheet.locator(".difference b")).to_have_text(["Collect 50"] * 6 * (fee > 100))
    button(sheet, "Close").click()

    page.locator('.purse[data-name="Ada"]').click()
    button(page, "+35,000").click()
    page.locator('dialog[aria-label="Starting cash"]').get_by_label("Amount").fill("34 000")
    tap(button(page, "Save"))
    expect(page.locator(".account .balance b")).to_have_text(f"{paper.cash['Ada'] - 1000:,}")
    expect(page.locator("main .difference li")).to_have_text(["AdaCollect 1,000"])
