"""WLED is found, chosen, checked and followed. The real zeroconf asks a stand-in responder on loopback."""

import re
from contextlib import closing

import numpy as np
import pytest

from companion.devices import wled, wled_finder
from companion.devices.wled_info import Info, Leds, Matrix, fitted
from companion.errors import Refused
from companion.lights.arrangement import Arrangement
from companion.runtime import supervisor
from companion.settings import Wled
from tests.support.waiting import until
from tests.support.wled import Responder, StandInWled


@pytest.fixture
def network(served, monkeypatch):
    for module, name, value in (
        (wled, "_FIRST_CHECK", 0.02),
        (wled, "_CHECK", 0.02),
        (wled, "_RESEND", 0.02),
        (wled, "_DOUBT", 0),
        (wled, "_FIRST_SEARCH", 0),
        (wled_finder, "SECONDS", 0.4),
        (supervisor, "RETRY_SECONDS", 0.02),
    ):
        monkeypatch.setattr(module, name, value)
    with (
        closing(StandInWled("Table <b>æ", leds=200)) as table,
        closing(StandInWled("Kitchen", "ffeeddccbbaa", 12)) as kitchen,
        closing(Responder(table, kitchen)) as responder,
    ):
        served.running.runtime.wled_finder.mdns = responder.address
        served.running.runtime.file.change({"wled": {"port": table.port}})
        yield table, kitchen


def tells(served, condition, text):
    def told():
        return (health := served.health("wled"))["condition"] == condition and text in health["detail"]

    until(told, lambda: served.health("wled"))


def test_it_is_chosen_by_name_gives_its_length_and_is_followed(served, network):
    table, kitchen = network
    found = until(lambda: served.as_host("/page/wled/search", {})[1]["found"])
    assert [(one["name"], one["leds"]) for one in found] == [("Kitchen", 12), ("Table <b>æ", 200)]
    assert "a race needs 30" in served.as_host("/page/wled", {"mac": kitchen.mac})[1]["text"]
    assert served.as_host("/page/wled", {"mac": table.mac})[0] == 200
    tells(served, "ok", "Table <b>æ at 127.0.0.1 is showing the race.")
    assert len(table.frame) == 3 * 200

    table.name = "Moved"
    table.move()
    tells(served, "ok", "Moved at")
    table.frame = b""
    until(lambda: table.frame)

    served.running.runtime.wled_finder.mdns = None
    table.mac = "000000000001"  # another controller has been given its address
    tells(served, "fault", "is being searched for")
    served.as_host("/page/settings", {"wled": {"host": "localhost"}})
    assert served.running.runtime.file.settings.wled.mac is None


def test_a_typed_address_is_told_why_the_frames_do_not_show(served, network):
    table, _ = network
    table.receives = False
    served.running.runtime.file.change({"wled": {"host": "127.0.0.1", "web_port": table.web_port}})
    tells(served, "fault", "answers, but the frames do not reach it")
    table.sender = "192.168.1.77"
    tells(served, "fault", "frames from 192.168.1.77")
    table.receives, table.sender, table.leds = True, "", {"count": 60}
    tells(served, "fault", "has only 60 LEDs")
    table.leds = {"count": 144}
    tells(served, "ok", "is showing the race")
    table.answers = False
    tells(served, "fault", "Table <b>æ no longer answers at 127.0.0.1.")
    table.answers = True
    tells(served, "ok", "is showing the race")


def type_in(served, controller, form="127.0.0.1:{}"):
    return served.as_host("/page/settings", {"wled": {"host": form.format(controller.web_port)}})


def test_frames_that_arrive_and_are_not_shown_are_no_race(served, network):
    table, _ = network
    table.state["lor"] = 1
    type_in(served, table)
    tells(served, "fault", "End the live override")
    assert served.health("wled")["advice"] == "", "it is on, and on this network"
    segment = {"id": 1, "start": 20, "stop": 80}
    table.state, table.liveseg = {"bri": 128, "seg": [{"id": 0, "start": 0, "stop": 200}, segment]}, 1
    tells(served, "fault", "Only one segment")
    segment.update(start=0, stop=200)
    tells(served, "ok", "is showing the race")
    segment["on"] = False
    tells(served, "fault", "too dim")


@pytest.mark.parametrize(("own", "ours"), [(128, 100), (128, 25), (85, 100), (13, 100)])
def test_its_own_brightness_dims_the_race_and_puts_no_mark_out(served, network, own, ours):
    table, _ = network
    runtime = served.running.runtime
    runtime.file.change({"strip": {"brightness": ours}})
    table.state["bri"] = own
    type_in(served, table)
    painter = runtime.painter(runtime.file.settings.wled.strip)
    until(lambda: table.lit == painter.frame(dimmer=own / 255))
    full, lit = np.array(list(painter.frame())), np.array(list(table.lit))
    assert np.array_equal(lit > 0, full > 0) and lit.max() == pytest.approx(full.max() * own / 255, abs=1)


@pytest.mark.parametrize(("wide", "high"), [(32, 8), (8, 32), (32, 16), (32, 32)])
def test_a_matrix_is_drawn_at_its_own_width(served, network, wide, high):
    table, _ = network
    runtime = served.running.runtime
    table.leds = {"count": wide * high, "matrix": {"w": wide, "h": high}}
    type_in(served, table)
    tells(served, "ok", "is showing the race")
    strip = runtime.file.settings.wled.strip

    def is_shown():
        picture = np.array(list(runtime.painter(strip).frame())).reshape(*strip.shape, 3)
        shown = np.array(list(table.frame)).reshape(high, wide, 3)
        part = {(32, 8): shown, (8, 32): np.rot90(shown), (32, 16): shown[:, 8:24], (32, 32): shown[::2, ::2]}
        return picture.any() and np.array_equal(part[wide, high], picture)

    until(lambda: len(table.frame) == 3 * wide * high and is_shown())
    runtime.file.change({"wled": {"strip": {"layout": "line"}}})
    tells(served, "fault", f"is a matrix of {wide} by {high}. Choose it again")


@pytest.mark.parametrize("form", ["127.0.0.1:{}", "http://localhost:{}/#Colors"])
def test_a_typed_address_gives_its_length_and_can_be_chosen_again_with_no_search(served, network, form):
    table, kitchen = network
    served.running.runtime.wled_finder.mdns = None
    assert "a race needs 30" in type_in(served, kitchen, form)[1]["text"]
    assert type_in(served, table, form)[1]["settings"]["wled"]["strip"]["leds"] == 200
    tells(served, "ok", "is showing the race")
    table.leds = {"count": 60}
    tells(served, "fault", "has only 60 LEDs. Choose it again")
    [found] = served.as_host("/page/wled/search", {})[1]["found"]
    assert served.as_host("/page/wled", {"mac": found["mac"]})[0] == 200
    tells(served, "ok", "is showing the race")
    assert len(table.frame) == 3 * 60


@pytest.mark.parametrize(
    ("host", "page"),
    [("wled:8080", ("wled", 8080)), ("wled:4048", ("wled", 80)), ("wled", ("wled", 80)), ("fd00::1", ("fd00::1", 80))],
)
def test_a_port_in_the_address_is_that_of_its_page_unless_it_is_ddps(host, page):
    assert Wled(host).page == page


def test_print_has_rulers_only_for_strips_that_are_on(served, network):
    def rulers(**changes):
        served.running.runtime.file.change(changes)
        page = served.as_host("/page/card")[1].decode()
        return re.findall(r"(\d+) LEDs at", page), "A ruler for" in page

    assert rulers(box={"port": "off"}, wled={"strip": {"leds": 90}}) == ([], False)
    assert rulers(wled={"host": "127.0.0.1"}) == (["90"], False)
    assert rulers(box={"port": str(served.running.runtime.file.path.parent / "port")}) == (["90"], True)
    assert rulers(wled={"host": None}) == (["144"], False)


def test_a_companion_on_loopback_asks_no_network(served):
    assert served.running.runtime.wled_finder.mdns is None
    assert served.as_host("/page/wled/search", {})[1]["found"] == []
    assert served.as_host("/page/wled", {"mac": "a0b1c2d3e4f5"})[0] == 404


def test_the_layout_follows_the_controller():
    def layout(leds, strip=Arrangement(144, "loop", offset=9, brightness=40)):  # noqa: B008
        made = Arrangement(**fitted(strip, Info("Table", "a0b1c2d3e4f5", leds)))
        return made.leds, made.layout, made.offset, made.zigzag, made.brightness

    assert layout(Leds(144)) == (144, "loop", 9, True, 40)
    assert layout(Leds(1500)) == (1000, "line", 0, True, 40)
    assert layout(Leds(256)) == (256, "panel", 0, True, 40)
    assert layout(Leds(256, Matrix(16, 16))) == (256, "panel", 0, False, 40)
    assert layout(Leds(1024, Matrix(32, 32))) == (256, "panel", 0, False, 40)
    assert layout(Leds(256, Matrix(32, 8)))[:2] == (256, "lanes")
    with pytest.raises(Refused, match="a matrix of 6 by 6"):
        layout(Leds(36, Matrix(6, 6)))
    with pytest.raises(Refused, match="Table is set to 29 LEDs"):
        layout(Leds(29))
