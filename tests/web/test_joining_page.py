"""From the scan to a seat, and the host's side of it."""

from playwright.sync_api import expect

from tests.support.fit import misfits
from tests.support.joining import Guest, expect_seat, join_on, seating
from tests.support.menu import open_from_menu


def test_a_guest_joins_in_two_steps_comes_back_in_one_and_is_let_in_late(served, phone, axe):
    page = phone(served, guest=True, reduced_motion="reduce")
    page.get_by_label("Your name").fill("Anna")
    Guest(served).join("Anna", "pink")
    expect(page.locator(".prompt")).to_contain_text("Anna is at the table already.")
    page.get_by_label("Your name").fill("Anna <b>")
    expect(page.get_by_role("button", name="Pink: Anna")).to_be_disabled()
    axe(page)
    page.get_by_role("button", name="Navy").click()
    expect_seat(page, "Anna <b>")
    expect(page.locator(".join")).to_be_hidden()

    served.command("new-game", game="ready-set-bet")
    served.roll(7)
    page.reload()
    page.get_by_role("button", name="Join as Anna <b>").click()
    expect(page.locator(".join-wait")).to_contain_text("Waiting for the host")
    [knock] = seating(served)["waiting"]
    served.as_host("/page/admit", {"id": knock["id"], "admit": False})
    expect(page.locator(".join")).to_contain_text("The host said no.")
    page.get_by_role("button", name="Just watch").click()
    assert misfits(page, ".track") == []


def test_the_host_names_renames_and_locks_and_lets_a_latecomer_in_with_the_keys_in_place(served, phone):
    Guest(served).join("Ada", "pink")
    host = phone(served, host=True, size=(375, 553), reduced_motion="reduce")
    open_from_menu(host, "Players", "Add a name")
    join_on(host, "ADA", "lime")
    expect(host.locator(".field-error")).to_have_text("Name: The name Ada is taken.")
    join_on(host, "Bo", "lime")
    expect(host.get_by_role("button", name="Lime: Bo")).to_be_disabled()
    host.keyboard.press("Escape")
    expect(host.locator(".player-list button:has(.has-phone)")).to_have_text(["Ada"])
    host.locator(".player-list").get_by_role("button", name="Bo").click()
    host.get_by_role("button", name="Grey").click()
    host.get_by_role("textbox", name="Name").fill("Bob")
    host.get_by_role("button", name="Save").click()
    expect(host.locator('.player-list button:has([data-player="grey"])')).to_have_text("Bob")
    for locked in (True, False):
        with host.expect_response("**/page/lock"):
            host.get_by_label("Lock the table").click()
        expect(host.locator(".ways-in figcaption")).to_have_text("The table is locked" if locked else "Scan to join")
    host.get_by_role("dialog").last.get_by_role("button", name="I play too").click()
    join_on(host, "Cy", "navy")
    expect_seat(host, "Cy")

    served.roll(7)
    expect(host.locator("main")).to_have_attribute("data-status", "running")
    place = host.locator(".keypad").bounding_box()
    late = Guest(served).join("Di", "yellow")
    expect(host.locator(".knock")).to_contain_text("Di")
    assert host.locator(".keypad").bounding_box() == place
    assert misfits(host, ".keypad button", ".knock button", ".menu") == []
    served.command("set", pace=30)
    served.command("auto", on=True)
    expect(host.locator(".rolling .knock")).to_be_visible()
    assert misfits(host, "header button", ".knock button") == []
    host.get_by_role("button", name="Yes").click()
    expect(host.locator(".knock")).to_have_count(0)
    assert late.seat == "Di"
