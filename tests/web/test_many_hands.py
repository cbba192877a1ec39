"""The page among careless thumbs, other hosts and bad Wi-Fi."""

import pytest
from playwright.sync_api import expect

from tests.support.menu import open_from_menu, open_menu
from tests.support.v65 import BOX, quick_race
from tests.support.waiting import until

# The page's patience is on its own clock, which this runs fast.
HASTY = "{ const now = performance.now.bind(performance); performance.now = () => 10 * now(); }"


def key(page, label):
    return page.locator("main > * .keypad").get_by_role("button", name=str(label), exact=True)


def double_tap(page, target):
    """The second lands in the same place once the first has been answered, on whatever is there by then."""
    target.scroll_into_view_if_needed()
    page.evaluate(
        """async ({ x, y, width, height }) => {
          const [clientX, clientY, began] = [x + width / 2, y + height / 2, performance.now()];
          for (const at of [0, 200]) {
            const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
            Object.defineProperty(tap, "timeStamp", { value: began + at });
            document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
            await new Promise((resolve) => setTimeout(resolve, 350));
          }
        }""",
        target.bounding_box(),
    )


def cut_off(page):
    """Commands are lost, while the stream goes on."""
    page.route("**/api/commands", lambda route: route.abort())


def test_a_sheet_stays_with_its_roll_while_another_host_strikes_one(served, phone):
    served.roll(5, 6, 8, 9, 10)
    page = phone(served, host=True)
    page.get_by_role("button", name="Roll 4: 9").click()
    served.command("strike", roll=2)
    expect(page.locator(".log li")).to_have_count(4)
    page.get_by_role("dialog").get_by_role("button", name="4", exact=True).click()
    until(lambda: served.totals == [5, 8, 4, 10], lambda: served.totals)

    page.get_by_role("button", name="Roll 2: 8").click()
    served.command("strike", roll=2)
    page.get_by_role("button", name="This roll never happened").click()
    expect(page.locator(".unsaved")).to_contain_text("of race 1: This roll never happened. That roll is no longer in")
    assert served.totals == [5, 4, 10]


def test_an_undo_that_waited_for_the_wifi_takes_its_own_roll(served, phone):
    served.roll(5, 7)
    page = phone(served, host=True)
    cut_off(page)
    key(page, "Undo").click()
    served.roll(10)
    expect(page.locator(".unsaved")).to_have_text("Not saved yet: Undo")
    page.unroute("**/api/commands")
    until(lambda: served.totals == [5, 10], lambda: served.totals)
    expect(page.locator(".unsaved")).to_be_empty()


def test_the_second_phone_is_told_that_the_roll_has_counted_and_one_tap_makes_it_two(served, phone):
    first, second = phone(served, host=True), phone(served, host=True)
    cut_off(second)
    key(second, 4).click()
    key(first, 4).click()
    until(lambda: served.totals)
    second.unroute("**/api/commands")
    expect(first.locator(".merged")).to_contain_text("That 4 counts once.")
    assert served.totals == [4]
    second.get_by_role("button", name="Two throws").click()
    expect(first.locator(".merged")).to_be_empty()
    assert served.totals == [4, 4]


def test_a_roll_pressed_during_a_restart_keeps_its_place(daemon, phone):
    daemon.start().roll(7)
    page = phone(daemon, host=True)
    page.evaluate("performance.now = () => 0")  # however long the restart takes here
    daemon.kill()
    key(page, 4).click()
    daemon.start()
    key(page, 9).click()
    until(lambda: daemon.totals == [7, 4, 9], lambda: daemon.totals)


def test_what_got_no_answer_is_named_through_play_and_a_reload_until_it_is_dealt_with(served, phone):
    served.roll(7)
    page = phone(served, host=True, script=HASTY)
    cut_off(page)
    for label in (4, "Undo"):
        key(page, label).click()
    page.keyboard.press("5")
    expect(page.locator(".unsaved span")).to_have_text("Not saved: 4, 5. ")
    page.unroute("**/api/commands")
    served.roll(9)
    page.reload()
    expect(page.locator(".unsaved")).to_contain_text("Not saved: Undo. The entry before it was not saved.")
    page.get_by_role("button", name="Send again").click()
    until(lambda: served.totals == [7, 4, 5, 9], lambda: served.totals)


def test_an_entry_whose_answer_alone_was_lost_is_not_called_unsaved_for_long(served, phone):
    page = phone(served, host=True, script=HASTY)
    page.route("**/api/commands", lambda route: (served.send(route.request.post_data_json), route.abort()))
    key(page, 4).click()
    expect(page.locator(".log li")).to_have_count(1)
    page.wait_for_function("() => sessionStorage.outbox === '[]'")
    assert served.totals == [4]


def test_a_network_that_is_slower_than_the_first_patience_still_takes_every_roll(served, phone):
    # Timers run ten times as fast, and each answer takes 3 s of them.
    slow = """{
      const [later, fetched, now] = [setTimeout, fetch, Date.now];
      window.slowDown = () => {
        const began = now();
        window.setTimeout = (act, ms, ...rest) => later(act, ms / 10, ...rest);
        Date.now = () => began + 10 * (now() - began);
        window.fetch = (...asked) => fetched(...asked).then((got) => new Promise((give) => later(give, 300, got)));
        performance.now = () => 0;
      };
    }"""
    page = phone(served, host=True, script=slow)
    page.evaluate("slowDown()")
    for total in (4, 9):
        key(page, total).click()
    until(lambda: served.totals == [4, 9], lambda: served.totals)


def test_what_is_refused_alike_shares_a_bar_which_goes_when_it_is_pressed_again(served, phone):
    served.roll(5, 7)
    page = phone(served, host=True)
    cut_off(page)
    for label in ("Undo", 4, 9):
        key(page, label).click()
    served.command("new-game", game="ready-set-bet")
    page.unroute("**/api/commands")
    expect(page.locator(".unsaved p")).to_have_text(["Not saved: Undo, 4, 9. Another game is on the table now.✕"])
    key(page, 4).click()
    key(page, "Undo").click()
    expect(page.locator(".unsaved p")).to_have_text(["Not saved: 4, 9. Another game is on the table now.✕"])


def test_a_page_that_lost_one_of_its_files_on_the_way_does_not_stay_blank(served, phone):
    page = phone(served)
    page.route("**/js/outbox.js", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.locator("main")).to_be_visible()


def test_a_choice_made_offline_is_not_left_showing_and_the_sheet_hides_no_bar(served, phone):
    page = phone(served, host=True, script=HASTY)
    open_menu(page, "play")
    page.context.set_offline(True)
    sheet = page.get_by_role("dialog")
    expect(sheet.locator(".offline")).to_be_visible()
    sheet.get_by_label("Who rolls?").select_option("keys")
    sheet.get_by_label("Give the odds").click()
    expect(sheet.locator(".unsaved")).to_contain_text("Not saved: Menu: Who rolls?, Menu: Give the odds")
    expect(sheet.get_by_label("Who rolls?")).to_have_value("")
    expect(sheet.get_by_label("Give the odds")).not_to_be_checked()
    page.context.set_offline(False)
    served.command("set", show_odds=True)
    expect(sheet.get_by_label("Give the odds")).to_be_checked()


def test_a_double_tap_removes_one_sale_books_one_sum_and_confirms_one_horse(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX)
    for number in (1, 2, 3, 4):
        served.command("buy", number=number, player="Ada", price=2000)
    page = phone(served, host=True)
    double_tap(page, page.get_by_role("button", name="Remove").first)
    expect(page.get_by_role("dialog")).to_contain_text("This deletes the sale of Horse 1 to Ada, for 2000.")
    double_tap(page, page.get_by_role("button", name="Do it anyway"))
    assert len(served.state["bank"]["purchases"]) == 3

    page.locator('.purse[data-name="Bo"]').click()
    page.get_by_label("Amount, + or −").fill("500")
    held = []
    page.route("**/api/commands", lambda route: held.append(route))
    for _ in range(2):
        page.get_by_label("Amount, + or −").press("Enter")
    page.wait_for_function("() => sessionStorage.outbox !== '[]'")
    assert page.evaluate("JSON.parse(sessionStorage.outbox).length") == 1
    page.unroute("**/api/commands")
    until(lambda: served.state["bank"]["players"][1]["cash"] == 65_500)

    quick_race(served, 5)
    for _ in range(2):
        served.command("roll", trot=5)
    double_tap(page, page.get_by_role("button", name="Home"))
    assert served.race["order"] == ["Ada"]


def test_all_the_figures_to_move_stay_in_sight_while_play_goes_on(served, phone):
    served.roll(4, 4, 5, 5)
    page = phone(served, host=True)
    keypad = key(page, 7).bounding_box()
    for roll, total in ((1, 2), (2, 6), (3, 8), (4, 9)):
        served.correct(roll, total)
    served.roll(9)
    figures = page.locator(".mended li")
    expect(figures).to_have_text(["2/3 → 1", "4 → 0", "5 → 0", "6 → 1", "8 → 1", "9 → 4"])
    assert key(page, 7).bounding_box() == pytest.approx(keypad, abs=1)
    page.evaluate("scrollTo(0, 9999)")
    expect(figures.last).to_be_in_viewport(ratio=1)


def test_undo_says_what_and_offers_redo(served, phone):
    served.roll(5, 7)
    page = phone(served, host=True)
    key(page, "Undo").click()
    expect(page.locator(".mended")).to_contain_text("Taken back: roll 2, which was 7.")
    page.keyboard.press("Backspace")
    expect(page.locator(".mended")).to_contain_text("Taken back: roll 2, which was 7; roll 1, which was 5.")
    page.get_by_role("button", name="Redo").click()
    expect(page.locator(".mended")).to_contain_text("Put back")
    assert served.totals == [5]


def test_the_caption_and_the_devices_follow_the_game_and_the_language(served, phone):
    served.roll(7)
    number = served.command("new-game", game="ready-set-bet")["number"]
    page = phone(served)
    served.roll(*[4] * 6)
    expect(page.locator(".captions")).to_contain_text("Four wins!")
    served.command("set", commentary="numbers", language="da")
    expect(page.locator("h1")).to_contain_text("Løb")
    expect(page.locator(".captions")).not_to_contain_text("wins")
    open_from_menu(page, "Status")
    expect(page.locator(".devices")).to_contain_text("Gemte spil")
    served.command("set", language="en")
    served.undo(), served.roll(4)
    expect(page.locator(".captions")).to_contain_text("Four wins!")
    assert served.command("resume", number=1)["number"] != number
    expect(page.locator(".captions")).not_to_contain_text("wins")


def test_back_closes_one_sheet_at_a_time_and_then_leaves_no_trace(served, phone):
    page = phone(served)
    open_from_menu(page, "History")
    expect(page.get_by_role("dialog", name="History")).to_be_visible()
    for left in (1, 0):
        page.evaluate("history.back()")
        expect(page.get_by_role("dialog", include_hidden=True)).to_have_count(left)
    open_menu(page)
    page.keyboard.press("Escape")
    page.wait_for_function("() => !history.state?.sheets")
    expect(page.locator("main")).to_be_visible()
