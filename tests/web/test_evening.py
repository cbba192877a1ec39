"""A whole evening of Ready Set Bet, each player on a browser of their own."""

from playwright.sync_api import expect

from tests.support.browser import hear, turn_sound_on
from tests.support.menu import open_from_menu
from tests.support.races import TIED_RACE
from tests.support.rsb_page import square

CY = "<b>Cy</b> 🐎"


def place(page, value, bet, index=0):
    page.locator(".rack").get_by_role("button", name=str(value), exact=True).first.click()
    square(page, bet, index).click()
    expect(square(page, bet, index).locator(".tokens b").filter(has_text=str(value)).first).to_be_visible()


def close_dialogs(page):
    page.evaluate("document.querySelectorAll('dialog').forEach((dialog) => dialog.close())")


def expect_money(pages, **money):
    for page in pages:
        for name, dollars in money.items():
            account = page.locator(".account", has=page.get_by_role("heading", name=CY if name == "Cy" else name))
            expect(account.locator(".balance b")).to_have_text(f"${dollars}")


def test_four_races_with_three_players(daemon, phone):
    host = phone(daemon.start(), host=True, reduced_motion="reduce")
    daemon.seat("Ada", "Bo", CY)
    ada, bo, cy = phones = [phone(daemon, seat=name, reduced_motion="reduce") for name in ("Ada", "Bo", CY)]
    host.get_by_role("button", name="Cards").click()
    for card in ("9 beats 8", "7 beats 5, 9", "By a Nose"):
        host.get_by_role("button", name=card).click()
    expect(host.get_by_text("Exotic finishes: 1 of 1")).to_be_visible()
    close_dialogs(host)

    # 7 wins; 8 and 9 tie for second on 14.
    daemon.roll(*TIED_RACE)
    expect(ada.locator('.grid .square[data-outcome="won"]')).to_have_count(3 + 3 * 2 + 3 * 2)
    expect(square(ada, "prop:9>8")).to_contain_text("tie")
    for bet in ("show:8", "show:9", "exotic:by-a-nose", "show:5", "prop:7>5,9"):
        square(ada, bet).click()  # five tokens in five taps: 2, 3, 3, 4, 5
    place(bo, 5, "place:9", 1)
    place(bo, 4, "prop:9>8")
    place(cy, 5, "colour:red")
    square(cy, "place:9", 1).click()
    expect(cy.locator(".notice")).to_have_text("Bo has a token there already.")
    first = {"Ada": 2 * 1 + 3 * 2 + 3 * 5 + 5 * 2 - 3, "Bo": 5 * 3 - 1, "Cy": 0}
    expect_money([host, *phones], **first)
    daemon.command("hold", player="Bo", card="risky-gambler", race=2)
    host.locator(".desk").get_by_role("button", name="Next race").click()
    expect(host.get_by_role("dialog")).to_contain_text(f"Tokens not entered: Bo, {CY}.")
    host.get_by_role("dialog").get_by_role("button", name="Next race").click()
    expect(host.locator(".checklist")).to_contain_text("Each draws two VIP cards")

    # 4 wins from 6, until the first roll turns out to have been an 8.
    daemon.roll(6, 7, 6, *[4] * 6)
    place(bo, 5, "win:4", 2)
    place(bo, 2, "show:8")
    place(cy, 4, "place:6")
    expect_money([host], Bo=first["Bo"] + 5 * 7 + 2 - 2 - 1, Cy=4 * 2)
    daemon.kill()
    expect(bo.locator(".offline")).to_be_visible()
    daemon.start()
    host.get_by_role("button", name="Roll 1: 6").click()
    host.get_by_role("dialog").get_by_role("button", name="8").click()
    second = {"Ada": first["Ada"], "Bo": first["Bo"] + 5 * 7 + 2 * 1 + 2 * 2, "Cy": 4 * 2}
    expect_money([host, *phones], **second)
    daemon.next()

    # 11/12 wins. The host places for Ada, who also has a card that gives an extra 7 token.
    daemon.roll(9, *[12] * 6)
    host.locator(".who").get_by_role("button", name="Ada").click()
    place(host, 3, "colour:blue")
    host.get_by_role("button", name="Other").click()
    host.get_by_label("Token value").fill("7")
    square(host, "colour:blue").click()
    place(cy, 2, "win:7")
    place(cy, 3, "place:7")
    third = {"Ada": second["Ada"] + 3 * 5 + 7 * 5, "Bo": second["Bo"], "Cy": 0}
    expect_money([host, *phones], **third)
    daemon.next()

    # 10 wins, and a side bet brings Bo level with Ada.
    daemon.roll(5, *[10] * 6)
    place(cy, 5, "win:10", 1)
    open_from_menu(host, "Players", "Bo", "Adjustment")
    host.get_by_label("Amount").fill(str(third["Ada"] - third["Bo"]))
    host.get_by_label("Note").fill("side bet")
    host.get_by_role("button", name="Adjust the money").click()
    expect(bo.locator(".account").first).to_contain_text("side bet+25")
    close_dialogs(host)
    turn_sound_on(ada)
    host.locator(".desk").get_by_role("button", name="End the game").click()
    expect(host.get_by_role("dialog")).to_contain_text(
        f"Bo (races: 1, 2, 3, 4), {CY} (races: 1, 2, 3, 4), Ada (races: 2,"
    )
    host.get_by_role("button", name="They have no more bets").click()
    expect(cy.locator(".ceremony h2")).to_have_text("Final standings")
    expect(cy.locator(".ceremony li")).to_have_text(["1.Ada$80", "1.Bo$80", f"3.{CY}$30"])
    hear(ada, "sharing the victory, with 80 dollars each: Ada and Bo!")
    daemon.command("lift", player="Ada", bet="show:5", race=1)
    expect(cy.locator(".ceremony")).to_contain_text("Standings so far")
    expect(cy.locator(".ceremony")).to_contain_text("Tokens not entered: Ada (races: 1).")


def test_with_no_entry_at_all_the_board_shows_what_pays(served, phone):
    served.roll(*[4] * 6)
    page = phone(served)
    expect(page.locator(".grid .square")).to_have_count(63)
    expect(page.locator(".specials .square")).to_have_count(4)
    expect(page.locator(".cards .square:visible")).to_have_count(33)
    lit = page.eval_on_selector_all('[data-outcome="won"]', "(squares) => squares.map((square) => square.dataset.bet)")
    assert set(lit) == set(served.race["winning"])
    expect(square(page, "win:7")).to_contain_text("Win 7, 3× −4, loses")
    expect(page.locator(".grid")).to_be_in_viewport()


def test_the_host_overrules_a_square_and_corrects_a_race_that_has_been_left(served, phone):
    served.seat("Ada", "Bo", "Cy")
    served.roll(7, 7, 8, *[4] * 6)
    served.place("Ada", 5, "place:8")
    served.next()
    page = phone(served, host=True)
    page.locator(".tabs").get_by_role("button", name="Race 1").click()
    square(page, "place:8").click()
    page.get_by_role("button", name="pays", exact=True).click()
    expect_money([page], Ada=10)
    square(page, "place:8").click()
    page.get_by_role("button", name="As the rules say").click()
    expect_money([page], Ada=0)
    page.get_by_role("button", name="Correct a roll of this race").click()
    page.get_by_role("button", name="Roll 1: 7").click()
    page.get_by_role("dialog").last.get_by_role("button", name="8").click()
    expect_money([page], Ada=10)


def test_the_automatic_dice_from_the_page(served, phone):
    served.command("set", pace=0.5)
    page = phone(served, host=True)
    page.get_by_role("button", name="Automatic dice").click()
    expect(page.locator(".log li").nth(1)).to_be_attached()
    page.get_by_role("button", name="Automatic dice").click()
    expect(page.get_by_role("button", name="Automatic dice")).to_have_attribute("aria-pressed", "false")
