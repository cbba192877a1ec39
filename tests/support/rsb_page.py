"""Things done on Ready Set Bet's page."""

from playwright.sync_api import expect


def square(page, bet, index=0):
    return page.locator(f'.square[data-bet="{bet}"][data-square="{index}"]')


def tap_squares(page, *bets):
    """The tokens go down from the lowest. A bet may be a pair, with the number of its square."""
    for bet in bets:
        spot = square(page, *([bet] if isinstance(bet, str) else bet))
        lying = spot.locator(".tokens b").count()
        spot.click()
        expect(spot.locator(".tokens b").nth(lying)).to_be_attached()


def turn_to_the_bets(page):
    """By the key on the race's screen. After a finish the page turns by itself, some seconds later."""
    page.locator(".to-the-bets button").dispatch_event("click")
    expect(page.locator(".desk.in-front")).to_be_visible()


def expect_board_of(page, name):
    expect(page.locator(".rack .whose")).to_contain_text(name)


def expect_result(page, gain, place, *, final=True):
    expect(page.locator(".own-result .gain b")).to_have_text(gain)
    expect(page.locator(".own-result .place b")).to_have_text(str(place))
    expect(page.locator(".own-result .place span").first).to_have_text("Your place" if final else "Your place so far")


def dealt_cards(page):
    """Those on the screen, in their order."""
    return page.eval_on_selector_all(".dealt-card", "(cards) => cards.map((card) => card.dataset.bet)")
