"""From an empty data folder to a race, and from one game to the next."""

from playwright.sync_api import expect

from companion.languages import languages
from tests.support.first_screen import answer, first_screen, skip_the_walk, start_game
from tests.support.fit import misfits
from tests.support.joining import Guest, seating
from tests.support.menu import open_from_menu, open_menu
from tests.support.waiting import until


def test_four_taps_start_a_race_and_the_guests_stay_from_game_to_game(served, phone, axe):
    page, ada, bo = phone(served, host=True, greeted=True), Guest(served), Guest(served)
    skip_the_walk(page)
    answer(page, rolls="companion")
    ada.join("Ada", "blue"), bo.join("Bo", "lime")
    expect(page.locator("main")).to_contain_text("Bo")
    axe(page)
    start_game(page)
    page.get_by_role("button", name="Start the race").click()
    until(lambda: served.state["rolling"])
    state = served.state
    assert (state["rules"]["paper_money"], state["set_ups"][0]["companion_deals"]) == (False, True)
    assert (ada.seat, bo.seat) == ("Ada", "Bo")

    open_from_menu(page, "New game")
    start_game(page, game="v65", rolls="board")
    state = served.state
    assert (state["step"], state["rules"]["on_board"], state["preferences"]["rolls"]) == ("set-up", True, "keys")
    assert [(one["name"], one["colour"]) for one in state["bank"]["players"]] == [("Ada", "blue"), ("Bo", "red")]
    assert (ada.seat, bo.seat) == ("Ada", "Bo")
    page.locator("main.v65").wait_for()
    open_from_menu(page, "History")
    expect(page.locator("article.game h3")).to_have_text(["Ready Set Bet"])


def test_it_gives_way_to_a_keyed_roll_and_its_fullest_form_fits_in_any_language(served, phone):
    served.seat("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")
    served.as_host("/page/first-visit", {})
    page = phone(served, host=True, greeted=True)
    first_screen(page).wait_for()
    page.keyboard.press("7")
    expect(first_screen(page)).to_have_count(0)
    assert served.totals == [7]

    for language in languages():
        served.command("set", language=language)
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(page.locator("dialog")).to_have_count(0)
        open_menu(page, "play")
        page.locator(".new-game").click()
        answer(page, game="v65", rolls="camera")
        parts = (".same-again", ".tiles button", ".sheet > .no-camera button", ".sheet > .aside", ".setting-off button")
        assert misfits(page, *(f".first-screen {part}" for part in parts)) == [], language
    start_game(page)
    assert (served.state["game"], seating(served)["players"]) == ("v65", []), "nobody guesses which of seven play"
