"""A game brings its own stylesheets."""

from playwright.sync_api import expect

from companion.server.app import WEB
from tests.support.menu import open_from_menu
from tests.support.v65 import quick_race


def test_only_the_game_that_is_on_styles_the_page(served, phone):
    page = phone(served, host=True)

    def styled():
        """Which of two classes, one from each game, has a rule in force."""
        return page.evaluate(
            """() => ["cloth", "made-up"].filter((name) => {
              const probe = document.body.appendChild(Object.assign(document.createElement("p"), { className: name }));
              const centred = getComputedStyle(probe).textAlign === "center";
              probe.remove();
              return centred;
            })"""
        )

    assert styled() == ["cloth"]
    page.route("**/styles/games/v65/**", lambda route: route.abort(), times=1)
    quick_race(served)
    page.locator("main.v65").wait_for()
    assert styled() == ["made-up"], "the sheet that failed is fetched again before the game is drawn"

    served.command("new-game", game="ready-set-bet")
    expect(page.locator(".track")).to_be_visible()
    assert styled() == ["cloth"]

    page.reload()  # so that the New game sheet is the first to fetch the other game
    open_from_menu(page, "New game", "Travspillet V65", "More…")
    expect(page.get_by_role("button", name="A quick race")).to_be_visible()
    assert styled() == ["cloth"]


def test_several_sheets_come_as_one_in_the_order_asked_and_nothing_else_does(served):
    response, sheets = served.request("/page/styles/tv/header.css,base.css,tv/./header.css")
    assert sheets == b"".join((WEB / "static/css" / name).read_bytes() for name in ("tv/header.css", "base.css"))
    unchanged = {"If-None-Match": response.getheader("ETag")}
    assert served.request("/page/styles/tv/header.css,base.css", headers=unchanged)[0].status == 304
    for wrong in ("base.css,none.css", "games", "none/base.css", "../js/main.js", "base.css,..%2Fhorse.svg", "%00/a"):
        assert served.request(f"/page/styles/{wrong}")[0].status == 404, wrong
