"""The server-sent event streams."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from typing import Any

from companion.caller.phones import Phones
from companion.feed import Feed, Inbox
from companion.runtime.health_view import health_view
from companion.sound.phone_voice import Order
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.validation import to_json

MAX_STREAMS = 64
# Scripts cannot see SSE comments, so the heartbeat is an event. Writing it also shows up a closed connection.
HEARTBEAT_SECONDS = 1.5

_END = ("end", None)


class Streams:
    """The open streams. Each holds one of the server's threads, so beyond the limit the oldest makes way.

    Scripts get states and heartbeats. A page also gets an event for each of the feeds `for_pages`, by its name.
    """

    def __init__(self, table: Table, phones: Phones, for_pages: Mapping[str, Feed[Any]]) -> None:
        self._table, self._phones, self._for_pages = table, phones, for_pages
        self._open: list[Inbox] = []
        self._lock = threading.Lock()

    def end_all(self) -> None:
        with self._lock:
            for inbox in self._open:
                inbox.put(_END)

    def stream(self, phone: str, *, gone: Callable[[], bool]) -> Iterator[bytes]:
        inbox = Inbox()
        with self._lock:
            self._open.append(inbox)
            if len(self._open) > MAX_STREAMS:
                self._open.pop(0).put(_END)
        with ExitStack() as stack:
            stack.callback(self._forget, inbox)
            for name, feed in {"state": self._table.snapshots, **(self._for_pages if phone else {})}.items():
                stack.enter_context(feed.deliver_to(inbox, name))
            # What was played before the stream opened is not played again.
            news = [(name, value) for name, value in inbox.take(0) if name != "sound"]
            stack.enter_context(self._phones.listening(phone))
            language = self._table.snapshot.preferences.language
            while _END not in news and not gone():
                if language != (language := self._table.snapshot.preferences.language) and phone:
                    news.append(("health", self._for_pages["health"].value))
                news = [(name, value) for name, value in news if not isinstance(value, Order) or value.phone == phone]
                yield b"".join(self._event(name, value) for name, value in news or [("heartbeat", {})])
                news = inbox.take(HEARTBEAT_SECONDS)

    def _event(self, name: str, value: Any) -> bytes:
        if name == "health":
            value = health_view(value, self._table.snapshot.preferences.language)
        return b"event: %s\ndata: %s\n\n" % (
            name.encode(),
            value.json if isinstance(value, Snapshot) else to_json(value),
        )

    def _forget(self, inbox: Inbox) -> None:
        with self._lock:
            if inbox in self._open:
                self._open.remove(inbox)
