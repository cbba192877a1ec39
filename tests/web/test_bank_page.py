"""Ready Set Bet's bank on the page. Every VIP card here is made up."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SIDEWAYS, UPRIGHT
from tests.support.menu import open_from_menu
from tests.support.rsb_page import square
from tests.web.test_evening import close_dialogs, expect_money

FOUR_WINS = [4] * 6


def sheet(page):
    return page.get_by_role("dialog").last


def test_vip_cards_are_played_from_a_phone_that_outlives_a_new_name(served, phone, axe):
    served.seat("Ada", "Bo", "Cy")
    served.roll(*FOUR_WINS)
    host = phone(served, host=True, reduced_motion="reduce")
    ada = phone(served, seat="Ada", reduced_motion="reduce")
    side_bet = {"id": "b", "name": "Hunch", "kind": "side-bet", "best": 1, "worst": 2, "gain": 6}
    served.command("vip-cards", cards=[{"id": "t", "name": "One more", "kind": "token", "value": 7}, side_bet])
    for card in "tb":
        served.command("hold", player="Ada", card=card)
    open_from_menu(host, "Players", "Ada")
    axe(host)
    sheet(host).get_by_label("Name").fill("Adele")
    sheet(host).get_by_role("button", name="Save").click()
    expect(ada.locator(".nameplate")).to_contain_text("Adele")
    expect(ada.get_by_role("button", name="Other")).to_have_count(0)
    ada.get_by_role("button", name="7, One more").click()
    square(ada, "win:4", 2).click()
    ada.get_by_label("Hunch").select_option("4")
    expect_money([host], Adele=7 * 7 + 6)
    expect(ada.locator(".token")).to_have_text(["2", "3", "3", "4", "5"])
    ada.get_by_role("button", name="All entered").click()
    expect(host.locator(".who [data-finished] bdi")).to_have_text(["Adele"])


def test_the_host_sets_the_rules_aside_with_the_token_that_was_chosen_and_it_is_marked(served, phone):
    served.seat("Ada", "Bo", "Cy")
    served.roll(*FOUR_WINS)
    served.place("Bo", 2, "win:4", 2)
    served.place("Ada", 2, "prop:4>5")
    served.command("use-cards", cards="props", used=False, overrule=True)
    page = phone(served, host=True, reduced_motion="reduce")
    page.locator(".who").get_by_role("button", name="Ada").click()
    square(page, "prop:4>5").click()
    page.get_by_role("button", name="Lift it").click()
    expect(page.locator(".token")).to_have_count(5)
    page.locator(".rack").get_by_role("button", name="5", exact=True).click()
    page.get_by_role("button", name="Other").click()
    square(page, "win:4", 1).click()
    expect_money([page], Ada=5 * 6)
    page.locator(".rack").get_by_role("button", name="4", exact=True).click()
    square(page, "win:4", 2).click()
    page.get_by_role("button", name="Do it anyway").click()
    expect_money([page], Ada=5 * 6 + 4 * 7)
    expect(page.locator(".account em")).to_have_text([" ★ allowed by the host"] * 2)
    expect(page.locator(".token")).to_have_text(["2", "3", "3", "5"])


def test_with_race_1_open_its_money_cards_and_winner_are_changed(served, phone):
    served.seat("Ada", "Bo", "Cy")
    served.roll(*[10] * 5, *FOUR_WINS)
    served.place("Ada", 5, "win:10", 2)
    served.next()
    page = phone(served, host=True, reduced_motion="reduce")
    page.locator(".tabs").get_by_role("button", name="Race 1").click()
    open_from_menu(page, "Players", "Bo", "Adjustment")
    page.get_by_label("Amount").fill("4")
    page.get_by_role("button", name="Adjust the money").click()
    expect_money([page], Bo=4)
    close_dialogs(page)
    page.locator(".account").get_by_role("button", name="Remove").click()
    expect(sheet(page)).to_contain_text("Remove this from the account of Bo: Adjustment +4?")
    sheet(page).get_by_role("button", name="Remove").click()
    expect_money([page], Bo=0)
    page.locator(".books").get_by_role("button", name="Cards").click()
    sheet(page).get_by_role("button", name="4 beats 5").click()
    expect(sheet(page)).to_contain_text("Prop cards: 1 of 5")
    assert [race["cards"] for race in served.state["set_ups"][:2]] == [["prop:4>5"], []]
    close_dialogs(page)
    page.get_by_role("button", name="Correct a roll of this race").click()
    page.get_by_role("button", name="Roll 11: 4").click()
    sheet(page).get_by_role("button", name="10", exact=True).click()
    page.get_by_role("button", name="Do it anyway").click()
    expect(sheet(page)).to_contain_text("Race 1 is short of the finish")
    sheet(page).get_by_role("button", name="10", exact=True).click()
    expect_money([page], Ada=35)


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_the_rack_of_nine_players_leaves_the_screen_to_the_board(served, phone, size):
    served.seat(*(f"{letter}leksandra Katarzyna" for letter in "ABCDEFGH"))
    served.command("join", name="The house", house=True)
    served.roll(*FOUR_WINS)
    page = phone(served, host=True, size=size, reduced_motion="reduce")
    page.locator(".who button").first.click()
    expect(page.locator(".token")).to_have_count(4)
    assert page.locator(".rack").bounding_box()["height"] < size[1] / 3


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_the_callout_holds_all_nine_figures_after_a_correction(served, phone, size):
    served.roll(*[4] * 5, 7, 3, 5, 6, 8, 9, 10, 11)
    page = phone(served, host=True, size=size, reduced_motion="reduce")
    for correct in (lambda: served.correct(6, 4), served.undo):
        correct()
        expect(page.locator("main")).to_have_attribute("data-status", served.race["status"])
        expect(page.locator(".callout .move")).to_have_count(9)
        frame = page.locator(".callout").bounding_box()
        for box in (move.bounding_box() for move in page.locator(".callout .move").all()):
            assert frame["y"] <= box["y"] <= frame["y"] + frame["height"] - box["height"]
