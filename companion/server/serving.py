"""Serves the Flask app on uvicorn, from a thread of its own."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware

from companion.server import connections
from companion.server.events import Streams
from companion.server.exchange import MAX_HEADERS, Exchange

# For POSTs, and as many for all else, so that no command waits behind twenty phones that open History.
_THREADS = 4
# Parts of a reply that a thread may leave with the loop: 8 MB of a file. Only the host's Save all can be longer.
_PARTS = 1000
_SECONDS_TO_FINISH = 0.3


@contextmanager
def serving(app: Any, streams: Streams, listener: socket.socket) -> Iterator[None]:
    class Connection(connections.Connection):
        by_client = {}  # noqa: RUF012

    posts, others = WSGIMiddleware(app, _THREADS, _PARTS), WSGIMiddleware(app, _THREADS, _PARTS)

    async def answer(scope: Any, receive: Any, send: Any) -> None:
        if client := Connection.by_client.get(scope["client"]):
            await Exchange(client, scope, receive, send).answer(posts if scope["method"] == "POST" else others, streams)
        while (await receive())["type"] != "http.disconnect":  # or uvicorn logs a reply that was cut off as our fault
            pass

    config = uvicorn.Config(
        answer,
        http=Connection,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        backlog=128,  # also how many are let in at once, before any can make way
        timeout_keep_alive=120,
        h11_max_incomplete_event_size=MAX_HEADERS,
        headers=[("server", "race-companion")],
        log_config=None,
        log_level="error",
    )
    # The same loop on every system. Windows' usual one stops listening for good if one accept fails.
    server, loop, stop = uvicorn.Server(config), asyncio.SelectorEventLoop(), asyncio.Event()

    def hang_up() -> None:
        for client in Connection.by_client.values():
            client.line.abort()

    async def serve() -> None:
        with streams.running(loop):
            served = asyncio.create_task(server.serve([listener]))
            await stop.wait()
        server.should_exit = True
        loop.call_later(_SECONDS_TO_FINISH, hang_up)
        await served

    def run() -> None:
        with posts.executor, others.executor, asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    thread = threading.Thread(target=run, name="server", daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join(timeout=2 * _SECONDS_TO_FINISH)
