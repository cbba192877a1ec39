"""A WLED controller on the network, fed over DDP."""

import itertools
import math
import socket
import struct
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from companion import settings
from companion.devices.wled_finder import WledFinder
from companion.devices.wled_info import Info, ask
from companion.errors import N_, Message
from companion.feed import Inbox
from companion.health import DeviceFault, Health, Report, working
from companion.lights.painter import Painter

_VERSION, _PUSH, _RGB_8_BIT, _DEFAULT_OUTPUT = 0x40, 0x01, 0x0B, 1
_PACKET = 1440
# Seconds. WLED goes back to its own effect after 2.5.
_RESEND = 0.8
# DDP has no answers. A missing host shows only as an error on a later send, which ARP takes three seconds to give.
_DOUBT = 4.5
# Seconds until WLED is first asked whether the frames arrive, and between askings.
_FIRST_CHECK, _CHECK = 0.5, 4.0
# Seconds between searches for a controller that is missing, which grow because it may be switched off all evening.
_FIRST_SEARCH, _LAST_SEARCH = 5.0, 60.0
_NOT_SHOWN = N_("{name} answers, but the frames do not reach it. Restart it, or try another network.")


def packets(rgb: bytes, sequence: int) -> Iterator[bytes]:
    for start in range(0, len(rgb), _PACKET):
        part = rgb[start : start + _PACKET]
        flags = _VERSION | (_PUSH if start + _PACKET >= len(rgb) else 0)
        yield struct.pack(">BBBBIH", flags, sequence, _RGB_8_BIT, _DEFAULT_OUTPUT, start, len(part)) + part


class Wled:
    """One that is known by its `mac` is searched for when it is not at its address, and no other gets its frames."""

    def __init__(self, painter: Painter, wanted: settings.Wled, finder: WledFinder) -> None:
        self._painter, self._finder, self._mac, self._port = painter, finder, wanted.mac, wanted.port
        self._host = wanted.host or ""
        # WLED's own DDP port is fixed. What listens on another is something else, and has no page to ask.
        self._web_port = wanted.web_port or (80 if wanted.port == settings.DDP_PORT else None)
        self._search_due, self._search_gap = -math.inf, _FIRST_SEARCH

    def run(self, stop: threading.Event, report: Report) -> None:
        if self._mac and self._web_port and not self._is_ours(ask(self._host, self._web_port)):
            self._search(stop)
        self._search_due, self._search_gap = -math.inf, _FIRST_SEARCH
        try:
            found = socket.getaddrinfo(self._host, self._port, type=socket.SOCK_DGRAM)
            family, kind, _, _, address = min(found, key=lambda way: way[0] != socket.AF_INET)
            with socket.socket(family, kind) as link, ThreadPoolExecutor(1, "wled-check") as checker:
                link.connect(address)
                self._feed(link, checker, stop, report)
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise DeviceFault(N_("Cannot reach WLED at {host}: {cause}"), host=self._host, cause=cause) from None

    def _is_ours(self, info: Info | None) -> bool:
        return info is not None and info.mac == self._mac

    def _search(self, stop: threading.Event) -> None:
        clock = self._painter.table.clock
        if clock() >= self._search_due:
            self._search_due, self._search_gap = clock() + self._search_gap, min(_LAST_SEARCH, 2 * self._search_gap)
            for controller in self._finder.search(stop.is_set):
                if self._is_ours(controller.info):
                    self._host, self._web_port = controller.host, controller.web_port
                    return
        raise self._missing()

    def _missing(self) -> DeviceFault:
        return DeviceFault(N_("It was last at {host}, and is being searched for."), host=self._host)

    def _feed(self, link: socket.socket, checker: ThreadPoolExecutor, stop: threading.Event, report: Report) -> None:
        painter, table, inbox, sequence = self._painter, self._painter.table, Inbox(), itertools.cycle(range(1, 16))
        began, sent, shown = table.clock(), -math.inf, b""
        check: Future[Info | None] | None = None
        check_due, misses, info = began + _FIRST_CHECK, 0, None
        with table.snapshots.deliver_to(inbox):
            while not stop.is_set():
                inbox.take(painter.wait)
                frame, now = painter.frame(), table.clock()
                if frame != shown or now - sent >= _RESEND:
                    for packet in packets(frame, next(sequence)):
                        link.send(packet)
                    shown, sent = frame, now
                    if now - began >= _DOUBT and (not self._web_port or misses >= 3):
                        report(working(N_("Sending to {host}."), host=self._host))
                if check and check.done():
                    info, check, check_due = check.result(), None, now + (_CHECK if misses >= 3 else _FIRST_CHECK)
                    misses = 0 if info else misses + 1  # a busy controller may leave a question unanswered
                    if self._mac and (misses >= 3 or (info and not self._is_ours(info))):
                        raise self._missing()
                    if info:
                        check_due = now + _CHECK
                        report(self._verdict(info, link.getsockname()[0]))
                elif self._web_port and not check and now >= check_due:
                    check = checker.submit(ask, self._host, self._web_port)

    def _verdict(self, info: Info, own_address: str) -> Health:
        values = {"name": info.name, "host": self._host, "other": info.lip, "leds": info.leds.count}
        if not info.live:
            return Health("fault", Message(_NOT_SHOWN, values))
        if info.lip not in ("", own_address):
            return Health("fault", Message(N_("{name} is showing frames from {other}. Stop that sender."), values))
        if info.leds.count < self._painter.strip.leds:
            return Health("fault", Message(N_("{name} has only {leds} LEDs. Choose it again under Set-up."), values))
        return Health("ok", Message(N_("{name} at {host} is showing the race."), values))
