"""V65 in Chromium: the quick race, and the slips and side ways that a whole evening does not meet."""

import re

from playwright.sync_api import expect

from tests.support.browser import TV, UPRIGHT
from tests.support.fit import misfits
from tests.support.menu import open_from_menu
from tests.support.v65 import BOX, quick_race, reach, start
from tests.support.v65_page import UNHURRIED, button, fill_card, tap

FEEL_BUZZES = "window.buzzes = 0; navigator.vibrate = (pattern) => (buzzes += Array.isArray(pattern));"


def test_a_quick_race_from_names_and_forms(served, phone):
    page = phone(served, host=True)
    open_from_menu(page, "New game", "Travspillet V65", "More…", "A quick race")
    page.get_by_label("Green", exact=True).fill("Ada")
    page.get_by_label("Form of Green").select_option("3+")
    page.get_by_label("Blue", exact=True).fill("<i>Bo")
    page.get_by_label("Fields from the start").fill("6")
    page.get_by_role("button", name="Line up").click()
    expect(page.locator(".lanes bdi")).to_have_text(["<i>Bo", "Ada"])
    page.get_by_label("Form of <i>Bo").select_option("3+")
    page.get_by_role("button", name="Move Ada inside").click()
    expect(page.locator(".lanes bdi")).to_have_text(["Ada", "<i>Bo"])
    page.get_by_label("Form of <i>Bo").select_option("0")
    expect(page.locator(".lanes bdi")).to_have_text(["<i>Bo", "Ada"])
    page.get_by_role("button", name="Start the race").click()
    keypad = page.get_by_role("region", name="Keypad")
    expect(page.locator(".callout")).to_contain_text("Blue to throw.")
    for label in ("2", "-1", "3"):
        keypad.get_by_role("button", name=label, exact=True).click()
    expect(page.locator(".callout")).to_contain_text("Ada: die 3, moves 4")
    page.get_by_role("button", name="<i>Bo +1").click()
    keypad.get_by_role("button", name="4", exact=True).click()
    expect(page.locator(".callout .total")).to_have_text("4")
    page.get_by_role("button", name="<i>Bo: Not yet").click()
    expect(page.locator(".callout")).to_contain_text("moves 4blocked -1")
    expect(page.locator(".runners b")).to_have_text(["5", "4"])
    keypad.get_by_role("button", name="5", exact=True).click()
    page.get_by_role("button", name="Home").click()
    expect(page.locator(".callout")).to_contain_text("Ada wins!")
    page.get_by_role("button", name="Race again").click()
    expect(page.locator(".lanes bdi")).to_have_text(["<i>Bo", "Ada"])


def test_a_cards_fields_stay_with_a_missed_turn_and_go_with_their_throw(served, phone):
    quick_race(served)
    served.next()
    page = phone(served, host=True)
    standings = page.locator(".runners b")
    for labels, shown in [
        (("4", "+3"), ["7", "0", "0"]),
        (("Not a move", "Do it anyway"), ["0", "0", "0"]),
        (("3", "+2", "Miss a turn"), ["❚❚ 5", "0", "0"]),
        (("Disqualified",), ["out", "0", "0"]),
        (("+2", "Disqualified"), ["out", "0", "0"]),
    ]:
        for label in labels:
            with page.expect_response("**/api/commands"):
                page.get_by_role("button", name=label, exact=True).click()
        expect(standings).to_have_text(shown)
    page.get_by_role("button", name="Ada …").click()
    page.get_by_role("button", name="Not disqualified").click()
    expect(standings).to_have_text(["5", "0", "0"])
    page.get_by_role("button", name="Roll 1, Ada").click()
    page.get_by_role("button", name="A roll is missing before it").click()
    page.get_by_role("dialog").get_by_role("button", name="4", exact=True).click()
    expect(standings).to_have_text(["4", "5", "0"])


def test_a_player_enters_their_own_horse_and_card_and_the_host_mends_a_finish_on_the_board(served, phone):
    start(served)
    reach(served, "line-up")
    options = {"size": (375, 553), "script": UNHURRIED + FEEL_BUZZES, "reduced_motion": "reduce"}
    host, own = phone(served, host=True, **options), phone(served, seat="Di", **options)
    tap(own.locator('.reserves [data-number="8"]'))
    expect(own.locator(".own-entries")).to_contain_text("Horse 8")
    served.command("edit-player", player="Ada", name=(long := "Åse-Marie Lindqvist av Stora Skedvi gård"))
    expect(owner := own.locator(".lanes small", has_text=long)).to_have_css("text-overflow", "ellipsis")
    assert owner.evaluate("(it) => it.getBoundingClientRect().right <= it.parentNode.getBoundingClientRect().right")
    served.command("edit-player", player=long, name="Ada")
    served.next()
    expect(own.locator(".callout")).to_contain_text("to throw.")
    expect(own.locator(".own-throw")).to_be_hidden()
    while served.race["turn"] != "Horse 8":
        served.command("roll", trot=2)
    expect(own.locator(".callout")).to_contain_text("Your throw!")
    assert own.evaluate("buzzes") == 1
    tap(button(own.locator(".own-throw"), "2"))
    for label in ("+2", "-1 Blocked"):
        tap(own.locator("main:not(.resting) .own-card").get_by_role("button", name=label, exact=True))
    expect(host.locator(".callout .extras")).to_have_text("trot card +2 · blocked -1")
    host.locator(".log").scroll_into_view_if_needed()
    assert misfits(host, ".callout .total", ".callout .turn") == []

    tap(host.locator(".board-choice input"))
    expect(host.locator(".oval, .callout, .trot-keys").filter(visible=True)).to_have_count(0)
    tap(finish := host.locator('[data-horse="Horse 8"] .finisher'))
    expect(host.locator(".finish-keys h2")).to_have_text("Who is no. 2?")
    finish.click()
    tap(button(host, "Not home yet"))
    expect(host.locator(".finish-keys h2")).to_have_text("Tap the winner when it is home")


def test_what_is_tapped_while_the_wifi_is_away_lands_where_it_was_meant(served, phone, monkeypatch):
    monkeypatch.setattr(type(served), "envelope", {})  # a script, and so no second hand beside the host's
    start(served)
    served.command("lot", number=1)
    page = phone(served, host=True, size=(320, 568))
    page.route("**/api/commands", lambda route: route.abort())
    for name in ("Ada", "Bo", "Ada"):
        page.locator(f'.bidders [data-name="{name}"]').click()
    page.unroute("**/api/commands")
    expect(page.locator(".lot .bid")).to_have_text(f"Ada bids {BOX['horses'][0]['price'] + 200:,}")

    quick_race(served)
    served.next()
    served.command("roll", trot=3)
    keypad = page.get_by_role("region", name="Keypad")
    expect(keypad).to_contain_text("trot card for Ada")
    expect(keypad.get_by_role("button", name="Undo")).to_be_in_viewport(ratio=0.5)  # even under the welcome
    page.route("**/api/commands", lambda route: route.abort())
    for label in ("5", "-2"):
        keypad.get_by_role("button", name=label, exact=True).click()
    with page.expect_response(lambda answer: '"card"' in (answer.request.post_data or "")):
        page.unroute("**/api/commands")
    assert served.race["positions"]["Ada"] == 3


def test_an_empty_box_is_filled_as_the_game_asks_and_a_limit_is_overruled(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo"])
    page = phone(served, host=True)
    for number, player in ((1, "Ada"), (2, "Bo")):
        page.get_by_role("button", name="Another horse").click()
        page.locator(f'dialog [data-number="{number}"]').click()
        expect(page.locator(".lot h3")).to_have_text(f"Horse {number}")
        page.wait_for_timeout(300)
        fill_card(page.locator(".step"), {"name": f"Blæs {number}", "price": "4.000,-", "lowest": "0", "highest": "3+"})
        expect(page.locator(".lot .bid")).to_have_text("Bids open at 4,000")
        page.get_by_label("Sold for").fill("4.500,-")
        page.locator(f'.bidders [data-name="{player}"]').click()
        expect(page.locator(f'.purse[data-name="{player}"] b')).to_have_text("60,500")
    page.get_by_role("button", name="On to training").click()
    expect(page.get_by_role("dialog")).to_contain_text("Ada has too few horses")
    page.get_by_role("button", name="Do it anyway").click()
    page.wait_for_timeout(300)
    money = page.locator('.step [data-name="Ada"] input')
    money.fill("-700")
    page.get_by_role("button", name="Undo").click()
    expect(money).to_have_value("")
    money.fill("7,5")
    page.get_by_role("button", name="On to the line-up").click()
    expect(page.locator(".field-error")).to_contain_text("Money won or lost, + or −: Enter a whole amount")
    expect(money).to_have_value("")
    page.wait_for_timeout(700)
    assert served.state["step"] == "training"
    page.get_by_role("button", name="On to the line-up").click()
    page.get_by_role("button", name="Enter this race from the race programme").click()
    for label, text in (("Entry fee", "1 000"), ("Prize 1", "9000")):
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".field-error")).to_have_text("Is the race short or long?")
    page.get_by_role("button", name="Long").click()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Enter the length of the track").click()
    page.get_by_role("dialog", name="Length of the track").get_by_label("Long").fill("50")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".step")).to_contain_text("Collect 1,000 for each horse.")
    served.command("enter", number=2, entered=False)
    expect(page.locator(".warning")).to_have_text("No horse is entered for Bo.")
    page.get_by_role("button", name="Start the race").click()
    expect(page.get_by_role("dialog")).to_contain_text("No horse is entered for Bo.")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()


def test_an_import_shows_the_names_as_they_were_read(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo"])
    page = phone(served, host=True, size=UPRIGHT)
    open_from_menu(page, "My box")
    verdict = page.locator(".verdict")

    def choose(name, data):
        page.get_by_label("Import a box file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    choose("h.csv", "2;Sølvpil;4000;0;3+\n7;<b>Blå;4000;0;3+".encode("cp1252"))
    expect(verdict.get_by_role("listitem")).to_have_text(["Sølvpil", "<b>Blå"])
    expect(verdict.get_by_role("listitem").last).to_have_attribute("value", "7")
    expect(verdict.get_by_text("save the file as UTF-8")).to_be_in_viewport()

    choose("h.csv", b"3;Cy;4000;5;3+")
    expect(page.get_by_role("dialog").last).to_contain_text("replaces the one with the same number")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(verdict).to_contain_text("Nothing was changed. Cell D1")
    expect(verdict.get_by_role("listitem")).to_have_count(0)


def test_a_large_stable_says_which_horse_rests_and_a_backers_sum_waits_for_the_odds(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo", "Cy"], box=BOX)
    for horse in range(1, 7):
        served.command("buy", number=horse, player="Ada" if horse < 5 else "Bo", price=2000)
    for _ in range(2):
        served.command("next", overrule=True)
    page = phone(served, host=True)
    page.get_by_role("button", name="Resting horses").click()
    page.locator('.reserves [data-number="3"]').click()
    page.get_by_role("dialog", name="Which horse rests instead?").get_by_role("button", name="Horse 2").click()
    expect(page.locator(".lanes bdi")).to_have_text(["Horse 3", "Horse 1", "Horse 5"])
    served.command("next", overrule=True)
    for horse in (5, 3):
        served.command("home", horse=f"Horse {horse}")
    served.command("stake", player="Cy", number=5, amount=500)
    expect(page.locator(".tote-grid tbody th")).to_have_text(["1. Horse 5", "2. Horse 3", "3. Horse 1"])
    page.get_by_role("button", name="Show the sums").click()
    owed = page.locator('.step .nets [data-name="Cy"] b')
    expect(owed).to_have_text("?")
    page.get_by_label("Odds").fill("3")
    page.get_by_role("button", name="Paid: go on").click()
    expect(page.locator(".notice")).to_have_text("The sums have changed. Pay them first.")
    expect(owed).to_have_text("Pay out 1,000")
    rows = [row.bounding_box() for row in page.locator(".step .nets li").all()]
    assert len(rows) == 3 and len({row["x"] for row in rows}) == 1, "one player a line"


def test_a_changed_winner_crowns_nobody_until_the_odds_are_in(served, phone):
    start(served)
    reach(served, "payout")
    served.command("stake", player="Di", number=1, amount=1000)
    reach(served, "game-over")
    page, tv = phone(served, host=True), phone(served, path="/?view=tv", size=TV, reduced_motion="reduce")
    expect(page.locator('.final [data-rank="1"]')).to_have_count(1)
    served.command("home", horse="Horse 1", place=1, race=1)
    expect(page.locator(".step h2")).to_have_text("Not final yet")
    expect(page.locator(".final li").last).to_contain_text("+ ?")
    expect(page.locator(".final [data-rank]")).to_have_count(0)
    expect(page.locator('.difference [data-name="Di"] b')).to_have_text("?")
    page.get_by_role("button", name="That is done").click()
    tv.keyboard.press("ArrowRight")
    for _ in range(3):
        expect(tv.locator(".screen")).to_have_attribute("data-screen", re.compile("correction|not-final|coupon"))
        tv.keyboard.press("ArrowRight")
    open_from_menu(page, "History")
    expect(page.get_by_role("dialog", name="History")).to_contain_text("These sums are not final")
    expect(page.get_by_role("dialog", name="History").locator("[data-rank]")).to_have_count(0)
    page.reload()
    page.locator(".difference").get_by_label("Odds").fill("50")
    page.keyboard.press("Enter")
    expect(page.locator(".difference li")).to_have_text(["DiPay out 50,000"])
    expect(page.locator('.final [data-rank="1"] bdi')).to_have_text("Di")
    page.get_by_role("button", name="That is done").click()
    expect(tv.locator(".screen")).to_have_attribute("data-screen", "podium")


def test_a_second_tap_sells_nothing_back_and_a_half_entered_phone_is_waited_for(served, phone, monkeypatch):
    monkeypatch.setattr(type(served), "envelope", {})  # a script, and so no second hand beside the host's
    start(served)
    reach(served, "payout")
    host, own = phone(served, host=True), phone(served, seat="Bo")
    own.get_by_role("group", name="Horse 1").get_by_role("button", name="500").click()
    expect(host.locator('.tote-grid [data-name="Bo"][data-number="1"]')).to_contain_text("500")
    host.get_by_role("button", name="Show the sums").click()
    expect(host.locator(".step-foot")).to_contain_text("Not all chips are in for Bo.")
    host.get_by_role("button", name="Paid: go on").click()
    expect(host.get_by_role("dialog")).to_contain_text("Not all chips are in for Bo.")
    host.get_by_role("button", name="Close").click()
    own.get_by_role("group", name="Horse 1").get_by_role("button", name="Remove").click()
    expect(own.get_by_role("dialog")).to_contain_text("This deletes the stake of 500 that Bo has on Horse 1.")
    own.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(host.locator(".step .totals")).to_contain_text("Staked in all 0")
    served.command("odds", times=3)
    expect(own.locator(".step-facts")).to_contain_text("Odds")
    own.get_by_role("group", name="Horse 1").get_by_role("button", name="200").click()
    expect(own.locator(".notice")).to_contain_text("only the banker can change your chips")
    served.command("done", player="Bo")
    served.command("next", overrule=True)
    reach(served, "sell-back")
    last = host.locator(".step .sale").last
    place = last.bounding_box()
    for page in (own, host):
        page.locator('.step [data-number="3"]').click()
        expect(host.locator('.step [data-number="3"]')).to_have_attribute("aria-pressed", "true")
    assert last.bounding_box() == place, "a sale moves no key"
    host.locator('.step [data-number="1"]').click()
    own.get_by_role("button", name="Keep 3. Horse 3").wait_for()
    host.get_by_role("button", name="Keep 1. Horse 1").click()
    expect(host.locator('.step [aria-pressed="true"] bdi')).to_have_text(["3. Horse 3"])
