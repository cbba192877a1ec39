"""WLED is found, chosen, checked and followed. The real zeroconf asks a stand-in responder on loopback."""

from contextlib import closing

import pytest

from companion.devices import wled, wled_finder
from companion.devices.wled_info import Info, Leds, Matrix, fitted
from companion.errors import Refused
from companion.lights.arrangement import Arrangement
from companion.runtime import supervisor
from tests.support.waiting import until
from tests.support.wled import Responder, StandInWled


@pytest.fixture
def network(served, monkeypatch):
    for module, name, value in (
        (wled, "_FIRST_CHECK", 0.02),
        (wled, "_CHECK", 0.02),
        (wled, "_RESEND", 0.02),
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
    with pytest.raises(Refused, match="Table is set to 29 LEDs"):
        layout(Leds(29))
