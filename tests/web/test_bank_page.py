"""Ready Set Bet's bank on the page. Every VIP card here is made up."""

from playwright.sync_api import expect

from tests.support.browser import SIDEWAYS, UPRIGHT
from tests.support.menu import open_from_menu
from tests.support.races import TIED_RACE
from tests.support.rsb_page import close_dialogs, dealt_cards, enter_by_hand, expect_money, sheet, square
from tests.support.table import Script

FOUR_WINS = [4] * 6
MOVES_OUTSIDE_THE_CALLOUT = """() => {
  const frame = document.querySelector(".callout").getBoundingClientRect();
  const isOutside = ({ top, bottom }) => top < frame.top || bottom > frame.bottom;
  const moves = [...document.querySelectorAll(".callout .move")];
  return moves.filter((move) => isOutside(move.getBoundingClientRect())).map((move) => move.innerText);
}"""


def test_vip_cards_are_played_from_a_phone_that_outlives_a_new_name(served, phone):
    served.seat("Ada", "Bo", "Cy")
    served.roll(*FOUR_WINS)
    ada = phone(served, seat="Ada", reduced_motion="reduce")
    side_bet = {"id": "b", "name": "Hunch", "kind": "side-bet", "best": 1, "worst": 2, "gain": 6}
    served.command("vip-cards", cards=[{"id": "t", "name": "One more", "kind": "token", "value": 7}, side_bet])
    for card in "tb":
        served.command("hold", player="Ada", card=card)
    served.command("edit-player", player="Ada", name="Adele")
    expect(ada.locator(".nameplate")).to_contain_text("Adele")
    expect(ada.get_by_role("button", name="Other")).to_have_count(0)
    enter_by_hand(ada)
    ada.get_by_role("button", name="7, One more").click()
    square(ada, "win:4", 2).click()
    ada.get_by_label("Hunch").select_option("4")
    expect_money([ada], Adele=7 * 7 + 6)
    expect(ada.locator(".token")).to_have_text(["2", "3", "3", "4", "5"])
    served.place("Bo", 2, "place:4")
    expect(square(ada, "place:4").locator(".tokens b")).to_be_visible()
    square(ada, "place:4").click()
    expect(ada.locator(".notice")).to_have_text("Bo has a token there already.")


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
    page.get_by_label("Note").fill("side bet")
    page.get_by_role("button", name="Adjust the money").click()
    expect_money([page], Bo=4)
    close_dialogs(page)
    page.locator(".account").get_by_role("button", name="Remove").click()
    expect(sheet(page)).to_contain_text("Remove this from the account of Bo: side bet +4?")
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


def test_the_rack_of_nine_players_leaves_a_sideways_screen_to_the_board(served, phone):
    served.seat(*(f"{letter}leksandra Katarzyna" for letter in "ABCDEFGH"))
    served.command("join", name="The house", house=True)
    served.roll(*FOUR_WINS)
    page = phone(served, host=True, size=SIDEWAYS, reduced_motion="reduce")
    page.locator(".who button").first.click()
    expect(page.locator(".token")).to_have_count(4)
    assert page.locator(".rack").bounding_box()["height"] < SIDEWAYS[1] / 3


def test_the_callout_holds_all_nine_figures_after_a_correction(served, phone):
    served.roll(*[4] * 5, 7, 3, 5, 6, 8, 9, 10, 11)
    page = phone(served, host=True, reduced_motion="reduce")
    for correct in (lambda: served.correct(6, 4), served.undo):
        correct()
        expect(page.locator("main")).to_have_attribute("data-status", served.race["status"])
        expect(page.locator(".callout .move")).to_have_count(9)
        for width, height in (UPRIGHT, SIDEWAYS):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(MOVES_OUTSIDE_THE_CALLOUT) == []


def test_with_no_entry_at_all_the_board_shows_what_pays(served, phone):
    served.roll(*TIED_RACE)
    page = phone(served)
    expect(page.locator(".grid .square")).to_have_count(63)
    expect(page.locator(".specials .square")).to_have_count(4)
    expect(page.locator(".cards .square:visible")).to_have_count(33)
    lit = page.eval_on_selector_all('[data-outcome="won"]', "(squares) => squares.map((square) => square.dataset.bet)")
    assert set(lit) == set(served.race["winning"])
    expect(square(page, "win:8")).to_contain_text("Win 8, 3× −2, loses")
    expect(square(page, "prop:9>8")).to_contain_text("tie")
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


def test_the_checklist_deals_for_its_own_race_and_the_companions_cards_come_back_the_same(served, phone):
    served.command("new-game", game="ready-set-bet", players=[{"name": "Ada"}, {"name": "Bo"}], seed=5)
    served.roll(*FOUR_WINS)
    served.next()
    cards, page = served.state["sheet"]["cards"], phone(served, host=True, reduced_motion="reduce")
    page.locator(".tabs").get_by_role("button", name="Race 1").click()
    page.locator(".paddock").get_by_role("button", name="Cards", exact=True).click()
    expect(sheet(page).get_by_label("For")).to_have_value("2")
    page.get_by_role("button", name="Our own cards").click()
    expect(page.get_by_text("Prop cards: 0 of 5")).to_be_visible()
    page.get_by_role("button", name="The companion deals").click()
    expect(page.locator("dialog .dealt-card")).to_have_count(len(cards))
    assert dealt_cards(page) == cards * 2, "on the page and in the sheet"

    Script(served).command("dealer", seed=None)
    expect(page.locator(".dealt-card")).to_have_count(0)
    close_dialogs(page)
    for _ in range(3):
        served.roll(*FOUR_WINS)
        Script(served).next()
    expect(page.locator(".ceremony")).to_be_visible()
    page.locator(".desk").get_by_role("button", name="New game").click()
    page.get_by_role("button", name="Same again").click()
    expect(page.locator(".checklist")).to_contain_text("Deal five prop cards.")
    page.wait_for_function("() => !history.state?.sheets")
    expect(page.locator("header")).to_be_in_viewport()
