"""Serves the app on waitress, in bounded memory whatever its clients do."""

import contextlib
import logging
import socket
import threading
from collections.abc import Iterator
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.buffers import OverflowableBuffer
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from companion.server.events import MAX_STREAMS, Streams
from companion.server.replies import MAX_BODY
from companion.server.workers import Workers

MAX_CONNECTIONS = 300
MAX_HEADERS = 32_000
MAX_BACKLOG = 128_000
_SPARE_THREADS = 12
# A phone that has left the Wi-Fi never says goodbye, and TCP by itself would wait a quarter of an hour.
_SILENT_PEER_MS = 20_000


class _CappedBuffer(OverflowableBuffer):
    """A body that is too long is let run out unkept. Hanging up instead would hide the answer from its sender."""

    def append(self, data: bytes) -> None:
        if len(self) <= MAX_BODY:
            super().append(data)


class _Parser(HTTPRequestParser):
    def parse_header(self, header: bytes) -> None:
        super().parse_header(header)
        if self.body_rcv is not None:
            self.body_rcv.buf = _CappedBuffer(self.adj.inbuf_overflow)


class _Channel(HTTPChannel):
    parser_class = _Parser

    def __init__(self, server: Any, sock: socket.socket, *rest: Any, **named: Any) -> None:
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_PEER_MS)
        # Idle connections must not keep the host's out. Streams are not idle, and have their own limit.
        others = [other for other in server.active_channels.values() if not other.will_close]
        if len(others) >= MAX_CONNECTIONS:
            min(others, key=lambda other: (bool(other.requests), other.last_activity)).hang_up()
        super().__init__(server, sock, *rest, **named)

    def write_soon(self, data: bytes) -> int:
        if self.total_outbufs_len > MAX_BACKLOG:
            self.hang_up()
            raise ClientDisconnected
        return super().write_soon(data)

    def hang_up(self) -> None:
        """waitress closes only what it can write to, so the socket is shut under it."""
        self.will_close = True
        with contextlib.suppress(OSError):
            if link := self.socket:
                link.shutdown(socket.SHUT_RDWR)


@contextlib.contextmanager
def serving(app: Flask, streams: Streams, listener: socket.socket) -> Iterator[None]:
    channels: dict[int, Any] = {}
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server: Any = create_server(
        app,
        map=channels,
        sockets=[listener],
        threads=0,
        connection_limit=MAX_CONNECTIONS + 100,
        channel_request_lookahead=1,  # lets a stream see that its phone has hung up
        outbuf_high_watermark=MAX_BACKLOG,  # waitress keeps what it has sent until this much has gone by
        max_request_header_size=MAX_HEADERS,
        log_socket_errors=False,
        ident="race-companion",
    )
    server.channel_class = _Channel
    server.task_dispatcher = Workers(_SPARE_THREADS, MAX_STREAMS + _SPARE_THREADS)
    stopping = threading.Event()

    def loop() -> None:
        while not stopping.is_set():
            wasyncore.loop(server.adj.asyncore_loop_timeout, use_poll=True, map=channels, count=1)

    thread = threading.Thread(target=loop, name="server", daemon=True)
    thread.start()
    try:
        yield
    finally:
        streams.end_all()
        server.task_dispatcher.shutdown(timeout=0.5)
        stopping.set()
        server.pull_trigger()
        thread.join(timeout=0.5)
        if not thread.is_alive():  # last, as until now another thread may write to the pipe that wakes the loop
            wasyncore.close_all(channels)
