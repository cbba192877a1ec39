"""Things done on Ready Set Bet's page."""

from playwright.sync_api import expect

from tests.support.tv import let_pass


def square(page, bet, index=0):
    return page.locator(f'.square[data-bet="{bet}"][data-square="{index}"]')


def tap_squares(page, *bets):
    """The tokens go down from the lowest. A bet may be a pair, with the number of its square."""
    for bet in bets:
        spot = square(page, *([bet] if isinstance(bet, str) else bet))
        lying = spot.locator(".tokens b").count()
        spot.click()
        expect(spot.locator(".tokens b").nth(lying)).to_be_attached()


def enter_by_hand(page, name=None):
    """From the finish to the board: a player's own, or for the host that of `name`."""
    (page.locator(".who button", has_text=name) if name else page.locator(".by-hand")).click()


def expect_board_of(page, name):
    expect(page.locator(".rack .whose")).to_contain_text(name)


def expect_result(page, gain, place, *, final=True):
    expect(page.locator(".own-result .gain b")).to_have_text(gain)
    expect(page.locator(".own-result .place b")).to_have_text(str(place))
    expect(page.locator(".own-result .place span").first).to_have_text("Your place" if final else "Your place so far")


def dealt_cards(page):
    """Those on the screen, in their order."""
    return page.eval_on_selector_all(".dealt-card", "(cards) => cards.map((card) => card.dataset.bet)")


def expect_money(pages, **money):
    for page in pages:
        for name, dollars in money.items():
            account = page.locator(".account", has=page.get_by_role("heading", name=name))
            expect(account.locator(".balance b")).to_have_text(f"${dollars}")


def sheet(page):
    return page.get_by_role("dialog").last


def close_dialogs(page):
    page.evaluate("document.querySelectorAll('dialog').forEach((dialog) => dialog.close())")


def watch_the_finish(page, seconds=30):
    """On a clock that stands still. The page turns to the bets, and the word of a roll that was taken back goes."""
    expect(page.locator("main")).to_have_attribute("data-status", "finished")
    let_pass(page, seconds)
    expect(page.locator(".desk.in-front")).to_be_visible()
