"""Every phone's screen fits, in every language, and can be used by everyone."""

import pytest
from playwright.sync_api import expect

from companion.languages import languages
from tests.support.browser import SIDEWAYS, UPRIGHT
from tests.support.menu import open_from_menu
from tests.support.races import CLOSING_ROLL, TIED_RACE

SCREENS = {"upright": UPRIGHT, "sideways": SIDEWAYS}

MISFITS = """() => {
  const misfits = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  for (const element of shown("header, h1, .callout, .band, .track, .talk, .question, .stage .key, .paddock")) {
    const box = element.getBoundingClientRect();
    if (box.bottom > innerHeight + 1 || box.right > innerWidth + 1) misfits.push(`${element.className} is cut`);
    if (element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 2)
      misfits.push(`${element.className} overflows: ${element.innerText}`);
  }
  for (const button of shown(":is(header, .stage) button"))
    if (Math.min(button.offsetWidth, button.offsetHeight) < 44) misfits.push(`${button.innerText} is too small to tap`);
  return misfits;
}"""


def each_stage(served, page):
    """The gate, a bonus, a question, closed bets and the finish."""
    for act in (
        lambda: None,
        lambda: served.roll(*TIED_RACE[:2]),
        lambda: (served.roll(*TIED_RACE[2:20]), served.command("doubt", reason="extra-die")),
        lambda: served.roll(*TIED_RACE[20:CLOSING_ROLL]),
        lambda: served.roll(*TIED_RACE[CLOSING_ROLL:]),
    ):
        act()
        expect(page.locator(".log li")).to_have_count(len(served.totals))
        yield


def test_all_that_a_race_needs_is_on_the_first_screen_in_any_language(served, phone):
    pages = {name: phone(served, host=True, size=size, reduced_motion="reduce") for name, size in SCREENS.items()}
    for language in languages():
        served.command("new-game", game="ready-set-bet")
        served.command("set", language=language)
        for _ in each_stage(served, pages["upright"]):
            for name, page in pages.items():
                expect(page.locator("html")).to_have_attribute("lang", language)
                expect(page.locator(".log li")).to_have_count(len(served.totals))
                assert page.evaluate(MISFITS) == [], (name, language)


def test_a_small_phones_keys_stay_in_their_places_under_any_pile_of_bars(served, phone):
    served.command("set", language="pl")
    page = phone(served, host=True, size=(320, 568), reduced_motion="reduce")
    keys = page.locator(".stage .keypad")
    place = keys.bounding_box()
    for _ in each_stage(served, page):
        assert page.evaluate(MISFITS) == []
        assert keys.bounding_box() == pytest.approx(place, abs=1)
    served.undo(), served.undo()
    served.command("practice", on=True)
    expect(page.locator(".practice p")).to_be_visible()
    page.context.set_offline(True)
    expect(page.locator(".offline")).to_be_visible()
    assert keys.bounding_box() == pytest.approx(place, abs=1)


@pytest.mark.parametrize("screen", SCREENS)
def test_axe_finds_nothing_serious(served, phone, axe, screen):
    served.seat("Ada", "Bo", "Cy")
    served.place("Ada", 5, "win:7")
    page = phone(served, host=True, size=SCREENS[screen], reduced_motion="reduce")
    for _ in each_stage(served, page):
        axe(page)
    expect(page.locator(".chart")).to_be_visible()
    expect(page.locator(".square")).to_have_count(100)
    axe(page)
    sheets = ["Name the horses", "Set-up", "Camera set-up", "Status", "Players", "Cards", "Rules", "History"]
    for sheet in sheets if screen == "upright" else ():  # a sheet is the same on every screen
        open_from_menu(page, sheet)
        expect(page.get_by_role("dialog")).to_have_count(2)
        axe(page)
        for _sheet in range(2):
            page.keyboard.press("Escape")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_horses_glide_unless_motion_is_reduced(served, phone, motion, glides):
    page = phone(served, reduced_motion=motion)
    page.evaluate("document.addEventListener('transitionrun', () => (window.glided = true))")
    served.roll(*[7] * 10)
    page.wait_for_function(
        """() => document.querySelector('[data-horse="7"] svg').getBoundingClientRect().right >
                 document.querySelector('.red-line').getBoundingClientRect().right"""
    )
    assert page.evaluate("Boolean(window.glided)") == glides


@pytest.mark.parametrize("game", ["v65", "ready-set-bet"])
def test_what_a_phone_fetches_to_show_a_game_is_under_150_kb_on_the_wire(served, phone, game):
    served.command("set", language="pl")  # the longest catalogue
    served.command("new-game", game=game)
    fetched = phone(served, host=True).evaluate(
        "performance.getEntriesByType('resource').map(({ name, encodedBodySize }) => [name, encodedBodySize])"
    )
    assert any(name.endswith(f"/games/{game}/index.js") and size for name, size in fetched)
    assert sum(size for _, size in fetched) < 150_000
