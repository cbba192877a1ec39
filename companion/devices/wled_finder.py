"""Finds the WLED controllers on the network."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from companion.devices.wled_info import Controller, controller_at
from companion.system.programs import Cancelled, never, run_program

MDNS_GROUP = ("224.0.0.251", 5353)
# Long enough for the question to be asked twice, since Wi-Fi does not resend multicast.
SECONDS = 2.5


class WledFinder:
    """`mdns` is where to ask. With None nothing is sent, and nothing is found."""

    def __init__(self, mdns: tuple[str, int] | None) -> None:
        self.mdns = mdns
        self.found: list[Controller] = []
        self._lock = threading.Lock()
        self._searches = 0

    def search(self, cancelled: Cancelled = never) -> list[Controller]:
        """By name. Whoever asks during a search gets the result of that one."""
        before = self._searches
        with self._lock:
            if self.mdns and self._searches == before:
                program = [sys.executable, "-m", "companion.devices.wled_browser", *map(str, (*self.mdns, SECONDS))]
                lines = (run_program(program, "", cancelled) or "").splitlines()
                with ThreadPoolExecutor(8) as pool:
                    answers = {one.info.mac: one for one in pool.map(_controller, lines) if one}
                self.found = sorted(answers.values(), key=lambda one: (one.info.name.casefold(), one.info.mac))
                self._searches += 1
            return self.found


def _controller(line: str) -> Controller | None:
    host, port = line.split()
    return controller_at(host, int(port))
