"""A TV on the Pi's HDMI. The kiosk, a service of its own, draws on it. This starts, stops and follows that."""

import math
import threading
from collections.abc import Callable
from pathlib import Path

from companion.errors import N_, Message
from companion.health import Health, Report, explained, working
from companion.storage.data_folder import mark
from companion.system.hdmi import KIOSK, kiosk_is_installed, ports_with_a_tv
from companion.system.programs import Cancelled, never, run_program

# The kiosk's unit does not start while the data folder has this file, so it stays off before the companion is up too.
OFF_MARK = "tv-off"
# Seconds: between looks, of silence after which the page is taken to be gone, and for a browser to start.
LOOK, SILENCE, TIME_TO_START = 1.0, 6.0, 90.0


class Tv:
    def __init__(self, wanted: Callable[[], bool], folder: Path, clock: Callable[[], float]) -> None:
        self._wanted, self._off_mark, self._clock = wanted, folder / OFF_MARK, clock
        self._heard = self._dark_since = -math.inf
        self._ordered = ""

    def hear(self) -> None:
        """The kiosk's page has asked for news."""
        self._heard = self._clock()

    def ports(self) -> list[int]:
        """Those whose TV is to have the broadcast."""
        return ports_with_a_tv() if self._wanted() and kiosk_is_installed() else []

    @property
    def showing(self) -> bool:
        return self._clock() - self._heard < SILENCE and bool(self.ports())

    def run(self, stop: threading.Event, report: Report) -> None:
        while not stop.is_set():
            report(self.look(stop.is_set))
            stop.wait(LOOK)

    def look(self, cancelled: Cancelled = never) -> Health:
        if not kiosk_is_installed():
            return Health("off", Message(N_("It needs Raspberry Pi OS Lite, and the installer must fetch Chromium.")))
        if not self._wanted():
            self._order("stop", cancelled)
            return Health("off")
        if self._off_mark.exists():
            mark(self._off_mark, False)
        if not (ports := self.ports()):
            self._ordered = ""  # the kiosk ends by itself
            return Health("absent", Message(N_("No TV is plugged in, or it is switched off.")))
        self._order("start", cancelled)
        if self.showing:
            return working(N_("The broadcast is on HDMI {port}."), port=ports[-1])
        if self._clock() < max(self._dark_since, self._heard) + TIME_TO_START:
            return Health("starting")
        return explained(
            Message(N_("A TV is plugged in, but the broadcast does not start.")),
            N_("Restart the Pi. For the cause, run: journalctl -u race-companion-tv"),
        )

    def _order(self, verb: str, cancelled: Cancelled) -> None:
        """Once for each change, so that an owner who stops the kiosk is not overruled. udev starts it too."""
        if verb != self._ordered:
            if verb == "stop":
                mark(self._off_mark, True)
            run_program(["systemctl", "--no-ask-password", "--no-block", verb, KIOSK], "", cancelled)
            self._ordered, self._dark_since = verb, self._clock()
