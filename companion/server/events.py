"""The server-sent event streams, which live on the server's loop and hold no thread."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.caller.phones import Phones
from companion.feed import Feed
from companion.runtime.health_view import health_view
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.validation import to_json

MAX_STREAMS = 64
# Scripts cannot see SSE comments, so the heartbeat is an event. Writing it also shows up a dead connection.
HEARTBEAT_SECONDS = 1.5


@dataclass
class _Stream:
    phone: str
    write: Callable[[bytes], Awaitable[None]]
    heartbeat_due: float = 0.0

    async def tell(self, events: bytes) -> None:
        self.heartbeat_due = time.monotonic() + HEARTBEAT_SECONDS
        await self.write(events)


class Streams:
    """Scripts get states and heartbeats. A page also gets an event for each of the feeds `for_pages`, by its name."""

    def __init__(self, table: Table, phones: Phones, for_pages: Mapping[str, Feed[Any]]) -> None:
        self._phones, self._feeds = phones, {"state": table.snapshots, **for_pages}
        self._latest = {name: feed.value for name, feed in self._feeds.items()}
        self._open: dict[asyncio.Task[Any], _Stream] = {}

    @contextmanager
    def running(self, loop: asyncio.AbstractEventLoop) -> Iterator[None]:
        def post(name: str, value: Any) -> None:
            loop.call_soon_threadsafe(loop.create_task, self._pass_on(name, value))

        with ExitStack() as stack:
            for name, feed in self._feeds.items():
                stack.enter_context(feed.calling(partial(post, name)))
            yield
        for gone in self._open:
            gone.cancel()

    async def serve(self, phone: str, write: Callable[[bytes], Awaitable[None]], gone: asyncio.Task[Any]) -> None:
        """Until `gone` is done, or this is the oldest of too many. `write` must never wait."""
        stream = self._open[gone] = _Stream(phone, write)
        if len(self._open) > MAX_STREAMS:
            del self._open[oldest := next(iter(self._open))]
            oldest.cancel()
        with self._phones.listening(phone):
            # What was played before the stream opened is not played again.
            names = [name for name in self._latest if name != "sound"] if phone else ["state"]
            await stream.tell(b"".join(map(self._event, names)))
            while not (await asyncio.wait([gone], timeout=stream.heartbeat_due - time.monotonic()))[0]:
                if time.monotonic() >= stream.heartbeat_due:
                    await stream.tell(b"event: heartbeat\ndata: {}\n\n")
        self._open.pop(gone, None)

    async def _pass_on(self, name: str, value: Any) -> None:
        before, self._latest[name], event = self._latest[name], value, b""
        for stream in self._open.values():
            if name == "state" or (stream.phone and (name != "sound" or (value and value.phone == stream.phone))):
                await stream.tell(event := event or self._event(name))
        if name == "state" and value.preferences.language != before.preferences.language:
            await self._pass_on("health", self._latest["health"])

    def _event(self, name: str) -> bytes:
        value = self._latest[name]
        if name == "health":
            value = health_view(value, self._latest["state"].preferences.language)
        data = value.json if isinstance(value, Snapshot) else to_json(value)
        return b"event: %s\ndata: %s\n\n" % (name.encode(), data)
