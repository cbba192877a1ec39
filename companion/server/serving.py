"""Serves the app on waitress. The limits that it has no option for are kept by the sockets that it is given."""

import logging
import math
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from waitress.server import create_server

from companion.server.events import MAX_STREAMS, Streams
from companion.server.replies import MAX_BODY

MAX_CONNECTIONS = 300
MAX_HEADERS = 32_000
MAX_BACKLOG = 128_000
# waitress reads a long body into a temporary file before the app can refuse it. This is for all of them together.
MAX_SPOOLED = 50_000_000
# A phone that has left the Wi-Fi never says goodbye, and TCP by itself would wait a quarter of an hour.
SILENT_PEER_MS = 20_000


class _Client(socket.socket):
    """A connection that counts the bytes waiting in each direction."""

    listener: "_Listener"
    idle_since, unanswered, unsent = 0.0, 0, 0

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        data = super().recv(size, flags)
        self.unanswered += len(data)
        spooled = (client.unanswered for client in self.listener.clients.values() if client.fileno() >= 0)
        return b"" if self.unanswered > MAX_HEADERS + MAX_BODY and sum(spooled) > MAX_SPOOLED else data

    def send(self, data: Any, flags: int = 0, /) -> int:
        sent = super().send(data, flags)
        self.unsent = max(0, self.unsent - sent)
        return sent

    def hang_up(self) -> None:
        with suppress(OSError):
            self.shutdown(socket.SHUT_RDWR)


class _Listener(socket.socket):
    """A listening socket that makes room for each new client, so that idle ones cannot keep the host out."""

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(fileno=os.dup(listener.fileno()))
        self.clients, self.stopping = dict[tuple[str, int], _Client](), False

    def accept(self) -> tuple[socket.socket, Any]:
        if self.stopping:
            raise SystemExit  # waitress has no call that stops it, but ends its threads on this as on Ctrl-C
        link, address = super().accept()
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SILENT_PEER_MS)
        others = {where: other for where, other in self.clients.items() if other.fileno() >= 0}
        if len(others) >= MAX_CONNECTIONS:
            others.pop(min(others, key=lambda where: others[where].idle_since)).hang_up()
        client = _Client(fileno=link.detach())
        client.listener, client.idle_since, self.clients = self, time.monotonic(), others | {address[:2]: client}
        return client, address


@contextmanager
def serving(app: Any, streams: Streams, listener: socket.socket) -> Iterator[None]:
    door = _Listener(listener)

    def answer(environ: dict[str, Any], start_response: Any) -> Iterator[bytes]:
        if not (client := door.clients.get((environ["REMOTE_ADDR"], int(environ["REMOTE_PORT"])))):
            start_response("503 Service Unavailable", [])  # it was hung up on while it waited its turn
            return
        client.idle_since, client.unanswered = math.inf, 0
        with closing(app(environ, start_response)) as body:
            for chunk in body:
                if client.unsent > MAX_BACKLOG:
                    client.hang_up()
                    return
                client.unsent += len(chunk)
                yield chunk
        client.idle_since = time.monotonic()

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        answer,
        sockets=[door],
        threads=MAX_STREAMS + 12,
        connection_limit=MAX_CONNECTIONS + 100,
        channel_request_lookahead=1,  # lets a stream see that its phone has hung up
        outbuf_high_watermark=2 * MAX_BACKLOG,  # waitress keeps what it has sent until this much has gone by
        max_request_header_size=MAX_HEADERS,
        asyncore_use_poll=True,
        log_socket_errors=False,
        ident="race-companion",
    )
    thread = threading.Thread(target=server.run, name="server", daemon=True)
    thread.start()
    try:
        yield
    finally:
        streams.end_all()
        door.stopping = True
        with suppress(OSError):  # wakes `accept`
            socket.create_connection(door.getsockname()[:2], 0.5).close()
        thread.join(timeout=0.5)
        for link in (door, *door.clients.values()):
            link.close()
        if not thread.is_alive():  # until now a worker may write to the pipe that wakes waitress
            server.close()
