"""Entering a VIP card on the page."""

from playwright.sync_api import expect


def describe_vip_card(page, kind, *keys):
    """In the sheet that is open. `kind` is a tile's `data-kind`, and each key is the text on a button."""
    page.locator(f"dialog[open] [data-kind={kind}]").click()
    _press(page, keys)


def take_vip_card(page, kind, *keys):
    """From a player's own resting screen, in one tap more than there are `keys`. A known card is one key."""
    page.locator(f".vip-offer [data-kind={kind}]").click()
    _press(page, keys)


def _press(page, keys):
    for key in keys:
        page.locator(".vip-questions button").filter(has=page.get_by_text(key, exact=True)).first.click()
    expect(page.locator(".vip-questions")).to_have_count(0)
