"""Ready Set Bet's bank on the page, among other hosts, slow players and bad Wi-Fi. Every VIP card here is made up."""

from playwright.sync_api import expect

from tests.support.joining import join_on
from tests.support.menu import open_from_menu
from tests.support.rsb_page import close_dialogs, enter_by_hand, expect_money, sheet, square
from tests.web.test_bank_page import FOUR_WINS
from tests.web.test_many_hands import HASTY, cut_off


def test_what_was_lost_on_the_way_is_named_counts_once_and_is_never_dropped_unsaid(served, phone):
    served.seat("Ada", "Bo", "Di")
    served.roll(*FOUR_WINS)
    page = phone(served, host=True, script=HASTY, reduced_motion="reduce")
    unsaved = page.locator(".unsaved")
    page.locator(".who").get_by_role("button", name="Ada").click()
    cut_off(page)
    square(page, "win:4", 2).click()
    square(page, "prop:4>5").click()
    expect(unsaved.locator("span")).to_contain_text("the 2 of Ada on Win 4, the 3 of Ada on 4 beats 5.")
    expect(page.locator(".token")).to_have_text(["3", "4", "5"])  # the next tap must not take an unsaved one's value
    open_from_menu(page, "Players", "Di", "Adjustment")
    page.get_by_label("Amount").fill("4")
    page.get_by_role("button", name="Adjust the money").click()
    expect(unsaved.locator("span")).to_contain_text("Adjust the money")
    page.unroute("**/api/commands")
    page.get_by_role("button", name="Adjust the money").click()
    expect_money([page], Di=4)
    close_dialogs(page)

    served.place("Bo", 2, "win:4", 2)
    served.command("use-cards", cards="props", used=False)
    page.get_by_role("button", name="Send again").click()
    expect(sheet(page)).to_contain_text("the 2 of Ada on Win 4. Bo has a token there already.")
    page.get_by_role("button", name="Do it anyway").click()
    expect_money([page], Ada=14, Di=4)
    expect(unsaved).to_contain_text("the 3 of Ada on 4 beats 5. That card is not on the table.")

    # The token that the host allowed was one of the five.
    for value, horse in zip((3, 3, 4, 5), "5678", strict=True):
        served.place("Ada", value, f"win:{horse}")
    expect(page.locator(".token")).to_have_count(0)
    square(page, "show:4").click()
    expect(page.locator(".notice")).to_contain_text("Ada has no tokens left")
    assert len(served.state["sheet"]["tokens"]) == 6


def test_a_slow_player_keeps_the_board_and_one_who_is_removed_loses_it(served, phone):
    served.seat("Ada", "Bo", "Di")
    served.roll(*FOUR_WINS)
    ada = phone(served, seat="Ada", reduced_motion="reduce")
    enter_by_hand(ada)
    square(ada, "win:4", 2).click()
    expect_money([ada], Ada=14)
    ada.evaluate("performance.now = () => 1e6")  # and then she talks for a while
    served.next()
    expect(ada.locator("main")).to_have_attribute("data-status", "waiting")
    served.roll(7)
    expect(ada.locator("main")).to_have_attribute("data-status", "running")
    square(ada, "win:4", 1).click()
    expect_money([ada], Ada=14 + 18)
    ada.evaluate("performance.now = () => 0")  # her finger is on the board as race 2 ends
    served.roll(*FOUR_WINS)
    expect(ada.locator("main")).to_have_attribute("data-status", "finished")
    expect(ada.locator(".rack")).to_contain_text("Race 1")

    for index in (1, 2):
        served.command("lift", player="Ada", bet="win:4", square=index, race=1)
    served.command("remove-player", player="Ada")
    expect(ada.locator(".notice")).to_have_text("This phone no longer plays as Ada.")
    expect(ada.locator("button.square")).to_have_count(0)
    expect(ada.locator(".square").first).to_be_visible()


def test_a_tap_takes_nothing_away_and_a_latecomer_waits_for_the_next_race(served, phone):
    served.seat("Ada", "Bo", "Cy")
    served.command("vip-cards", cards=[{"id": "t", "name": "One more", "kind": "token", "value": 2}])
    served.command("hold", player="Ada", card="t")
    page = phone(served, host=True, reduced_motion="reduce")
    open_from_menu(page, "Players", "Add a name")
    served.roll(*FOUR_WINS)
    expect(page.get_by_label("Joins from")).to_have_value("2")
    join_on(page, "Di", "lime")
    expect(page.locator(".player-list button", has_text="Di")).to_contain_text("races: 2, 3, 4")
    close_dialogs(page)

    page.locator(".who").get_by_role("button", name="Ada").press("Space")
    expect(page.locator(".token")).to_have_text(["2", "2", "3", "3", "4", "5"])
    # Another phone enters the same token, and then the same card, an instant before this one.
    served.place("Ada", 2, "prop:4>5")
    expect_money([page], Ada=6)
    square(page, "prop:4>5").click()
    expect(sheet(page)).to_contain_text("Lift the 2 of Ada on 4 beats 5?")
    close_dialogs(page)
    page.locator(".books").get_by_role("button", name="Cards").click()
    sheet(page).get_by_role("button", name="4 beats 6").click()
    expect(sheet(page)).to_contain_text("That makes these tokens void: the 2 of Ada on 4 beats 5.")
    page.keyboard.press("Escape")
    served.command("deal", bet="prop:4>5")
    expect(sheet(page)).to_contain_text("Prop cards: 1 of 5")
    sheet(page).get_by_role("button", name="4 beats 5").click()
    expect(sheet(page)).to_contain_text("4 beats 5 is picked already.")
    assert (served.money["Ada"], served.state["sheet"]["cards"]) == (6, ["prop:4>5"])
    close_dialogs(page)

    # The question about missing tokens follows the table, and goes when another host has answered it.
    page.locator(".desk .next").click()
    expect(sheet(page)).to_contain_text("Tokens not entered: Ada, Bo, Cy.")
    served.command("done", player="Bo")
    expect(sheet(page)).to_contain_text("Tokens not entered: Ada, Cy.")
    served.next()
    expect(page.get_by_role("dialog")).to_have_count(0)

    # An earlier race's sheet is fetched, and the rack must not wait for it.
    page.locator(".tabs").get_by_role("button", name="Race 1").click()
    expect(page.locator(".token")).to_have_count(5)
    page.route("**/reports/sheet-1", lambda route: route.abort())
    for horse in "567":
        with page.expect_response("**/api/commands"):
            square(page, f"win:{horse}").click()
    page.unroute("**/reports/sheet-1")
    expect(page.locator(".grid .tokens b")).to_have_text(["2A", "3A", "3A"])
