"""DDP, on a loopback socket."""

import socket
import struct

import pytest

from companion.devices import wled
from tests.support.lights import horses_on
from tests.support.runtime import runtime_for
from tests.support.waiting import PATIENCE, until


class Controller:
    def __init__(self, port=0):
        self.link = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.link.bind(("127.0.0.1", port))
        self.link.settimeout(PATIENCE)
        self.port = self.link.getsockname()[1]
        self.settings = f'[wled]\nhost = "127.0.0.1"\nport = {self.port}\n'

    def packet(self):
        data = self.link.recv(2000)
        return struct.unpack(">BBBBIH", data[:10]), data[10:]

    def horses(self):
        rgb = self.packet()[1]
        return horses_on(list(zip(rgb[0::3], rgb[1::3], rgb[2::3], strict=True)))


@pytest.fixture
def controller(monkeypatch):
    for name in ("_RESEND", "_DOUBT"):
        monkeypatch.setattr(wled, name, getattr(wled, name) / 20)
    controller = Controller()
    yield controller
    controller.link.close()


def test_the_race_is_shown_red_first_and_a_still_picture_is_sent_again(live_table, controller):
    with runtime_for(live_table, controller.settings).running():
        still = [controller.packet() for _ in range(17)]
        assert [header for header, _ in still] == [(0x41, n % 15 + 1, 0x0B, 1, 0, 432) for n in range(17)]
        assert {rgb[3:6] for _, rgb in still} == {bytes([0, 105, 140])}
        live_table.roll(4, 4, 7)
        until(lambda: controller.horses() == live_table.race["positions"])


def test_a_long_strip_of_its_own_comes_in_parts_and_only_the_last_is_pushed(live_table, controller):
    with runtime_for(live_table, controller.settings + "strip.leds = 1000").running():
        assert [controller.packet()[0] for _ in range(3)] == [
            (0x40, 1, 0x0B, 1, 0, 1440),
            (0x40, 1, 0x0B, 1, 1440, 1440),
            (0x41, 1, 0x0B, 1, 2880, 120),
        ]


def test_a_controller_that_goes_in_mid_race_is_missed_and_taken_back(live_table, controller):
    with runtime_for(live_table, controller.settings).running() as runtime:
        until(lambda: runtime.supervisor.health.value["wled"].condition == "ok")
        controller.link.close()
        until(lambda: "Cannot reach WLED at 127.0.0.1" in runtime.supervisor.health.value["wled"].detail.text())
        live_table.roll(9)
        controller.__init__(controller.port)
        until(lambda: controller.horses() == live_table.race["positions"])
        until(lambda: runtime.supervisor.health.value["wled"].condition == "ok")
