"""The page holds still under a thumb, is light, and can be used by everyone."""

import pytest
from playwright.sync_api import expect

from tests.support.fit import cramped, misfits
from tests.support.menu import open_from_menu
from tests.support.races import CLOSING_ROLL, TIED_RACE
from tests.support.rsb_page import close_dialogs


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


def test_a_small_phones_keys_stay_in_their_places_under_any_pile_of_bars(served, phone):
    served.command("set", language="pl")
    size = (320, 568)
    page = phone(served, host=True, size=size, reduced_motion="reduce")
    keys = page.locator(".stage .keypad")
    place = keys.bounding_box()
    for _ in each_stage(served, page):
        assert misfits(page, "header button", ".callout", ".stage .key", sizes=[size]) + cramped(page) == []
        assert keys.bounding_box() == pytest.approx(place, abs=1)
    served.undo(), served.undo()
    served.command("practice", on=True)
    expect(page.locator(".practice p")).to_be_visible()
    page.context.set_offline(True)
    expect(page.locator(".offline")).to_be_visible()
    assert keys.bounding_box() == pytest.approx(place, abs=1)


def test_axe_finds_nothing_serious(served, phone, axe):
    served.seat("Ada", "Bo", "Cy")
    served.place("Ada", 5, "win:7")
    page = phone(served, host=True, reduced_motion="reduce")
    for stage, _ in enumerate(each_stage(served, page)):
        if stage in (0, 2, 3):  # the finish is looked at once its board has come
            axe(page)
    expect(page.locator(".chart")).to_be_visible()
    expect(page.locator(".square")).to_have_count(100)
    axe(page)
    for sheet in ("Name the horses", "Set-up", "Camera set-up", "Status", "Cards", "Rules", "Players"):
        open_from_menu(page, sheet)
        expect(page.get_by_role("dialog")).to_have_count(2)
        axe(page)
        if sheet == "Players":
            page.locator(".player-list button").first.click()
            expect(page.get_by_role("dialog")).to_have_count(3)
            axe(page)
        close_dialogs(page)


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
