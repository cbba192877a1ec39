"""A Pi's two HDMI ports, as files in the place of the kernel's, on a system where the kiosk is installed."""

import getpass

from companion.controls import host_requests
from companion.devices import tv
from companion.server import signing_in
from companion.system import hdmi


class Hdmi:
    """The tests' own user stands in for the kiosk's."""

    def __init__(self, folder, monkeypatch):
        self._folder = folder
        for name, value in {"CONNECTORS": folder, "NEEDED": (folder,), "DESKTOP": folder / "desktop"}.items():
            monkeypatch.setattr(hdmi, name, value)
        monkeypatch.setattr(hdmi, "KIOSK", getpass.getuser())
        for port in (0, 1):
            self._status(port).parent.mkdir(parents=True)
            self.unplug(port)

    def plug_in(self, port=0):
        self._status(port).write_text("connected\n")

    def unplug(self, port=0):
        self._status(port).write_text("disconnected\n")

    def _status(self, port):
        return self._folder / f"card1-HDMI-A-{port + 1}" / "status"


def show_on_hdmi(served, hdmi, monkeypatch):
    """Gives a served companion a TV. Its phones, which are on the loopback in a test, count as being on the Wi-Fi."""
    hdmi.plug_in()
    served.really_over_the_loopback = signing_in._over_the_loopback
    monkeypatch.setattr(signing_in, "_over_the_loopback", lambda: False)
    monkeypatch.setattr(served.running.runtime.tv, "_wanted", lambda: True)
    monkeypatch.setattr(tv, "SILENCE", 600)
    monkeypatch.setattr(host_requests, "SILENCE", 600)
