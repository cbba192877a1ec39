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
from companion.devices.wled_info import Answer, Controller, ask, controller_at
from companion.errors import N_, Message
from companion.feed import Inbox
from companion.health import DeviceFault, Health, Report, explained, working
from companion.lights.dimming import lifted
from companion.lights.matrix import fits, on_matrix
from companion.lights.painter import Painter

_VERSION, _PUSH, _RGB_8_BIT, _DEFAULT_OUTPUT = 0x40, 0x01, 0x0B, 1
_PACKET = 1440
# Seconds. WLED goes back to its own effect after 2.5.
_RESEND = 0.8
# DDP has no answers. A missing host may show as an error on a later send, which ARP takes three seconds to give.
_DOUBT = 4.5
# Seconds until WLED is first asked whether the frames arrive, and between askings.
_FIRST_CHECK, _CHECK = 0.5, 4.0
# Seconds between searches for a controller that is missing, which grow because it may be switched off all evening.
_FIRST_SEARCH, _LAST_SEARCH = 5.0, 60.0
# Of 255, and as low as our own brightness goes. Below it a horse is no brighter than a mark.
_DIMMEST = 13


def packets(rgb: bytes, sequence: int) -> Iterator[bytes]:
    for start in range(0, len(rgb), _PACKET):
        part = rgb[start : start + _PACKET]
        flags = _VERSION | (_PUSH if start + _PACKET >= len(rgb) else 0)
        yield struct.pack(">BBBBIH", flags, sequence, _RGB_8_BIT, _DEFAULT_OUTPUT, start, len(part)) + part


class Wled:
    """One that is known by its `mac` is searched for when it is not at its address, and no other gets its frames."""

    def __init__(self, painter: Painter, wanted: settings.Wled, finder: WledFinder) -> None:
        self._painter, self._finder, self._mac, self._port = painter, finder, wanted.mac, wanted.port
        self._host, self._web_port = wanted.page
        self._search_due, self._search_gap = -math.inf, _FIRST_SEARCH
        self._name: str | None = None  # once it has answered as a WLED

    def run(self, stop: threading.Event, report: Report) -> None:
        if self._mac and self._web_port and not self._is_ours(controller_at(self._host, self._web_port)):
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

    def _is_ours(self, other: Controller | Answer | None) -> bool:
        return other is not None and other.info.mac == self._mac

    def _search(self, stop: threading.Event) -> None:
        clock = self._painter.table.clock
        if clock() >= self._search_due:
            self._search_due, self._search_gap = clock() + self._search_gap, min(_LAST_SEARCH, 2 * self._search_gap)
            for controller in self._finder.search(stop.is_set):
                if self._is_ours(controller):
                    self._host, self._web_port = controller.host, controller.web_port
                    return
        raise self._missing()

    def _missing(self) -> DeviceFault:
        return DeviceFault(N_("It was last at {host}, and is being searched for."), host=self._host)

    def _feed(self, link: socket.socket, checker: ThreadPoolExecutor, stop: threading.Event, report: Report) -> None:
        painter, table, inbox, sequence = self._painter, self._painter.table, Inbox(), itertools.cycle(range(1, 16))
        began, sent, shown = table.clock(), -math.inf, b""
        check: Future[Answer | None] | None = None
        check_due, misses, known = began + _FIRST_CHECK, 0, None
        with table.snapshots.deliver_to(inbox):
            while not stop.is_set():
                inbox.take(painter.wait)
                frame, now = self._frame_for(known), table.clock()
                if frame != shown or now - sent >= _RESEND:
                    for packet in packets(frame, next(sequence)):
                        link.send(packet)
                    shown, sent = frame, now
                    if now - began >= _DOUBT and (not self._web_port or misses >= 3):
                        report(self._unanswered())
                if check and check.done():
                    answer, check, check_due = check.result(), None, now + (_CHECK if misses >= 3 else _FIRST_CHECK)
                    misses = 0 if answer else misses + 1  # a busy controller may leave a question unanswered
                    if self._mac and (misses >= 3 or (answer and not self._is_ours(answer))):
                        raise self._missing()
                    if answer:
                        check_due, known, self._name = now + _CHECK, answer, answer.info.name
                        report(self._verdict(answer, link.getsockname()[0]))
                elif self._web_port and not check and now >= check_due:
                    check = checker.submit(ask, self._host, self._web_port)

    def _frame_for(self, answer: Answer | None) -> bytes:
        """WLED's brightness still dims the race, but in our way, which puts no mark out."""
        if not answer:
            return self._painter.frame()
        frame, strip = self._painter.frame(dimmer=answer.brightness / 255), self._painter.strip
        if answer.info.leds.matrix and fits(strip, answer.reach):
            frame = on_matrix(frame, strip, answer.reach)
        return lifted(frame, answer.brightness)

    def _unanswered(self) -> Health:
        """Linux gives no error for frames to a controller that has been unplugged, so its silence must tell."""
        if self._name is None:
            return working(N_("Sending to {host}."), host=self._host)
        values = {"name": self._name, "host": self._host}
        return Health("fault", Message(N_("{name} no longer answers at {host}."), values))

    def _verdict(self, answer: Answer, own_address: str) -> Health:
        info, strip, (height, width) = answer.info, self._painter.strip, answer.size
        values = {"name": info.name, "host": self._host, "other": info.lip, "leds": info.leds.count}

        def too_small(size: tuple[int, int]) -> bool:
            return not fits(strip, size) if info.leds.matrix else size[1] < strip.leds

        if not info.live:
            problem = N_("{name} answers, but the frames do not reach it. Restart it, or try another network.")
        elif info.lip not in ("", own_address):
            problem = N_("{name} is showing frames from {other}. Stop that sender.")
        elif answer.state.lor:
            problem = N_("{name} is showing its own effect. End the live override on its own page.")
        elif too_small(answer.size) and info.leds.matrix:
            problem = N_("{name} is a matrix of {width} by {height}. Choose it again under Set-up.")
        elif too_small(answer.size):
            problem = N_("{name} has only {leds} LEDs. Choose it again under Set-up.")
        elif too_small(answer.reach):
            problem = N_("Only one segment of {name} gets the race. Untick “Use main segment only” on its own page.")
        elif answer.brightness < _DIMMEST:
            problem = N_("{name} is too dim to show the race. Turn it up on its own page.")
        else:
            return working(N_("{name} at {host} is showing the race."), **values)
        return explained(Message(problem, values | {"width": width, "height": height}))
