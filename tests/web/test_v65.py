"""V65 in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from companion.languages import languages
from tests.support.browser import SIDEWAYS, TV, UPRIGHT
from tests.support.v65 import BOX, quick_race
from tests.support.v65_page import new_v65


def test_a_quick_race_from_names_and_forms(served, phone):
    page = phone(served, host=True)
    new_v65(page, "A quick race")
    page.get_by_label("Red", exact=True).fill("Ada")
    page.get_by_label("Form of Red").select_option("3+")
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
    keypad, standings = page.get_by_role("region", name="Keypad"), page.locator(".runners b")
    for labels, shown in [
        (("4", "+3"), ["7", "0", "0"]),
        (("Not a move",), ["0", "0", "0"]),
        (("3", "+2", "Miss a turn"), ["❚❚ 5", "0", "0"]),
        (("Disqualified",), ["out", "0", "0"]),
    ]:
        for label in labels:
            with page.expect_response("**/api/commands"):
                keypad.get_by_role("button", name=label, exact=True).click()
        expect(standings).to_have_text(shown)
    page.get_by_role("button", name="Ada …").click()
    page.get_by_role("button", name="Not disqualified").click()
    expect(standings).to_have_text(["5", "0", "0"])


def test_my_box_is_filled_card_after_card_before_any_game(served, phone):
    page = phone(served, host=True)
    new_v65(page, "My box")
    page.get_by_role("button", name="1. Not entered", exact=True).click()
    for number in (1, 2):
        sheet = page.get_by_role("dialog", name=f"Horse {number}")
        expect(sheet.get_by_label("Name")).to_be_focused()
        page.keyboard.type(f"Blæs {number}")
        page.keyboard.press("Tab")
        page.keyboard.type("4000")
        sheet.get_by_role("group", name="Highest form").get_by_role("button", name="3+").click()
        sheet.get_by_role("button", name="Save, and the next").click()
    expect(page.get_by_role("dialog", name="Horse 3")).to_be_visible()
    card = {"number": 2, "name": "Blæs 2", "price": 4000, "lowest": "5-", "highest": "3+"}
    assert served.state["box"]["horses"][1] == card


def test_an_empty_box_is_filled_as_the_game_asks_and_a_limit_is_overruled(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo"])
    page = phone(served, host=True)
    for number, player in ((1, "Ada"), (2, "Bo")):
        page.get_by_role("button", name="Another horse").click()
        page.locator(f'dialog [data-number="{number}"]').click()
        expect(page.locator(".lot h3")).to_have_text(f"Horse {number}")
        page.wait_for_timeout(300)
        page.get_by_role("button", name="Copy this horse's card").click()
        page.get_by_label("Name").fill(f"Blæs {number}")
        page.get_by_label("Price", exact=True).fill("4.000,-")
        page.get_by_label("Price", exact=True).press("Enter")
        expect(page.get_by_role("dialog")).to_have_count(0)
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
    for label, text in (("Fields from the start", "50"), ("Entry fee", "1 000"), ("Prize 1", "9000")):
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".step")).to_contain_text("Collect 1,000 for each horse.")
    served.command("enter", number=2, entered=False)
    expect(page.locator(".warning")).to_have_text("No horse is entered for Bo.")
    page.get_by_role("button", name="Start the race").click()
    expect(page.get_by_role("dialog")).to_contain_text("No horse is entered for Bo.")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="My box").click()
    for text, verdict in (("3;Cy;4000;5;3+", "Nothing was changed. Cell D1"), ("3;Søren;4.000;-5;3", "Imported.")):
        page.get_by_label("Import a box file").set_input_files(
            {"name": "h.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
        )
        expect(page.locator(".verdict")).to_contain_text(verdict)
    expect(page.get_by_role("button", name="3. Søren")).to_be_visible()


def test_an_import_shows_the_names_as_they_were_read(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo"])
    page = phone(served, host=True, size=UPRIGHT)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="My box").click()
    verdict = page.locator(".verdict")

    def choose(name, data):
        page.get_by_label("Import a box file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    choose("h.csv", "2;Jesień;4000;0;3+\n7;<b>Błysk;4000;0;3+".encode("cp1250"))
    expect(verdict.get_by_role("listitem")).to_have_text(["Jesień", "<b>Błysk"])
    expect(verdict.get_by_role("listitem").last).to_have_attribute("value", "7")
    expect(verdict.get_by_text("save the file as UTF-8")).to_be_in_viewport()

    choose("box.json", json.dumps({"format": 1, "game": "v65"} | BOX).encode())
    page.get_by_role("button", name="Import", exact=True).click()
    expect(verdict.get_by_role("listitem")).to_have_text([horse["name"] for horse in BOX["horses"]])

    choose("h.csv", b"3;Cy;4000;5;3+")
    expect(verdict).to_contain_text("Nothing was changed.")
    expect(verdict.get_by_role("listitem")).to_have_count(0)


@pytest.mark.parametrize(("language", "size"), list(zip(languages(), [TV, SIDEWAYS, UPRIGHT, UPRIGHT], strict=False)))
def test_each_step_fits_and_axe_finds_nothing_serious(served, phone, axe, language, size):
    served.command("set", language=language)
    served.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX)
    for horse in range(1, 5):
        served.command("buy", number=horse, player=["Ada", "Bo"][horse % 2], price=2000)
    page = phone(served, host=True, size=size, reduced_motion="reduce")
    seen = set()
    while (step := served.state["step"]) != "sell-back" or step not in seen:
        if step == "race":
            served.command("roll", trot=3, plain=6)
        if step not in seen:
            expect(page.locator("main")).to_have_attribute("data-step", step)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), step
            axe(page)
            seen.add(step)
        if step == "race":
            served.command("home", horse=served.race["turn"])
        elif step != "sell-back":
            served.command("next", overrule=True)


def test_a_large_stable_says_which_horse_rests_and_a_backers_sum_waits_for_the_odds(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo", "Cy"], box=BOX)
    for horse in range(1, 7):
        served.command("buy", number=horse, player="Ada" if horse < 5 else "Bo", price=2000)
    for _ in range(2):
        served.command("next", overrule=True)
    page = phone(served, host=True)
    page.locator('.reserves [data-number="3"]').click()
    page.get_by_role("dialog", name="Which horse rests instead?").get_by_role("button", name="Horse 2").click()
    expect(page.locator(".lanes bdi")).to_have_text(["Horse 3", "Horse 1", "Horse 5"])
    served.command("next", overrule=True)
    for horse in (5, 3):
        served.command("home", horse=f"Horse {horse}")
    served.command("stake", player="Cy", number=5, amount=500)
    expect(page.locator(".tote-grid tbody th")).to_have_text(["1. Horse 5", "2. Horse 3", "3. Horse 1"])
    owed = page.locator('.step .nets [data-name="Cy"] b')
    expect(owed).to_have_text("?")
    served.command("odds", times=3)
    expect(owed).to_have_text("Pay out 1,000")
