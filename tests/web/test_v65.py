"""V65 in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from companion.languages import languages
from tests.support.browser import SIDEWAYS, TV, UPRIGHT
from tests.support.v65 import BOX, CARDS, PaperGame, quick_race


class Taps:
    """Hands that use the page. Each tap waits for the page to show the one before, as a person would."""

    def __init__(self, page, daemon):
        self.page, self.daemon, self.count = page, daemon, 0

    def tap(self, target, *, commands=True):
        self.count += 1
        if not commands:
            return target.click()
        with self.page.expect_response("**/api/commands") as answer:
            target.click()
        assert answer.value.ok, answer.value.text()
        return None

    def type(self, target, text):
        self.count += 1
        target.fill(text)

    def button(self, name, inside="main"):
        return self.page.locator(inside).last.get_by_role("button", name=name, exact=True)

    def settled(self):
        state = self.daemon.state
        expect(self.page.locator("main")).to_have_attribute("data-step", state["step"])
        expect(self.page.locator(".purse b")).to_have_text(
            [f"{player['cash']:,}" for player in state["bank"]["players"]]
        )
        return state

    def go_on(self):
        self.settled()
        self.page.wait_for_timeout(300)  # sooner would be a double tap
        with self.page.expect_response(lambda sent: '"next"' in (sent.request.post_data or "")):
            self.tap(self.page.locator(".onward .primary"))

    def buy(self, horse, player, price):
        self.tap(self.page.locator(f'.picker [data-number="{horse}"]'), commands=False)
        if price != CARDS[horse]["price"]:
            self.type(self.page.get_by_label("Sold for"), f"{price:,},-".replace(",", ".", 1))
        self.tap(self.button(player, "dialog"))

    def train(self, player, money, horse, form):
        self.tap(
            self.page.get_by_role("group", name=f"{horse}. Horse {horse}").get_by_role("button", name=form, exact=True)
        )
        self.type(self.page.locator(f'.step [data-name="{player}"] input'), str(money))

    def stake(self, player, horse, chips):
        self.tap(self.button(player, ".who"), commands=False)
        for chip in chips:
            self.tap(
                self.page.get_by_role("group", name=f"Horse {horse}", exact=True).get_by_role("button", name=str(chip))
            )

    def odds(self, times):
        self.type(self.page.get_by_label("Odds"), times.replace(".", ","))

    def borrow(self, player):
        self.tap(self.page.locator(f'.purse[data-name="{player}"]'))  # leaving the odds box sends them
        self.tap(self.button("Take a loan", "dialog"))
        self.tap(self.button("Close", "dialog"), commands=False)

    def sell(self, horse):
        self.tap(self.page.locator(f'.step [data-number="{horse}"]'))


def new_v65(page, kind):
    page.get_by_role("button", name="Menu").click()
    for name in ("New game", "Travspillet V65", kind):
        page.get_by_role("dialog").last.get_by_role("button", name=name).click()


def test_a_whole_game_for_three_with_a_pulled_plug(daemon, phone):
    quick_race(daemon.start())
    daemon.command("box", box=BOX)
    page = phone(daemon, host=True, reduced_motion="reduce")
    new_v65(page, "Six races, with the bank")
    for number, name in enumerate(("Ada", "Bo", "Cy"), 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".rule")).to_contain_text("Give each player 50,000")
    expect(page.locator(".made-up")).to_be_visible()

    def pull_the_plug(number):
        if number == 3:
            daemon.kill()
            expect(page.locator(".offline")).to_be_visible()
            daemon.start()
            expect(page.locator(".offline")).to_be_hidden()

    taps = Taps(page, daemon)
    paper = PaperGame(daemon, taps, ["Ada", "Bo", "Cy"])
    paper.play(after_race=pull_the_plug)
    assert taps.count < 200
    print("taps:", taps.count)
    expect(page.locator(".final b")).to_have_text([f"{cash:,}" for cash in sorted(paper.cash.values(), reverse=True)])
    page.locator('.purse[data-name="Bo"]').click()
    expect(page.locator(".account")).to_contain_text("V65 pool+15,000")
    page.get_by_role("button", name="+15,000").click()
    page.get_by_role("dialog").last.get_by_label("Amount").fill("14 000")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".account .balance b")).to_have_text(f"{paper.cash['Bo'] - 1000:,}")


def test_a_quick_race_from_names_and_forms(served, phone):
    page = phone(served, host=True)
    new_v65(page, "A quick race")
    page.get_by_label("Red", exact=True).fill("Ada")
    page.get_by_label("Form of Red").select_option("3+")
    page.get_by_label("Blue", exact=True).fill("<i>Bo")
    page.get_by_label("Fields from the start").fill("6")
    page.get_by_role("button", name="Line up").click()
    page.get_by_role("button", name="Start the race").click()
    keypad = page.get_by_role("region", name="Keypad")
    expect(page.locator(".callout")).to_contain_text("Blue to throw.")
    for label in ("2", "-1", "3"):
        keypad.get_by_role("button", name=label, exact=True).click()
    expect(page.locator(".callout")).to_contain_text("Ada: die 3, moves 4")
    page.get_by_role("button", name="<i>Bo +1").click()
    keypad.get_by_role("button", name="4", exact=True).click()
    page.get_by_role("button", name="Not yet").click()
    expect(page.locator(".runners b")).to_have_text(["5", "4"])
    keypad.get_by_role("button", name="5", exact=True).click()
    page.get_by_role("button", name="Home").click()
    expect(page.locator(".callout")).to_contain_text("Ada wins!")


def test_an_empty_box_is_filled_as_the_game_asks_and_a_limit_is_overruled(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo"])
    page = phone(served, host=True)
    for number, player in ((1, "Ada"), (2, "Bo")):
        page.locator(f'[data-number="{number}"]').click()
        page.get_by_label("Name").fill(f"Blæs {number}")
        page.get_by_label("Price", exact=True).fill("4.000,-")
        page.get_by_role("dialog").get_by_role("button", name=player).click()
        expect(page.get_by_role("dialog")).to_have_count(0)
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
    expect(page.locator(".dues b")).to_have_text(["Collect 1,000"] * 2)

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
