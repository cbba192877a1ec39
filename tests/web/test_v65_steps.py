"""The steps round a V65 race, for six players with phones: the host's taps, and what fits a small screen."""

from playwright.sync_api import expect

from companion.languages import languages
from tests.support.fit import misfits
from tests.support.menu import open_from_menu
from tests.support.v65 import BOX, player
from tests.support.v65_page import REMEMBER_TAPS, Taps, button

NAMES = ["Anders", "Annabelle", "Christoffer", "Małgorzata", "Ed", "Flo"]
IN_THE_STEP = ".step :is(button, input, p, li):not(:disabled)"


def line_up(served):
    served.command("new-game", game="v65", players=NAMES)
    for horse in range(1, 13):
        served.command("buy", number=horse, player=NAMES[(horse - 1) // 2], price=1000 + 100 * horse)
    served.next()
    served.next()


def race(served):
    """Returns the horses, from the winner down."""
    served.command("next", overrule=True)
    while served.state["step"] == "race":
        served.command("home", horse=served.race["turn"])
    return [horse["number"] for horse in sorted(served.state["bank"]["tote"]["horses"], key=lambda one: one["place"])]


def own_box(served):
    served.command("new-game", game="v65")
    served.command("box", box=BOX | {"made_up": False})


def test_a_payout_takes_the_host_one_tap_whether_the_odds_are_new_or_remembered(served, phone, monkeypatch):
    monkeypatch.setattr(type(served), "envelope", {})  # a script, and so no second hand beside the host's
    own_box(served)
    line_up(served)
    taps = Taps(host := phone(served, host=True, script=REMEMBER_TAPS, reduced_motion="reduce"), served)
    taps.hand_out(phone, ["Flo"])
    own = taps.phones["Flo"]
    for number in (1, 2):
        order = race(served)
        taps.bets({(name, order[name != "Flo"]): [500] for name in NAMES})
        if number == 1:
            expect(own.locator(".own-result")).to_contain_text("Not final yet")
            expect(host.locator(".step-foot")).to_contain_text("The odds are missing.")
            taps.look_up("Flo", "4,5")
        expect(host.get_by_label("Odds")).to_have_value("4.5")
        expect(host.get_by_text("Remembered from an earlier race.")).to_be_visible(visible=number == 2)
        flo = player(served, "Flo")
        expect(own.locator(".own-result b")).to_have_text([f"+{flo['due']:,}", str(flo["outcome"]["rank"])])
        taps.go_on()
    assert (taps.count.total(), served.state["step"]) == (2, "sell-back")

    cash = player(served, "Flo")["cash"]
    open_from_menu(host, "My box", "Odds table")
    taps.book(host.get_by_label("Staked in all: 3,000. On the winner: 500. Odds", exact=True), "5")
    assert served.state["box"]["odds"] == [{"staked": 3000, "on_winner": 500, "times": 5}]
    taps.tap(host.get_by_role("button", name="Forget: Staked in all"), commands=False)
    taps.tap(button(host, "Forget"))
    assert (served.state["box"]["odds"], player(served, "Flo")["cash"]) == ([], cash)


def test_each_step_with_its_warning_fits_a_small_phone_in_any_language(served, phone):
    own_box(served)
    line_up(served)
    host, own = (phone(served, reduced_motion="reduce", **who) for who in ({"host": True}, {"seat": "Annabelle"}))

    def check(step, hosts_side, own_side):
        for page, side in ((host, hosts_side), (own, own_side)):
            expect(page.locator("html")).to_have_attribute("lang", language)
            expect(page.locator(f'[data-step="{step}"] .step {side}').first).to_be_visible()
            assert misfits(page, IN_THE_STEP) == [], (language, side)

    for language in languages():
        served.command("set", language=language)
        line_up(served)
        served.command("enter", number=11, entered=False)
        check("line-up", ".warning:not(:empty)", ".own-entries")
        race(served)
        served.next()
        order = race(served)
        for name in NAMES:
            served.command("stake", player=name, number=order[name == "Ed"], amount=1700)
        check("payout", ".tote-grid", ".own-chips b:not(:empty)")
        for name in NAMES:
            served.command("done", player=name)
        check("payout", ".warning:not(:empty)", ".look-up")
        served.command("odds", times=2)
        served.next()
        served.command("box", box=served.state["box"] | {"odds": []})
        check("sell-back", ".warning:not(:empty)", ".last-result")
        served.command("home", horse=f"Horse {order[1]}", place=1, race=2)
        expect(host.locator(".difference input")).to_be_visible()
        assert misfits(host, ".difference :is(p, li, button, input)", ".step-foot :is(p, button)") == [], language
