"""Looking at a past game is only looking."""

from playwright.sync_api import expect

from tests.support.browser import spaces_shown
from tests.support.menu import open_from_menu, open_menu
from tests.support.races import TIED_RACE


def test_a_finished_game_is_opened_on_one_phone_and_put_back_only_after_a_question(served, phone, axe):
    served.command("set", names={"7": {"name": "<i>Lyn"}})
    served.seat("Ada", "Bo", "Cy")
    for race in (TIED_RACE, *[[4] * 6] * 3):
        served.roll(*race)
        served.next()
    served.command("new-game", game="ready-set-bet")
    served.roll(9)
    live = served.state
    for page in (watcher := phone(served), host := phone(served, host=True)):
        open_from_menu(page, "History")
        page.locator("article", has_text="Race 1: 7 <i>Lyn").get_by_role("button", name="Open").click()
        sheet = page.get_by_role("dialog").last
        expect(sheet.get_by_role("region", name="Race 1").get_by_role("listitem")).to_have_text(
            ["no. 1 7 <i>Lyn", "no. 2 8, 9", "no. 4 2/3", "no. 5 5", "no. 6 11/12", "no. 7 4, 6, 10"]
        )
        expect(sheet.locator(".standings bdi")).to_have_text(["Ada", "Bo", "Cy"])
    expect(watcher.locator("dialog button")).not_to_contain_text(["every"])
    axe(host)

    sheet.get_by_role("button", name="Put back on the table").click()
    expect(host.get_by_role("dialog").last).to_contain_text("takes the place of the game in progress")
    host.keyboard.press("Escape")
    expect(host.get_by_role("dialog")).to_have_count(3)
    assert served.state == live
    for _asked_and_answered in range(2):
        host.get_by_role("dialog").last.get_by_role("button", name="Put back on the table").click()
    expect(watcher.locator("h1")).to_have_text("Race 4 of 4")


def test_a_rerun_asks_first_and_leaves_everybody_a_menu(served, phone):
    served.roll(*[4] * 6)
    served.next()
    host, watcher = phone(served, host=True, path="/?view=tv"), phone(served)
    open_from_menu(host, "History", "Open", "Rerun on every screen")
    expect(host.get_by_role("dialog").last).to_contain_text("instead of the game in progress")
    host.get_by_role("dialog").last.get_by_role("button", name="Rerun on every screen").click()
    expect(watcher.locator("h1")).to_have_text("Rerun of race 1")
    expect(watcher.locator('[data-horse="4"]')).not_to_have_attribute("data-space", "0")
    open_menu(watcher)
    expect(watcher.get_by_role("dialog")).to_contain_text("The host is showing a past race.")
    watcher.get_by_role("button", name="Become the host").click()
    expect(watcher.get_by_label("Host code")).to_be_editable()
    host.get_by_role("button", name="Stop").click()
    expect(watcher.locator("h1")).to_have_text("Race 2 of 4")
    assert spaces_shown(watcher)["4"] == 0

    served.command("new-game", game="ready-set-bet")
    expect(host.locator("h1")).to_have_text("Race 1 of 4")
    open_from_menu(host, "History", "Resume")  # nothing is in progress, so nothing is asked
    expect(watcher.locator("h1")).to_have_text("Race 2 of 4")
