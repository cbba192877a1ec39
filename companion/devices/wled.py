"""A WLED controller on the network, fed over DDP."""

import itertools
import math
import socket
import struct
import threading
from collections.abc import Iterator

from companion.errors import N_
from companion.feed import Inbox
from companion.health import DeviceFault, Report, working
from companion.lights.painter import Painter

_VERSION, _PUSH, _RGB_8_BIT, _DEFAULT_OUTPUT = 0x40, 0x01, 0x0B, 1
_PACKET = 1440
# Seconds. WLED goes back to its own effect after 2.5.
_RESEND = 0.8
# DDP has no answers. A missing host shows only as an error on a later send, which ARP takes three seconds to give.
_DOUBT = 4.5


def packets(rgb: bytes, sequence: int) -> Iterator[bytes]:
    for start in range(0, len(rgb), _PACKET):
        part = rgb[start : start + _PACKET]
        flags = _VERSION | (_PUSH if start + _PACKET >= len(rgb) else 0)
        yield struct.pack(">BBBBIH", flags, sequence, _RGB_8_BIT, _DEFAULT_OUTPUT, start, len(part)) + part


class Wled:
    def __init__(self, painter: Painter, host: str, port: int) -> None:
        self._painter, self._host, self._port = painter, host, port

    def run(self, stop: threading.Event, report: Report) -> None:
        try:
            found = socket.getaddrinfo(self._host, self._port, type=socket.SOCK_DGRAM)
            family, kind, _, _, address = min(found, key=lambda way: way[0] != socket.AF_INET)
            with socket.socket(family, kind) as link:
                link.connect(address)
                self._feed(link, stop, report)
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise DeviceFault(N_("Cannot reach WLED at {host}: {cause}"), host=self._host, cause=cause) from None

    def _feed(self, link: socket.socket, stop: threading.Event, report: Report) -> None:
        painter, table, inbox, sequence = self._painter, self._painter.table, Inbox(), itertools.cycle(range(1, 16))
        began, sent, shown = table.clock(), -math.inf, b""
        with table.snapshots.deliver_to(inbox):
            while not stop.is_set():
                inbox.take(painter.wait)
                frame, now = painter.frame(), table.clock()
                if frame != shown or now - sent >= _RESEND:
                    for packet in packets(frame, next(sequence)):
                        link.send(packet)
                    shown, sent = frame, now
                    if now - began >= _DOUBT:
                        report(working(N_("Sending to {host}."), host=self._host))
