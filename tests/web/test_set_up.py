"""Setting the devices up from the page, with no SSH."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from companion.daemon import companion
from companion.runtime.devices import Role
from companion.settings_file import SettingsFile
from tests.support.browser import painted
from tests.support.daemon import CODE, Client, settings_text
from tests.support.menu import open_from_menu
from tests.support.waiting import until


@pytest.fixture
def appliance(tmp_path, pico, programs):
    (tmp_path / "settings.toml").write_text(settings_text(box=pico.port))
    with companion(
        SettingsFile(tmp_path / "settings.toml"), tmp_path / "data", "127.0.0.1", 0, Role(appliance=True)
    ) as running:
        client = Client(running.address.port)
        client.running, client.saved = running, lambda: SettingsFile(tmp_path / "settings.toml").settings
        yield client


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).last.click()


def test_the_strip_is_lined_up_and_the_keys_are_tried(appliance, phone, pico):
    page = phone(appliance, host=True)
    open_from_menu(page, "Set-up")
    page.get_by_label("Line the strip up").check()
    until(lambda: pico.pixels[0][1] > 50 and pico.pixels[-1][2] > 50)
    tap(page, "LEDs before the gate +", "LEDs before the gate +")
    until(lambda: pico.pixels[:2] == [(0, 0, 0)] * 2 and pico.pixels[2][1] > 50)

    page.get_by_label("LEDs", exact=True).fill("12")
    page.keyboard.press("Tab")
    expect(page.get_by_label("LEDs", exact=True)).to_have_accessible_description(
        "Not saved: LEDs: 12. Enter a whole number from 30 to 1000."
    )
    expect(page.get_by_label("LEDs", exact=True)).to_have_value("144")

    page.locator('[name="strip.layout"]').select_option("panel")
    expect(page.get_by_label("LEDs", exact=True)).to_have_value("256")
    until(lambda: len(pico.pixels) == 256)
    assert (appliance.saved().strip.layout, appliance.saved().host_code) == ("panel", CODE)
    page.locator('[name="strip.layout"]').select_option("line")
    expect(page.get_by_label("LEDs", exact=True)).to_have_value("144")
    expect(page.get_by_label("LEDs before the gate", exact=True)).to_have_value("2")

    with page.expect_response(lambda reply: '"keys":true' in (reply.request.post_data or "")):
        page.get_by_label("Test the keys").check()
    pico.press(7, "undo")
    expect(page.locator(".advice")).to_have_text("7 · Undo")
    page.keyboard.press("Escape")
    until(lambda: not appliance.running.runtime.controls.key_test.held)
    pico.press(8)
    until(lambda: appliance.totals == [8])


def test_status_follows_the_plugs_and_the_host_can_shut_down(appliance, phone, pico, programs):
    watcher, host = phone(appliance), phone(appliance, host=True)
    open_from_menu(watcher, "Status")
    box = watcher.locator(".devices li", has_text="Button box:")
    expect(box).to_contain_text("working")
    pico.unplug()
    expect(box).to_contain_text("Use a USB cable that carries data")
    assert watcher.get_by_role("button", name="Shut down").count() == watcher.locator(".display").count() == 0
    open_from_menu(host, "Shut down", "Shut down")
    expect(watcher.locator(".alarm")).to_contain_text("Unplug when")
    until(lambda: programs.calls("systemctl") == ["--no-ask-password poweroff"])


def test_each_game_prints_on_one_sheet_with_codes_that_scan_and_keys_to_scale(appliance, phone):
    until(lambda: appliance.health("box")["condition"] == "ok")
    page = phone(appliance, host=True, size=(800, 1100))
    open_from_menu(page, "Print")
    wifi = appliance.running.runtime.wifi
    page.wait_for_url("**/page/card")
    with painted(page):
        picture = Image.open(io.BytesIO(page.locator(".scans").first.screenshot()))
    assert {wifi.link, f"http://10.42.0.1:{appliance.port}/"} < {code.text for code in zxingcpp.read_barcodes(picture)}
    assert CODE not in page.content()
    assert page.locator(".keys").last.locator("b").all_inner_texts()[3:8] == ["5", "−1", "−2", "−3", "×"]
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == page.locator("article").count() == 3
    page.get_by_label("Millimetres").fill("25.4")
    with page.expect_navigation():
        tap(page, "Apply")
    assert page.locator(".keys div").first.bounding_box()["width"] == pytest.approx(96, abs=0.1)


@pytest.mark.parametrize(
    "changes",
    [
        {"host_code": "mine"},
        {"speaker": {"player": ["sh"]}},
        {"speaker": {"card": "x y"}},
        {"speaker": {"player": None}},
        {"set_aside": {"leds": 1}},
        {"camera": {"source": "a.mp4"}},
        {"box": {"port": "a"}},
        {"box": None},
        {"strip": {"leds": [None]}},
        {"strip": {"leds": 10**30}},
        {"wled": {"strip": {"x": {"y": [1, {}]}}}},
        [],
    ],
    ids=range(12),
)
def test_the_page_can_name_no_file_or_program_and_a_bad_change_is_not_saved(served, changes):
    before = served.running.runtime.file.path.read_text()
    assert served.as_host("/page/settings", changes)[0] == 400
    assert served.running.runtime.file.path.read_text() == before
