"""Hands that run a V65 race on the page. Each waits for the table's answer."""

from playwright.sync_api import expect


def _tap(key):
    with key.page.expect_response("**/api/commands") as answer:
        key.click()
    assert answer.value.ok, answer.value.text()


def finish_key(host, horse):
    return host.locator(f'.finish-keys [data-horse="{horse}"] .finisher')


def bring_home(host, *horses):
    """On the board: one tap for each."""
    for horse in horses:
        _tap(finish_key(host, horse))


def throw(own, trot):
    """On a player's phone, as soon as it shows their keys."""
    _tap(own.locator(".own-throw").get_by_role("button", name=str(trot), exact=True))


def confirm_home(page):
    """The horse that the page asks about at the line."""
    expect(question := page.locator(".at-the-line")).to_be_visible()
    _tap(question.locator(".primary"))
