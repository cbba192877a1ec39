"""Fingers on the firmware's keys, and all that comes out at the other ends."""

from playwright.sync_api import expect

from tests.support.browser import hear, spaces_shown, spoken, turn_sound_on
from tests.support.lights import horses_on
from tests.support.races import CLOSING_ROLL, TIED_FINISH, TIED_RACE
from tests.support.waiting import until

CALLED = {2: "Two", 3: "Three", 5: "Five", 7: "Seven", 8: "Eight", 9: "Nine", 12: "Twelve"}


def totals_in(lines):
    return [total for line in lines for total, word in CALLED.items() if line.startswith(word)]


def test_a_race_from_the_button_box_to_the_lights_and_the_phone(pico, daemon, phone):
    daemon.start(box=pico.port)
    until(lambda: daemon.health("box")["condition"] == "ok")
    page = phone(daemon)
    turn_sound_on(page)
    pico.press("next")
    hear(page, "off!")

    for roll, total in enumerate(TIED_RACE, 1):
        pico.press(total)
        expect(page.locator(".log li")).to_have_count(roll)
        expect(page.locator(".total")).to_have_text(str(total))
        until(lambda: horses_on(pico.pixels) == spaces_shown(page))
        until(lambda roll=roll: totals_in(spoken(page)) == TIED_RACE[:roll])
        if roll == 2:
            expect(page.locator(".move")).to_have_text("2/3 to space 5 Bonus +3")
            until(lambda: pico.pixels[9 * 5 + 5][2] > 100)
        if roll == CLOSING_ROLL - 1:
            expect(page.locator(".band")).to_contain_text("Bets open")
            assert "No more bets!" not in spoken(page)
        if roll == CLOSING_ROLL:
            expect(page.locator(".band")).to_have_text("No more bets!")
            until(lambda: any(sum(red > green + blue for red, green, blue in frame) > 130 for frame in pico.frames))

    result = "Lucky Seven wins a thriller! Crazy Eight and Cloud Nine tie for second, so nobody is third."
    hear(page, result)
    until(lambda: spoken(page)[-1] in page.locator(".captions").inner_text())
    expect(page.locator(".podium dd")).to_have_text(["7", "89"])
    until(lambda: spaces_shown(page) == horses_on(pico.pixels) == TIED_FINISH)
    assert max(144 + sum(map(sum, frame)) * 20 / 255 for frame in pico.frames) <= 500

    lines = spoken(page)
    assert sum(", plus " in line for line in lines) == 9
    assert [line.split()[1] for line in lines if line.endswith(("over the red line!", "one over!", "crosses!"))] == [
        "Eight",
        "Nine",
        "Seven",
    ]
    assert lines.count("No more bets!") == 1
