"""The band on the Pi's own TV, and the phone that becomes the host by it."""

from dataclasses import replace

from playwright.sync_api import expect

from companion.health import working
from companion.runtime import devices
from companion.system.hotspot import Wifi
from tests.support.browser import TV
from tests.support.hdmi import show_on_hdmi


def test_with_only_a_tv_a_phone_finds_the_hotspot_and_becomes_the_host(served, hdmi, phone, axe, monkeypatch):
    show_on_hdmi(served, hdmi, monkeypatch)
    plain, wifi = devices.Surroundings, Wifi("Race-ABCD", "GALLOPHOME")
    monkeypatch.setattr(devices, "Surroundings", lambda *facts: replace(plain(*facts), wifi=wifi))
    served.running.runtime.supervisor.tell("tv", working())
    tv = phone(served, size=TV, path="/?view=tv&hdmi", reduced_motion="reduce")
    band = tv.locator(".ways-in")
    for words in ("Race-ABCD", "GALLOPHOME", "Who is the host?"):
        expect(band.get_by_text(words)).to_be_in_viewport(ratio=1)

    page = phone(served, guest=True, size=(360, 600))
    page.get_by_role("button", name="I am the host").click()
    box, number = page.get_by_label("Type the number"), band.locator(".host-number").inner_text()
    expect(box).to_be_focused()
    expect(page.get_by_role("button", name="Take control")).to_be_in_viewport(ratio=1)
    axe(page)
    box.fill(f"{(int(number.replace(' ', '')) + 1) % 10**6:06}")
    expect(page.get_by_role("alert").filter(has_text="not the number on the TV")).to_be_visible()
    box.fill(number)
    expect(page.locator("body")).to_have_attribute("data-role", "host")
    expect(band).not_to_contain_text("host")
    served.roll(7)
    expect(band).to_be_hidden()
