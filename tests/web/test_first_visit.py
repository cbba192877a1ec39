"""The page says what it is to whoever opens it, and offers guests only what they can use."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.menu import open_from_menu, open_menu
from tests.support.tv import turn_to
from tests.support.v65 import BOX

# The controls in sight, apart from those that work and lie in a place that is allowed. Keep is greyed until its
# horse is to be sold.
STRAYS = """(allowed) => [...document.querySelectorAll("button, input, select, textarea")]
  .filter((control) => control.checkVisibility())
  .filter((control) => control.matches(":disabled:not(.sale *)") || !control.closest(allowed))
  .map((control) => control.outerHTML)"""
TURNING_THE_PAGE = ".tabs, .to-the-bets, .overview-keys > :not(.next)"
FOR_LOOKING = f"{TURNING_THE_PAGE}, .menu, .sound, .full-screen, .lobby, .help, .purse, .sheet-head, .mended .round"


@pytest.fixture
def seated(served):
    served.seat("Ada", "Bo", "Cy")
    return served


def test_a_player_takes_control_and_signs_out_of_each_in_turn(seated, phone):
    page = phone(seated, seat="Ada")
    who = page.locator(".visitor")
    open_menu(page)
    expect(who).to_have_text("Ready Set Bet is on. This phone plays as Ada.")
    page.get_by_role("button", name="Become the host").click()
    page.get_by_label("Host code").fill(seated.code)
    page.get_by_role("button", name="Take control").click()
    expect(page.locator("body")).to_have_attribute("data-view", "host")
    open_from_menu(page, "Sign out as host", "Sign out")
    expect(page.locator("body")).to_have_attribute("data-view", "watcher")
    with page.expect_event("load"):
        open_from_menu(page, "Sign out as Ada", "Sign out")
    open_menu(page)
    expect(who).to_have_text("Ready Set Bet is on. You are watching.")


def test_no_guest_meets_a_hosts_control_at_any_step_of_either_game(seated, phone):
    table = seated
    player = phone(table, seat="Ada", reduced_motion="reduce")
    tv = phone(table, host=True, size=TV, path="/?view=tv", reduced_motion="reduce")
    guests = {
        phone(table): FOR_LOOKING,
        player: f"{FOR_LOOKING}, .rack, .board, .own, .turn-over, .step-foot, .camera-key, .by-hand",
        tv: FOR_LOOKING,
    }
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
    expect(facts.locator("li")).to_have_text(["Bo → Horse 1500"])
    expect(facts).to_contain_text("Odds: 2.5.")
    go_on("sell-back")
    served.command("sell", number=2)
    expect(facts.locator("li")).to_contain_text(["2. Horse 2 (2+)sell for 1,200", "4. Horse 4 (0)keep (1,400)"])
