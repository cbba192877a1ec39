"""The menu says who rolls."""

from playwright.sync_api import expect

from tests.support.menu import menu_item


def test_the_page_follows_who_rolls(served, phone):
    page = phone(served, host=True)
    die, note = page.get_by_role("button", name="Automatic dice"), page.locator(".bars-home .no-camera")
    served.command("set", pace=30)
    for pressed in ("true", "false"):
        die.press("Space", delay=300)  # held, or the second would be a double tap
        expect(die).to_have_attribute("aria-pressed", pressed)
    served.command("new-game", game="ready-set-bet")
    expect(page.locator("main")).to_have_attribute("data-status", "waiting")
    menu_item(page, "Who rolls?").select_option("The camera reads them")
    page.keyboard.press("Escape")
    expect(die).to_be_hidden()
    note.get_by_role("button", name="Use a phone as the camera").click()
    page.get_by_role("button", name="Camera set-up").click()
    expect(page.get_by_role("dialog", name="Camera set-up").locator('[name="camera.source"]')).to_have_value("phone")
    served.command("set", rolls="companion")
    expect(page.get_by_role("button", name="Let them count")).to_be_visible()
    page.keyboard.press("Escape")
    expect(note).to_be_hidden()
    page.get_by_role("button", name="Start the race").click()
    expect(die).to_have_attribute("aria-pressed", "true")
