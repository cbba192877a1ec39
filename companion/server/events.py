"""The server-sent event streams."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

import msgspec

from companion.caller.announcer import Utterance
from companion.caller.phone_voice import Chosen, PhoneVoice
from companion.devices.virtual import Frame
from companion.feed import Inbox
from companion.runtime.health_view import health_view
from companion.system.power import Outage
from companion.table.reruns import Rerun
from companion.table.snapshot import Snapshot
from companion.table.table import Table

MAX_STREAMS = 64
# Scripts cannot see SSE comments, so the heartbeat is an event. Writing it also shows up a closed connection.
HEARTBEAT_SECONDS = 1.5

_END = object()


class Streams:
    """Each stream holds one of the server's threads, so beyond the limit the oldest makes way. Its page reconnects."""

    def __init__(self, table: Table, voice: PhoneVoice, for_pages: Sequence[Any]) -> None:
        self._table, self._voice, self._for_pages = table, voice, for_pages
        self._open: list[Inbox] = []
        self._lock = threading.Lock()

    def end_all(self) -> None:
        with self._lock:
            for inbox in self._open:
                inbox.put(_END)

    def stream(self, phone: str, *, page: bool, gone: Callable[[], bool]) -> Iterator[bytes]:
        """Scripts get states and heartbeats. The page also gets calls, the choice of voice, health and frames."""
        inbox = Inbox()
        with ExitStack() as stack:
            self._admit(inbox)
            stack.callback(self._forget, inbox)
            stack.enter_context(self._voice.listening(phone))
            for feed in (self._table.snapshots, *(self._for_pages if page else ())):
                stack.enter_context(feed.deliver_to(inbox))
            values, past = inbox.take(0), True
            while not any(value is _END for value in values) and not gone():
                yield b"".join(self._events(values, past=past)) or _event("heartbeat", b"{}")
                values, past = inbox.take(HEARTBEAT_SECONDS), False

    def _events(self, values: list[object], *, past: bool) -> Iterator[bytes]:
        for value in values:
            match value:
                case Rerun(snapshot):
                    yield _event("rerun", snapshot.json if snapshot else b"null")
                case Snapshot():
                    yield _event("state", value.json)
                case Utterance():
                    # A line from before the stream opened is shown, and not spoken.
                    yield _event("caption" if past else "call", msgspec.json.encode(value))
                case Chosen():
                    yield _event("voice", msgspec.json.encode(value))
                case Outage():
                    yield _event("outage", msgspec.json.encode(value))
                case Frame():
                    yield _event("strip", msgspec.json.encode(value))
                case dict():
                    language = self._table.snapshot.preferences.language
                    yield _event("health", msgspec.json.encode(health_view(value, language)))

    def _admit(self, inbox: Inbox) -> None:
        with self._lock:
            self._open.append(inbox)
            if len(self._open) > MAX_STREAMS:
                self._open.pop(0).put(_END)

    def _forget(self, inbox: Inbox) -> None:
        with self._lock:
            if inbox in self._open:
                self._open.remove(inbox)


def _event(name: str, data: bytes) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), data)
