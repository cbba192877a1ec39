"""The Pi's own Wi-Fi network, raised through NetworkManager when there is no other."""

import contextlib
import logging
import math
import shutil
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.errors import N_, Message
from companion.health import DeviceAbsent, DeviceFault, Health, Report, working
from companion.system.programs import Cancelled, never
from companion.system.wifi import Network, join, nmcli

log = logging.getLogger(__name__)

PROFILE = "race-companion-hotspot"
# Seconds for a known network to turn up, and between looks without a network and with one.
PATIENCE = 30.0
_SOON, _SELDOM = 5.0, 20.0
# After a power cut the router may start more slowly than the Pi. So a hotspot that nobody has joined gives way, once.
SECOND_CHANCE = 180.0
NEIGHBOURS = Path("/proc/net/arp")


@dataclass(frozen=True)
class Wifi:
    name: str
    password: str

    @property
    def link(self) -> str:
        """The companion makes both, from letters that need no escaping."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.password};;"


def profile(wifi: Wifi) -> list[str]:
    """WPA2 with AES on 2.4 GHz, since the Pi's radio and some phones fail on NetworkManager's own choices."""
    return [
        *("type", "wifi", "con-name", PROFILE, "autoconnect", "no", "ssid", wifi.name),
        *("wifi.mode", "ap", "wifi.band", "bg", "ipv4.method", "shared", "ipv6.method", "disabled"),
        *("wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.proto", "rsn", "wifi-sec.pmf", "disable"),
        *("wifi-sec.pairwise", "ccmp", "wifi-sec.group", "ccmp", "wifi-sec.psk", wifi.password),
    ]


class Hotspot:
    """Once joined it stays up until the Pi restarts, even if switched off: the host may be using it to do so."""

    def __init__(self, wifi: Wifi, clock: Callable[[], float]) -> None:
        self.up: Wifi | None = None
        self.wifi, self._clock = wifi, clock
        self._radio = threading.Lock()
        self._due = math.inf
        self._gives_way: float | None = None
        self._waiting = working(N_("Looking for a known network."))

    def run(self, stop: threading.Event, report: Report) -> None:
        if not shutil.which("nmcli"):
            raise DeviceAbsent(N_("A hotspot needs NetworkManager."))
        while not stop.is_set():
            with self._radio:
                report(self.look(stop.is_set))
            stop.wait(_SELDOM if self._due == math.inf else _SOON)

    def join(self, network: Network) -> None:
        """No hotspot is raised meanwhile. If it fails, one that was up comes back at once."""
        with self._radio:
            was_up, self.up, self._due = self.up, None, math.inf
            try:
                join(network)
            except DeviceFault as fault:
                log.warning("wifi: %s", str(fault).replace(network.password or "\0", "(hidden)"))
                if was_up:
                    self._raise(never)
                raise

    def look(self, cancelled: Cancelled) -> Health:
        listed = nmcli("--terse", "--fields", "TYPE,STATE,CONNECTION", "device", cancelled=cancelled)
        devices = [line.split(":", 2) for line in listed.splitlines() if line.startswith(("wifi:", "ethernet:"))]
        joined = [name for _, state, name in devices if state.startswith("connected")]
        self.up = self.wifi if PROFILE in joined else None
        if self.up and self._gave_way(cancelled):
            self.up, joined = None, []
        if joined:
            self._due = math.inf
        elif not any(kind == "wifi" for kind, *_ in devices):
            return Health("absent", Message(N_("This computer has no Wi-Fi.")))
        else:
            self._due = min(self._due, self._clock() + PATIENCE)
            if self._clock() < self._due or not self._raise(cancelled):
                return self._waiting
        if self.up:
            return working(N_("The hotspot {name} is up."), name=self.wifi.name)
        return working(N_("Not needed: there is a network."))

    def _raise(self, cancelled: Cancelled) -> bool:
        """If it fails, known networks get their time again. The profile is not saved, so no boot starts with it."""
        self._due = math.inf
        with contextlib.suppress(DeviceFault):  # there is none, unless an earlier attempt left it
            nmcli("connection", "delete", PROFILE, cancelled=cancelled)
        try:
            nmcli("radio", "wifi", "on", cancelled=cancelled)
            nmcli("connection", "add", "save", "no", *profile(self.wifi), cancelled=cancelled)
            nmcli("--wait", "30", "connection", "up", PROFILE, cancelled=cancelled)
        except DeviceFault as fault:
            self._waiting = Health("fault", fault.message)
            return False
        self.up = self.wifi
        self._gives_way = self._gives_way or self._clock() + SECOND_CHANCE
        return True

    def _gave_way(self, cancelled: Cancelled) -> bool:
        if self._gives_way is None or self._clock() < self._gives_way:
            return False
        self._gives_way = math.inf
        saved = nmcli("--terse", "--fields", "TYPE,NAME", "connection", cancelled=cancelled).splitlines()
        known = [line for line in saved if line.startswith("802-11-wireless:") and not line.endswith(PROFILE)]
        if not known or "\n10.42." in NEIGHBOURS.read_text():
            return False
        nmcli("connection", "down", PROFILE, cancelled=cancelled)
        return True
