"""The end of a game with paper money, on the phones and the TV."""

from playwright.sync_api import expect

from tests.support import tv
from tests.support.fit import misfits
from tests.support.paper_money import enter_own_total, enter_totals, four_races, six_races


def test_a_player_enters_their_own_total_the_host_the_rest_and_the_tv_shows_the_podium(served, phone):
    four_races(served, "Ada", "Bo", "Cy")
    host, ada, screen = phone(served, host=True), phone(served, seat="Ada"), tv.open_tv(phone, served)
    expect(ada.locator(".own-total")).to_be_visible()
    assert misfits(ada, ".own-total input", ".own-total button") == []
    enter_own_total(ada, 35)
    expect(host.locator(".counting")).to_contain_text("No total yet: Bo, Cy.")
    assert misfits(host, ".counting button") == []
    expect(screen.locator("[data-counted]")).to_have_count(1)
    assert (tv.where(screen), tv.misfits(screen)) == ("counting", [])
    enter_totals(host, {"Bo": 35, "Cy": 0})
    expect(ada.locator(".ceremony li")).to_have_text(["1.Ada$35", "1.Bo$35", "3.Cy$0"])
    expect(screen.locator(".steps")).to_contain_text("AdaBo")


def test_the_host_names_the_players_of_six_races_without_the_bank(served, phone):
    six_races(served)
    host = phone(served, host=True)
    expect(phone(served).locator(".counting")).to_contain_text("Then tell the host your total.")
    host.get_by_role("button", name="Enter the totals").click()
    host.get_by_role("button", name="2", exact=True).click()
    host.get_by_role("textbox", name="Name").last.fill("Bo")
    host.keyboard.press("Enter")
    host.keyboard.type("41000")
    host.get_by_label("Total of Player 1").fill("-5")
    host.get_by_role("button", name="Done").click()
    expect(host.locator(".field-error")).to_contain_text("Enter a whole number from 0")
    host.get_by_label("Total of Player 1").fill("900")
    host.get_by_role("button", name="Done").click()
    expect(host.locator(".standings.final li")).to_have_text(["1.Bo41,000", "2.Player 1900"])


def test_a_player_whose_wifi_drops_as_the_game_ends_can_still_enter_their_total(served, phone):
    four_races(served, "Ada", "Bo", end=False)
    ada = phone(served, seat="Ada")
    ada.route("**/counting.js", lambda route: route.abort(), times=1)
    served.next()
    enter_own_total(ada, 35)
    expect(ada.get_by_role("button", name="Your total: 35")).to_be_visible()
