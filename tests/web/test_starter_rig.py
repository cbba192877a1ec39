"""From a first look at the page to a race, with no display and no terminal."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.daemon import companion
from companion.devices import wled_finder
from companion.runtime.devices import Role
from companion.settings_file import SettingsFile
from tests.support.daemon import Client, settings_text
from tests.support.menu import open_from_menu
from tests.support.numpad import DOWN, UP, Pad, events
from tests.support.waiting import until
from tests.support.wled import Responder, StandInWled


@pytest.fixture
def rig(tmp_path, programs, monkeypatch):
    monkeypatch.setattr(wled_finder, "SECONDS", 0.5)
    monkeypatch.setattr("companion.devices.wled._FIRST_CHECK", 0.05)
    monkeypatch.setattr("companion.devices.numpad.LOOK", 0.01)
    monkeypatch.setattr("companion.controls.host_requests.GAP", 0.5)
    monkeypatch.setattr("companion.controls.host_requests.SILENCE", 60)
    pad = Pad(tmp_path / "pad")
    with closing(StandInWled(leds=60)) as wled, closing(Responder(wled)) as responder:
        (tmp_path / "settings.toml").write_text(settings_text(numpad=pad.path, more=f"wled.port = {wled.port}"))
        file, role = SettingsFile(tmp_path / "settings.toml"), Role(appliance=True, mdns=responder.address)
        with companion(file, tmp_path / "data", "127.0.0.1", 0, role) as running:
            client = Client(running.address.port)
            client.runtime, client.pad, client.wled = running.runtime, pad, wled
            yield client


def tap(page, name):
    page.get_by_role("dialog").last.get_by_role("button", name=name).click()


def test_a_phone_becomes_the_host_and_is_walked_through_the_rig(rig, phone, axe):
    page = phone(rig, greeted=True)
    open_from_menu(page, "Become the host")
    asking = page.get_by_role("dialog", name="Become the host")
    expect(asking.locator("kbd")).to_have_text(["0", "+"])
    expect(asking).to_contain_text("host-code.txt")
    tap(page, "Close")
    watcher = {"ticket": rig.request("/page/host-request", {})[1]["ticket"]}
    until(lambda: rig.request("/page/host-request", watcher)[1]["stage"] == "turn")
    tap(page, "Become the host")
    expect(asking).to_contain_text("until it is your turn")
    rig.request("/page/host-request", {**watcher, "withdrawn": True})
    expect(asking.locator("kbd")).to_have_text(["0", "+"])
    axe(page)
    rig.pad.send(events("0", DOWN) + events("+", DOWN))
    until(lambda: rig.runtime.controls.presses.value == "admit")
    rig.pad.send(events("0", UP) + events("+", UP))

    sheet = page.get_by_role("dialog", name="What is plugged in")
    expect(sheet).to_contain_text("1/5 Welcome")
    tap(page, "Next")
    expect(sheet).to_contain_text("Numpad: working")
    until(lambda: rig.runtime.controls.key_test.holders)
    rig.pad.tap(7, "*", "enter")
    expect(sheet).to_contain_text("7 · 11 · Next")
    for step in ("3/5 Sound", "4/5 Lights"):
        sheet.get_by_role("button", name="Next").press("Enter")
        expect(sheet).to_contain_text(step)
    tap(page, "Table 60 LEDs")
    expect(sheet).to_contain_text("Table at 127.0.0.1 is showing the race.")
    axe(page)
    tap(page, "Next")
    tap(page, "Done")
    until(lambda: not rig.runtime.greetings.due.devices)
    assert (rig.totals, len(rig.wled.frame)) == ([], 180)

    page.goto(page.url + "page/card")
    labels = page.locator(".numpads section").last.locator(".label")
    printed = set(zip(*(labels.locator(part).all_inner_texts() for part in "ib"), strict=True))
    assert printed >= {("/", "+1"), ("8", "−3"), ("0", "A"), ("Enter", "→")}
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == page.locator("article").count()


def test_a_laptops_keyboard_is_a_numpad_for_the_host_and_not_in_a_sheet(served, phone, axe, tmp_path):
    page = phone(served, host=True)
    page.locator(".stage").get_by_role("button", name="5", exact=True).click()
    until(lambda: served.totals == [5])
    for key in ("7", "1", "2", "Numpad1", "Numpad0", "*", "9", "Backspace", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".notice")).to_contain_text("still running")
    assert served.totals == [5, 7, 12, 10, 11]
    bounced = [("keydown", "1", 0), ("keyup", "1", 80), ("keydown", "1", 90), ("keydown", "0", 300)]
    page.evaluate(
        """(events) => events.forEach(([type, key, at]) => {
          const event = new KeyboardEvent(type, { key, code: `Digit${key}`, bubbles: true });
          document.body.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: at + 1e6 }));
        })""",
        bounced,
    )
    until(lambda: served.totals[5:] == [10], lambda: served.totals)

    page.keyboard.press(".")
    page.keyboard.press("8")
    tap(page, "Settings")
    tap(page, "Maintenance")
    axe(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save all as one file").click()
    page.locator("[type=file]").set_input_files({"name": "notes.txt", "mimeType": "text/plain", "buffer": b"7 8 9"})
    tap(page, "Restore")
    expect(page.get_by_role("dialog").last).to_contain_text("This is not a file of Race Companion's")
    page.locator("[type=file]").set_input_files(download.value.path())
    page.get_by_role("dialog", name="Are you sure?").get_by_role("button", name="Restore").press("Enter")
    until(served.running.runtime.restoring.done.is_set)
    assert served.totals == [5, 7, 12, 10, 11, 10]
