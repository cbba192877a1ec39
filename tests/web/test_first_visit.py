"""The page says what it is to whoever opens it, and offers guests only what they can use."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.menu import open_from_menu
from tests.support.tv import turn_to
from tests.support.v65 import BOX

# The controls in sight, apart from those that work and lie in a place that is allowed. Keep is greyed until its
# horse is to be sold.
STRAYS = """(allowed) => [...document.querySelectorAll("button, input, select, textarea")]
  .filter((control) => control.checkVisibility())
  .filter((control) => control.matches(":disabled:not(.sale *)") || !control.closest(allowed))
  .map((control) => control.outerHTML)"""
FOR_LOOKING = ".menu, .sound, .full-screen, .welcome, .tabs, .purse, .sheet-head, .mended .round"


def link_of(served, name):
    return "/?" + urlsplit(served.as_host(f"/page/seat?name={name}")[1]["link"]).query


@pytest.fixture
def seated(served):
    served.seat("Ada", "Bo", "Cy")
    return served


def test_a_watcher_is_told_once_and_finds_the_same_in_the_menu(served, phone):
    page = phone(served)
    facts = ("Ready Set Bet is on. You are watching.", "The host code is on the companion's display")
    for fact in facts:
        expect(page.locator(".welcome")).to_contain_text(fact)
    page.get_by_role("button", name="Got it").click()
    page.reload()
    open_from_menu(page, "Become the host")
    for fact in facts:
        expect(page.get_by_role("dialog").filter(has_text=fact)).to_be_visible()
    expect(page.locator(".welcome")).to_be_hidden()


def test_a_player_takes_control_and_signs_out_of_each_in_turn(seated, phone):
    page = phone(seated, path=link_of(seated, "Ada"))
    note = page.locator(".welcome")
    expect(note).to_contain_text("This phone plays as Ada. Sign out in the menu")
    page.get_by_role("button", name="Got it").click()
    open_from_menu(page, "Become the host")
    page.get_by_label("Host code").fill(seated.code)
    page.get_by_role("button", name="Take control").click()
    expect(note).to_contain_text("You are the host.")

    seven = page.locator(".stage").get_by_role("button", name="7", exact=True)
    expect(page.locator("body")).to_have_css("--welcome", f"{note.evaluate('(note) => note.offsetHeight')}px")
    place = seven.bounding_box()
    page.get_by_role("button", name="Got it").click()
    expect(page.locator("body")).to_have_css("--welcome", "0px")
    assert seven.bounding_box() == pytest.approx(place, abs=1)

    open_from_menu(page, "Sign out as host", "Sign out")
    expect(note).to_contain_text("is on. This phone plays as Ada.")
    open_from_menu(page, "Sign out as Ada", "Sign out")
    expect(note).to_contain_text("You are watching. To be the host")
    assert page.context.cookies() == []


def test_a_link_that_is_unknown_or_has_lapsed_says_so(seated, phone):
    page = phone(seated, path="/?seat=mistyped")
    note = page.locator(".welcome")
    expect(note).to_contain_text("That player's link is unknown")
    page.goto(page.url.rstrip("/") + link_of(seated, "Ada"))
    page.get_by_role("button", name="Got it").click()
    seated.command("new-game", game="ready-set-bet")
    expect(note).to_contain_text("You are watching. The link of Ada is not valid in this game.")
    page.reload()
    expect(note).to_contain_text("The link of Ada is not valid")
    seated.command("resume", number=1)
    expect(page.locator("body")).to_have_attribute("data-seat", "Ada")


def test_no_guest_meets_a_hosts_control_at_any_step_of_either_game(seated, phone):
    table = seated
    player = phone(table, path=link_of(table, "Ada"), reduced_motion="reduce")
    tv = phone(table, host=True, size=TV, path="/?view=tv", reduced_motion="reduce")
    guests = {phone(table): FOR_LOOKING, player: f"{FOR_LOOKING}, .rack, .board, .own", tv: FOR_LOOKING}
    expect(tv.locator("header")).to_contain_text("Ready Set Bet")

    def look(sign, on_tv=None):
        for page, allowed in guests.items():
            page.locator(on_tv if on_tv and page is tv else sign).first.wait_for()
            assert page.evaluate(STRAYS, allowed) == [], sign

    look(".checklist", ".greeting")
    table.roll(4)
    table.command("doubt", reason="cocked")
    look(".question")
    table.command("strike", roll=2)
    table.roll(*[4] * 5)
    turn_to(tv, "board")
    for page in guests:
        page.locator(".square").first.wait_for()
    turn_to(tv, "accounts")
    look(".account")
    for _race in range(3):
        table.next()
        table.roll(*[4] * 6)
    table.next()
    look(".ceremony", ".steps")

    table.command("new-game", game="v65")
    look('[data-step="set-up"]', ".greeting .sulky")
    table.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX)
    for horse in range(1, 5):
        table.command("buy", number=horse, player=["Ada", "Bo"][horse % 2], price=2000)
    steps = []
    while "game-over" not in steps:
        if (step := table.state["step"]) not in steps:
            steps.append(step)
            look(f'[data-step="{step}"]', ".screen-body > *")
        if step == "race":
            table.command("home", horse=table.race["turn"])
        elif step != "game-over":
            table.command("next", overrule=True)
    assert steps == ["auction", "training", "line-up", "race", "payout", "sell-back", "pools", "game-over"]
    player.locator(".purse").first.click()
    player.locator(".account .balance").wait_for()
    assert player.evaluate(STRAYS, FOR_LOOKING) == []


def test_the_horses_names_are_not_saved_over_another_hosts(served, phone):
    page = phone(served, host=True)
    open_from_menu(page, "Name the horses")
    served.command("set", names={"4": {"name": "Blæs"}})
    served.roll(7)
    expect(page.locator(".log li")).to_have_count(1)
    page.locator('[name="names.7.name"]').fill("Lyn")
    for typed, status, saved in (("Storm", 409, ["Blæs"]), ("", 200, ["Blæs", "Lyn"])):
        page.locator('[name="names.4.name"]').fill(typed)
        with page.expect_response("**/api/commands") as answer:
            page.get_by_role("button", name="Save").click()
        names = served.state["preferences"]["names"].values()
        assert (answer.value.status, [horse["name"] for horse in names]) == (status, saved)


def test_a_watcher_reads_what_v65s_banker_enters(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX)
    facts = phone(served).locator(".step-facts")

    def go_on(until):
        while (step := served.state["step"]) != until:
            served.command("home", horse=served.race["turn"]) if step == "race" else served.command(
                "next", overrule=True
            )

    for horse in range(1, 5):
        served.command("buy", number=horse, player=["Ada", "Bo"][horse % 2], price=2000 + horse)
    expect(facts.locator("li")).to_contain_text(["4. Horse 4 → Ada2,004", "5. Horse 5 (2+)1,500"])
    go_on("training")
    served.command("training", player="Bo", amount=-700)
    expect(facts.locator("li")).to_contain_text(["3. Horse 35-", "Training-700"])
    go_on("line-up")
    expect(facts.locator("li")).to_have_text(["1 Horse 10", "2 Horse 22+"])
    go_on("payout")
    served.command("stake", player="Bo", number=1, amount=500)
    served.command("odds", times=2.5)
    expect(facts.locator("li")).to_have_text(["Bo → Horse 1500", "Odds: times the stake2.5"])
    go_on("sell-back")
    served.command("sell", number=2)
    expect(facts.locator("li")).to_contain_text(["2. Horse 2 (2+)sell for 1,200", "4. Horse 4 (0)keep (1,400)"])
