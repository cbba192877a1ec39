"""Set-up's and V65's forms: they show the companion's state, and say beside a field what is wrong with it."""

import re

from playwright.sync_api import expect

from tests.support.menu import open_from_menu
from tests.support.v65 import BOX
from tests.support.waiting import until
from tests.support.wled import StandInWled


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).last.click()


def field(page, name):
    return page.locator(f'[name="{name}"]').last


def enter(page, name, text):
    field(page, name).fill(text)
    field(page, name).blur()


def says(control, text):
    expect(control).to_have_attribute("aria-invalid", "true")
    expect(control).to_have_accessible_description(re.compile(re.escape(text)))


def test_set_up_loses_no_value_and_has_no_dead_end(served, phone, axe, request, monkeypatch):
    monkeypatch.setattr("companion.devices.wled._CHECK", 0.1)
    wled = StandInWled()
    request.addfinalizer(wled.close)
    file = served.running.runtime.file
    file.change({"strip": {"leds": 60, "offset": 3}, "box": {"port": str(file.path.parent / "port")}})
    file.change({"wled": {"port": wled.port}})
    port = file.settings.box.port
    served.command("set", language="pl")
    page = phone(served, host=True)
    open_from_menu(page, "Konfiguracja")
    expect(field(page, "strip.layout")).to_have_value("line")
    expect(field(page, "strip.rows")).to_have_count(0)
    for name in ("leds", "offset", "trim", "brightness", "max_milliamps"):
        enter(page, f"strip.{name}", "9999")
        says(field(page, f"strip.{name}"), "Wpisz liczbę całkowitą od ")
    says(field(page, "strip.leds"), "Nie zapisano: Diody: 9999. Wpisz liczbę całkowitą od 30 do 1000.")
    expect(field(page, "strip.leds")).to_have_value("60")
    axe(page)

    page.reload()
    open_from_menu(page, "Konfiguracja")
    field(page, "strip.layout").select_option("panel")
    field(page, "box.port").select_option("off")
    until(lambda: file.settings.box.port == "off")
    field(page, "box.port").select_option(port)
    field(page, "strip.layout").select_option("lanes")
    says(field(page, "strip.layout"), "Ustaw rzędy na najwyżej 7 albo diody na co najmniej 75.")
    enter(page, "strip.rows", "4")
    expect(field(page, "strip.layout")).to_have_value("lanes")
    expect(page.locator(".field-error")).to_have_count(0)
    strip = file.settings.strip
    assert (strip.leds, strip.offset, strip.rows, file.settings.box.port) == (60, 3, 4, port)

    expect(page.get_by_text("Żaden WLED")).to_be_visible()
    enter(page, "wled.host", f"127.0.0.1:{wled.web_port}")
    expect(page.get_by_text("Żaden WLED")).to_have_count(0)
    expect(field(page, "wled.strip.leds")).to_have_value("144")
    wled.leds = {"count": 100}
    page.locator("button.found[aria-pressed=true]").click()
    expect(field(page, "wled.strip.leds")).to_have_value("100")
    enter(page, "wled.strip.leds", "90")
    until(lambda: getattr(file.settings.wled.strip, "leds", 0) == 90)
    field(page, "wled.strip").click()
    expect(field(page, "wled.strip.leds")).to_have_count(0)
    enter(page, "wled.host", "")
    page.get_by_role("button", name=re.compile("^Użyj.*127.0.0.1")).click()
    field(page, "wled.strip").click()
    expect(field(page, "wled.strip.leds")).to_have_value("90")

    field(page, "keys.wiring").select_option("matrix")
    enter(page, "keys.rows", "24 25 5 6")
    says(field(page, "keys.rows"), "Pin 24 jest użyty dwa razy.")
    enter(page, "keys.columns", "17 27 22 23")
    expect(field(page, "keys.rows")).to_have_value("24 25 5 6")
    until(lambda: file.settings.keys.columns == (17, 27, 22, 23))


def test_set_up_on_two_phones_of_which_one_drops_off(served, phone):
    runtime = served.running.runtime
    first, second = phone(served, host=True), phone(served, host=True)
    for page in (first, second):
        open_from_menu(page, "Set-up")
    test = first.get_by_label("Test the keys")
    test.check()
    expect(second.get_by_text("Another phone has this switched on.").last).to_be_visible()
    field(second, "strip.reversed").check()
    with second.expect_response("**/page/trial"):
        second.keyboard.press("Escape")
    expect(field(first, "strip.reversed")).to_be_checked()
    assert runtime.controls.key_test.holders

    first.route("**/page/*", lambda route: route.abort())
    says(test, "Switched off, because the connection was lost.")
    expect(test).not_to_be_checked()
    field(first, "strip.layout").select_option("loop")
    says(field(first, "strip.layout"), "Not saved: Layout: A loop. No answer from the companion.")
    expect(field(first, "strip.layout")).to_have_value("line")
    first.unroute("**/page/*")
    until(lambda: not runtime.controls.key_test.holders)
    says(field(first, "strip.layout"), "Not saved")


def test_print_has_a_button_and_a_way_back(served, phone):
    page = phone(served, host=True, script="window.print = () => (window.printed = true);")
    open_from_menu(page, "Print")
    page.wait_for_url("**/page/card")
    tap(page, "Print")
    assert page.evaluate("window.printed")
    page.get_by_role("link", name="Back to the game").click()
    expect(page.locator("main")).to_be_visible()


def test_the_programme_names_a_bad_field_and_keeps_what_another_host_saved(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX)
    served.command("set", language="pl")
    page = phone(served, host=True)
    open_from_menu(page, "Moje pudełko")
    page.locator('dialog [data-part="races"][data-number="2"]').click()
    enter(page, "prizes[3]", "4,5")
    page.locator("dialog form .primary").click()
    says(field(page, "prizes[3]"), "Nagroda 4: Wpisz całkowitą kwotę od 0 do 100")
    enter(page, "prizes[3]", "450")
    expect(page.locator(".field-error")).to_have_count(0)
    enter(page, "prizes[2]", "600")

    theirs = served.state["box"]
    theirs["races"][0]["fee"], theirs["races"][1]["fee"], theirs["races"][1]["prizes"][2] = 111, 222, 444
    served.command("box", box=theirs)
    expect(field(page, "fee")).to_have_value("222")
    field(page, "fee").press("Enter")
    says(field(page, "prizes[2]"), "Ktoś właśnie zapisał tu 444.")
    assert served.state["box"] == theirs
    field(page, "fee").press("Enter")
    first, second, *_ = until(lambda: served.state["box"] != theirs and served.state["box"])["races"]
    assert (first["fee"], second["fee"], second["prizes"][2:]) == (111, 222, [600, 450])


def test_a_figure_that_is_not_booked_is_not_left_showing(served, phone):
    served.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX)
    for horse in range(1, 5):
        served.command("buy", number=horse, player=["Ada", "Bo"][horse % 2], price=2000)
    served.command("next", overrule=True)
    served.command("training", player="Bo", amount=300)
    page = phone(served, host=True)
    enter(page, "amount", "lots")
    says(field(page, "amount"), "Money won or lost, + or −: Enter a whole amount from")
    page.route("**/api/commands", lambda route: route.abort())
    enter(page, "amount", "700")
    expect(page.locator(".unsaved")).to_contain_text("Money won or lost")
    assert field(page, "amount").input_value() == "300"
    page.unroute("**/api/commands")
    expect(field(page, "amount")).to_have_value("700")
