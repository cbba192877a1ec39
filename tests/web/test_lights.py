"""Choosing the lights before buying any, and printing their ruler and legend."""

import pytest
from playwright.sync_api import expect

from tests.support.menu import open_from_menu
from tests.support.wled import StandInWled

MILLIMETRE = 96 / 25.4

_LIT = """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
    .filter((level, index, all) => index % 4 === 0 && level > 180 && all[index + 1] + all[index + 2] === 0).length"""


def test_a_horse_has_a_light_beside_its_number_only_while_a_strip_is_there(served, phone, request):
    wled = StandInWled()
    request.addfinalizer(wled.close)
    lights, settings = phone(served).locator(".lane .light:visible"), served.running.runtime.file
    expect(lights).to_have_count(0)
    settings.change({"wled": {"host": "127.0.0.1", "port": wled.port}})
    expect(lights).to_have_count(9)
    settings.change({"wled": {"host": None}})
    expect(lights).to_have_count(0)


def test_set_up_draws_each_layout_and_the_page_and_the_card_follow_the_colours(served, phone, axe):
    page = phone(served, host=True)
    eight = page.locator('.lane[data-horse="8"] .light')
    expect(eight).to_have_css("background-color", "rgb(255, 0, 142)")
    open_from_menu(page, "Set-up")
    page.get_by_role("dialog", name="Set-up").get_by_label("Light colours").select_option("For colour blindness")
    expect(eight).to_have_css("background-color", "rgb(255, 0, 132)")
    expect(eight).to_have_attribute("data-rhythm", "quick")

    canvas = page.locator("canvas.preview")
    for layout in ("loop", "lanes", "panel"):
        page.locator('[name="strip.layout"]').select_option(layout)
        expect(canvas).to_have_attribute("data-layout", layout)
        assert canvas.evaluate(_LIT) > 50, "no red horse"
    with page.expect_response(lambda answer: answer.request.method == "POST" and answer.url.endswith("/settings")):
        page.get_by_label("Turn the picture").select_option("270°")
    assert served.running.runtime.file.settings.strip.rotation == 270

    file = served.running.runtime.file
    file.change({"strip": {"layout": "line", "leds": 64, "offset": 4}, "box": {"port": str(file.path.parent / "port")}})
    page.goto(page.url + "page/card")
    expect(page.locator(".legend").first.locator("li").nth(5)).to_have_text("8 blinks")
    page.get_by_label("LEDs a metre").fill("60")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".ruler")).to_contain_text("60 LEDs at 60 a metre: 1000 mm.")
    axe(page)
    page.emulate_media(media="print")
    before, line = 0, None
    for piece in page.locator(".piece").all():
        box = piece.bounding_box()
        if piece.locator(".mark").count():
            mark = piece.locator(".mark").bounding_box()
            line = before + mark["x"] + mark["width"] / 2 - box["x"]
        before += box["width"]
    # The red line is the 38th LED.
    assert (before / MILLIMETRE, line / MILLIMETRE) == pytest.approx((1000, 37.5 * 1000 / 60), abs=0.2)
    assert list(dict.fromkeys(page.locator(".piece text:not(.order)").all_text_contents())) == list(map(str, range(16)))


@pytest.mark.parametrize("typed", ["9", "401", "many", "nan", ""])
def test_print_answers_a_bad_density_beside_its_field(served, typed):
    status, page = served.as_host(f"/page/card?per_metre={typed}")
    assert status == 400 and b"LEDs a metre: Enter a number from 10 to 400." in page


def test_wleds_own_layout_has_its_own_picture_and_ruler_and_only_for_the_host(served, request):
    wled = StandInWled()
    request.addfinalizer(wled.close)
    lights = {"host": "127.0.0.1", "port": wled.port, "strip": {"leds": 90, "layout": "loop"}}
    served.running.runtime.file.change({"wled": lights})
    assert served.as_host("/page/lights/wled.strip")[1]["layout"] == "loop"
    assert b"90 LEDs at 144 a metre: 625 mm." in served.as_host("/page/card?strip=wled")[1]
    assert served.request("/page/lights/strip")[0].status == 401
