"""The host, the watchers and the TV, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SIDEWAYS, TV, UPRIGHT, spaces_shown
from tests.support.daemon import CODE
from tests.support.menu import menu_item, open_from_menu
from tests.support.races import CLOSING_ROLL, TIED_RACE


def key(page, label):
    return page.get_by_role("region", name="Keypad").get_by_role("button", name=str(label), exact=True)


def test_the_hosts_keypad_moves_a_horse_on_every_screen(served, phone):
    host, watcher, tv = phone(served, host=True), phone(served, size=SIDEWAYS), phone(served, size=TV, path="/?view=tv")
    assert host.evaluate("[isSecureContext, location.search]") == [False, ""]
    key(host, 12).click()
    key(host, 11).click()
    for page in (host, watcher, tv):
        expect(page.locator(".total")).to_have_text("11")
        expect(page.locator(".move")).to_have_text("11/12 to space 5 Bonus +3")
        assert spaces_shown(page)["11/12"] == 5
    expect(tv.locator(".order li")).to_have_text(["1.11/12"])
    assert watcher.locator(".key").count() == tv.locator(".key").count() == 0
    key(host, "Undo").click()
    expect(watcher.locator(".move")).to_have_text("11/12 back to 1")


@pytest.mark.parametrize(("gap_ms", "totals"), [(120, [7, 8]), (450, [7, 7, 8])])
def test_a_double_tap_is_one_roll_and_a_real_repeat_is_two(served, phone, gap_ms, totals):
    page = phone(served, host=True)
    key(page, 7).evaluate(
        """(key, gap) => [0, gap].forEach((at) =>
            key.dispatchEvent(Object.defineProperty(new MouseEvent("click"), "timeStamp", { value: 1000 + at })))""",
        gap_ms,
    )
    key(page, 8).click()
    expect(page.locator(".total")).to_have_text("8")
    assert served.totals == totals


def test_a_tap_whose_answer_is_lost_is_sent_again_and_counts_once(served, phone):
    page, shown, sent = phone(served, host=True), served.state, []

    def lose_the_answer(route):
        sent.append(route.request.post_data_json)
        served.send(sent[-1])
        route.abort()

    page.route("**/api/commands", lose_the_answer, times=1)
    key(page, 7).click()
    key(page, 8).click()
    expect(page.locator(".total")).to_have_text("8")
    assert served.totals == [7, 8]
    assert (sent[0]["seen"], sent[0]["seen_id"]) == (shown["seq"], shown["entry_id"])


def test_the_host_mends_earlier_rolls_after_the_finish_and_is_told_which_figures_to_move(served, phone):
    served.roll(*[4] * 6)
    page = phone(served, host=True)
    expect(page.locator(".band")).to_have_text("Horse 4 wins!")
    page.get_by_role("button", name="Roll 2: 4").click()
    page.get_by_role("dialog").get_by_role("button", name="9").click()
    expect(page.locator(".move")).to_have_text(["4 back to 11", "9 to space 1"])
    page.get_by_role("button", name="Roll 2: 9").click()
    page.get_by_role("button", name="A roll is missing before it").click()
    page.get_by_role("dialog").get_by_role("button", name="9").click()
    page.get_by_role("button", name="Roll 7: 4").click()
    page.get_by_role("button", name="This roll never happened").click()
    expect(page.locator(".log li")).to_have_count(6)
    assert served.totals == [4, 9, 9, 4, 4, 4]


def test_from_the_gate_to_a_new_game(served, phone):
    page = phone(served, host=True)
    page.get_by_role("button", name="Start the race").click()
    expect(page.locator(".band")).to_have_text("Bets open")
    for _ in range(3):
        served.roll(*[4] * 6)
        served.next()
    served.roll(*[4] * 6)
    expect(page.locator("h1")).to_have_text("Race 4 of 4")
    page.wait_for_timeout(350)
    page.locator(".callout").get_by_role("button", name="End the game").click()
    open_from_menu(page, "New game")
    assert served.race["number"] == 4
    page.get_by_role("button", name="Same again").click()
    expect(page.locator("h1")).to_have_text("Race 1 of 4")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_bets_close_then_the_odds_show_and_at_the_finish_the_chart(served, phone, size):
    served.roll(*TIED_RACE[: CLOSING_ROLL - 1])
    page = phone(served, size=size)
    expect(page.locator(".band")).to_have_text("Bets open · 2 of 3 over the red line")
    assert "%" not in page.locator("main").inner_text()
    page.evaluate("document.addEventListener('animationstart', (event) => window[event.animationName] = true)")
    served.roll(7)
    expect(page.locator(".band")).to_have_text("No more bets!")
    page.wait_for_function("() => window.shout")
    expect(page.locator('[data-horse="7"] .odds')).to_contain_text("%")
    served.roll(*TIED_RACE[CLOSING_ROLL:])
    expect(page.locator(".chart polygon")).to_have_count(9)
    assert "Horse 7 peaked at 100%" in page.locator(".plot").get_attribute("aria-label")


def test_the_table_can_turn_the_odds_on(served, phone):
    page = phone(served, host=True)
    menu_item(page, "Give the odds while bets are open").check()
    expect(page.locator('[data-horse="7"] .odds')).to_have_text("22%")


def test_a_name_full_of_markup_stays_a_name(served, phone):
    name = "<img src=x onerror=alert(1)> {horse} 🐎"
    page = phone(served, host=True)
    open_from_menu(page, "Name the horses")
    page.get_by_label("Name of horse 4", exact=True).fill(name)
    page.get_by_role("button", name="Save").click()
    expect(page.locator('[data-horse="4"] .called')).to_have_text(name)
    served.roll(*[4] * 6)
    expect(page.locator(".band")).to_have_text(f"{name} wins!")
    expect(page.locator(".captions")).to_contain_text(name)
    assert page.locator("main img").count() == 0


def test_a_watcher_becomes_the_host_by_typing_the_code(served, phone):
    page = phone(served)
    open_from_menu(page, "Become the host")
    page.get_by_label("Host code").fill("guess")
    page.get_by_role("button", name="Take control").click()
    expect(page.locator(".notice")).to_have_text("That is not the host code.")
    page.get_by_label("Host code").fill(f"{CODE.upper()} ")
    page.get_by_role("button", name="Take control").click()
    expect(key(page, 7)).to_be_visible()


def test_a_question_shows_everywhere_and_a_tap_answers_or_dismisses_it(served, phone):
    host, watcher = phone(served, host=True), phone(served)
    served.command("doubt", reason="cocked")
    served.command("doubt", reason="extra-die")
    expect(watcher.locator(".question")).to_contain_text("Roll 1: A die is cocked.")
    expect(watcher.locator(".question")).to_contain_text("1 more question waits.")
    key(host, 9).click()
    expect(host.locator(".question")).to_contain_text("Roll 2: There is a die too many.")
    host.get_by_role("button", name="No throw").click()
    expect(watcher.locator(".question")).to_be_hidden()
    assert served.totals == [9]
