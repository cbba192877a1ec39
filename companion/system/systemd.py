"""Tells systemd how the service is, as sd_notify(3) does."""

import contextlib
import math
import os
import socket


class Systemd:
    """Takes its variables out of the environment, so that no program that we run speaks for us."""

    def __init__(self) -> None:
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        microseconds = os.environ.pop("WATCHDOG_USEC", "")
        self.watchdog_seconds = int(microseconds) / 1e6 if microseconds.isdecimal() else math.inf

    @property
    def present(self) -> bool:
        return bool(self._address)

    def tell(self, news: str) -> None:
        if self._address:
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                link.setblocking(False)
                link.sendto(news.encode(), self._address)
