"""One request and its reply. The loop does the waiting, so that a slow guest cannot hold one of Flask's threads."""

import asyncio
import math
import time
from typing import Any

from companion.server import connections
from companion.server.events import Streams
from companion.server.replies import MAX_BODY

MAX_HEADERS = 32_000
# Bytes of headers until a connection is renewed. uvicorn reads on without limit from a client that asks ahead.
_RENEW_AFTER = 100_000
# A long reply goes in slices, so that a slow reader is seen to make progress.
_SLICE = 64_000
_START, _PART = "http.response.start", "http.response.body"


class Exchange:
    """`scope`, `receive` and `send` are ASGI's."""

    def __init__(self, client: connections.Connection, scope: Any, receive: Any, send: Any) -> None:
        self._client, self._scope, self._receive, self._send = client, scope, receive, send
        self._body, self._more = b"", True

    async def answer(self, flask: Any, streams: Streams) -> None:
        """Flask is called once the body has come, or has proved too long."""
        while self._more and len(self._body) <= MAX_BODY:
            self._body += await self._read()
        if self._client.line.is_closing():
            return
        headers = self._scope["headers"]
        if any(name == b"transfer-encoding" for name, _ in headers):  # Flask goes by the length alone
            others = [header for header in headers if header[0] not in (b"transfer-encoding", b"content-length")]
            self._scope["headers"] = [*others, (b"content-length", b"%d" % len(self._body))]
        if sum(len(name + value) for name, value in headers) + len(self._scope["query_string"]) > MAX_HEADERS:
            await self._reply({"type": _START, "status": 431, "headers": []})
        else:
            await flask(self._scope, self._hand_over, self._reply)
        if (phone := self._scope["state"].get("stream")) is not None:
            await streams.serve(phone, self._tell, asyncio.create_task(self._receive()))
        await self._tell(b"", more=False)
        self._client.idle_since = time.monotonic()

    async def _read(self) -> bytes:
        client = self._client
        client.idle_since = time.monotonic()
        silence = asyncio.get_running_loop().call_later(connections.SILENT_SECONDS, client.line.abort)
        message = await self._receive()
        silence.cancel()
        part, self._more = bytes(message.get("body", b"")), message.get("more_body", False)
        client.idle_since, client.received = math.inf, client.received - len(part)
        return part

    async def _hand_over(self) -> Any:
        """Only the host's restore reads past what has been gathered."""
        part, self._body = self._body or (await self._read() if self._more else b""), b""
        return {"type": "http.request", "body": part, "more_body": self._more}

    async def _reply(self, message: Any) -> None:
        """All but the reply's end, as an event stream goes on from here."""
        if message["type"] == _START:
            while self._more:  # a client that is still sending would miss the reply
                await self._read()
            if self._client.received > _RENEW_AFTER:
                message["headers"].append((b"connection", b"close"))
            await self._write(message)
        body = message.get("body", b"")
        for at in range(0, len(body), _SLICE):
            await self._write({"type": _PART, "body": body[at : at + _SLICE], "more_body": True})

    async def _tell(self, events: bytes, more: bool = True) -> None:
        """Events never wait: a stream that has fallen behind is closed, and its page opens another."""
        if events and self._client.behind:
            self._client.line.abort()
        await self._write({"type": _PART, "body": events, "more_body": more})

    async def _write(self, message: Any) -> None:
        if not self._client.line.is_closing():
            await self._send(message)
