"""The menu is short, and says who rolls."""

from playwright.sync_api import expect

from companion.languages import languages
from tests.support.fit import misfits
from tests.support.menu import menu_item, open_menu

CONTROLS = "dialog :is(button, a, select, input)"


def test_each_part_of_the_menu_is_one_small_screen_in_any_language(served, phone):
    served.command("set", rolls="companion")
    served.roll(7), served.undo()
    host, watcher = phone(served, host=True), phone(served)
    for language in languages():
        served.command("set", language=language)
        for page, parts in ((host, ("play", "settings")), (watcher, ())):
            expect(page.locator("html")).to_have_attribute("lang", language)
            expect(page.locator("dialog")).to_have_count(0)
            open_menu(page)
            assert misfits(page, CONTROLS) == [], language
            for part in parts:
                page.locator(f'[data-opens="{part}"]').click()
                assert misfits(page, CONTROLS) == [], (language, part)
                page.locator(".sheet-head button").first.click()
            page.keyboard.press("Escape")


def test_the_page_follows_who_rolls(served, phone):
    page = phone(served, host=True)
    die, note = page.get_by_role("button", name="Automatic dice"), page.locator(".bars-home .no-camera")
    expect(die).to_be_visible()
    menu_item(page, "Who rolls?").select_option("The camera reads them")
    page.keyboard.press("Escape")
    expect(die).to_be_hidden()
    note.get_by_role("button", name="Set it up").click()
    expect(page.get_by_role("dialog", name="Camera set-up").locator('[name="camera.source"]')).to_have_value("off")
    served.command("set", rolls="companion")
    expect(page.get_by_role("button", name="Let them count")).to_be_visible()
    page.keyboard.press("Escape")
    expect(note).to_be_hidden()
    page.get_by_role("button", name="Start the race").click()
    expect(die).to_have_attribute("aria-pressed", "true")
