"""V65's race screen on small phones: on the board, and with players who enter their own throws."""

from playwright.sync_api import expect

from companion.languages import languages
from tests.support.fit import SMALL_PHONES, misfits
from tests.support.v65 import BOX, NAMES
from tests.support.v65_race import bring_home, confirm_home, finish_key, throw

SIZES = (*SMALL_PHONES, (568, 320))
PLAYERS = [f"{name} Christiansen-Lindqvist" for name in NAMES]
LONG_NAMES = BOX | {
    "horses": [card | {"name": f"{card['number']} Store Claus af Skovbogård"} for card in BOX["horses"]]
}
FEEL_BUZZES = "window.buzzes = 0; navigator.vibrate = (pattern) => (buzzes += Array.isArray(pattern));"


def start_a_race(served, **rules):
    served.command("new-game", game="v65", players=PLAYERS, box=LONG_NAMES, rules=rules)
    for number, player in enumerate(PLAYERS, 1):
        served.command("buy", number=number, player=player, price=2000)
    while served.state["step"] != "race":
        served.command("next", overrule=True)
    return served.state["field"]


def speak(served, language, *pages):
    served.command("set", language=language)
    for page in pages:
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(page.locator("main")).to_have_attribute("data-status", "running")


def test_the_host_taps_five_horses_home_and_mends_a_wrong_one(served, phone, axe):
    first, second, third, fourth, fifth, last = (horse["name"] for horse in start_a_race(served, on_board=True))
    host = phone(served, host=True, reduced_motion="reduce")
    expect(host.locator(".oval, .callout, .trot-keys").filter(visible=True)).to_have_count(0)
    bring_home(host, last)
    axe(host)
    for language in reversed(languages()):
        speak(served, language, host)
        assert misfits(host, ".finish-keys button", ".finish-keys h2", sizes=SIZES) == []
    finish_key(host, last).click()
    host.get_by_role("button", name="Not home yet").click()
    expect(host.locator(".finish-keys h2")).to_have_text("Tap the winner when it is home")
    bring_home(host, third, first, fifth, second, fourth)
    assert (served.state["step"], served.race["order"]) == ("payout", [third, first, fifth, second, fourth, last])


def test_a_player_enters_their_own_throw_card_and_finish(served, phone):
    _, horse, *_ = start_a_race(served)
    host = phone(served, host=True, reduced_motion="reduce")
    own = phone(served, seat=horse["owner"], script=FEEL_BUZZES, reduced_motion="reduce")
    expect(own.locator(".own-throw")).to_be_hidden()
    served.command("roll", trot=3)
    expect(own.locator(".callout")).to_contain_text("Your throw!")
    assert own.evaluate("buzzes") == 1
    assert misfits(own, ".own-throw button", ".callout .turn", sizes=SIZES) == []

    throw(own, 2)
    expect(own.locator(".own-throw")).to_be_hidden()
    for label in ("+2", "-1 Blocked"):
        own.locator(".own-card").get_by_role("button", name=label, exact=True).click()
    expect(host.locator(".callout .extras")).to_have_text("trot card +2 · blocked -1")
    served.command("adjust", horse=horse["name"], by=20)
    for language in reversed(languages()):
        speak(served, language, host, own)
        for page in (host, own):
            needed = (".trot-keys button", ".at-the-line button", ".callout .total", ".callout .turn")
            assert misfits(page, *needed, sizes=SIZES) == []
    host.set_viewport_size({"width": 375, "height": 553})
    host.locator(".log").scroll_into_view_if_needed()
    assert misfits(host, ".callout .total", ".callout .turn", sizes=SMALL_PHONES) == []
    confirm_home(own)
    assert served.race["order"] == [horse["name"]]
