"""The limits on idle and slow clients, for which uvicorn has no options."""

import asyncio
import math
import socket
import time
from collections import Counter
from collections.abc import Collection
from typing import Any, ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_CONNECTIONS = 300
# A client is behind while more than MAX_BACKLOG bytes wait for it. The rest of its reply waits in memory too.
MAX_BACKLOG, MAX_BEHIND = 128_000, 16
SILENT_SECONDS = 20.0
# So many may be sending a picture that is longer than any other body.
MAX_BULKY = 32


class Connection(H11Protocol):
    """For uvicorn's `http` option. It only listens in on asyncio's callbacks. Each server needs its own `by_client`."""

    by_client: ClassVar[dict[tuple[str, int], "Connection"]]
    behind: asyncio.TimerHandle | None = None
    idle_since = math.inf  # infinite while it is the client that waits
    received = 0
    bulky = False

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.line: asyncio.Transport = transport
        self.peer = transport.get_extra_info("peername", ("", 0))[:2]  # none, if it has hung up already
        self.by_client[self.peer] = self
        _make_room(self.by_client.values(), MAX_CONNECTIONS)
        self.idle_since = time.monotonic()
        transport.set_write_buffer_limits(MAX_BACKLOG, MAX_BACKLOG)
        link = transport.get_extra_info("socket")
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        # A phone that has left the Wi-Fi never says goodbye, and Linux by itself would wait a quarter of an hour.
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(1000 * SILENT_SECONDS))

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)

    def sends_bulk(self) -> None:
        self.bulky = True
        _make_room([other for other in self.by_client.values() if other.bulky], MAX_BULKY)

    def pause_writing(self) -> None:
        super().pause_writing()
        self.behind = asyncio.get_running_loop().call_later(SILENT_SECONDS, self.line.abort)
        self.idle_since = time.monotonic()
        _make_room([other for other in self.by_client.values() if other.behind], MAX_BEHIND)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._forgive()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._forgive()
        self.by_client.pop(self.peer, None)

    def _forgive(self) -> None:
        if self.behind:
            self.behind.cancel()
        self.behind, self.idle_since = None, math.inf


def _make_room(rivals: Collection[Connection], most: int) -> None:
    """Closes the longest idle of the address that has the most, so that a greedy guest pushes out only his own."""
    if len(rivals) > most:
        each = Counter(rival.peer[0] for rival in rivals)
        loser = min(rivals, key=lambda one: (-each[one.peer[0]], one.idle_since))
        del loser.by_client[loser.peer]
        loser.line.abort()
