"""One request and its reply. The loop does the waiting, so that a slow guest cannot hold one of Flask's threads."""

import asyncio
import io
import math
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from companion.devices.camera.sent_frames import MAX_FRAME_BYTES
from companion.runtime.photo_drafts import MAX_PHOTO_BYTES
from companion.server import connections
from companion.server.board_photos import UPLOAD_PATH
from companion.server.events import Streams
from companion.server.replies import MAX_BODY

MAX_HEADERS = 32_000
# Bytes of headers until a connection is renewed. uvicorn reads on without limit from a client that asks ahead.
_RENEW_AFTER = 100_000
# A long reply goes in slices, so that a slow reader is seen to make progress. A thread may leave SLICES with the loop,
# and only the host's Save all has more.
_SLICE, SLICES = 64_000, 128
_PICTURES = {"/api/frames": MAX_FRAME_BYTES, UPLOAD_PATH: MAX_PHOTO_BYTES}  # the bodies that may be longer
_START, _PART = "http.response.start", "http.response.body"


def adapted(app: Any) -> Any:
    """The app, reading the body that the loop has gathered, and replying in slices."""

    def call(environ: WSGIEnvironment, start_response: StartResponse) -> Iterator[bytes]:
        if (body := environ["asgi.scope"]["state"].get("body")) is not None:
            environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body)), "HTTP_TRANSFER_ENCODING": ""}
        with closing(app(environ, start_response)) as reply:
            for part in reply:
                yield from (part[at : at + _SLICE] for at in range(0, len(part), _SLICE))

    return call


class Exchange:
    """`scope`, `receive` and `send` are ASGI's."""

    def __init__(self, client: connections.Connection, scope: Any, receive: Any, send: Any) -> None:
        self._client, self._scope, self._receive, self._send = client, scope, receive, send
        self._body, self._more, self._turn = b"", True, AsyncExitStack()

    async def answer(self, flask: Any, turns: asyncio.Semaphore, streams: Streams) -> None:
        """Flask is called once the body has come or has proved too long. A turn lasts until the reply begins."""
        most = _PICTURES.get(self._scope["path"], MAX_BODY)
        while self._more and len(self._body) <= most:
            if len(self._body) > MAX_BODY and not self._client.bulky:
                self._client.sends_bulk()
            self._body += await self._read()
        headers = self._scope["headers"]
        if not self._more or b"transfer-encoding" in dict(headers):  # one of unknown length ends at the limit
            self._scope["state"]["body"] = self._body
        async with self._turn:
            await self._turn.enter_async_context(turns)
            if self._client.line.is_closing():
                return
            if sum(len(name + value) for name, value in headers) + len(self._scope["query_string"]) > MAX_HEADERS:
                await self._reply({"type": _START, "status": 431, "headers": []})
            else:
                await flask(self._scope, self._hand_over, self._reply)
        if (phone := self._scope["state"].get("stream")) is not None:
            await streams.serve(phone, self._tell, asyncio.create_task(self._receive()))
        await self._tell(b"", more=False)
        self._client.idle_since, self._client.bulky = time.monotonic(), False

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
            await self._turn.aclose()
            while self._more:  # a client that is still sending would miss the reply
                await self._read()
            if self._client.received > _RENEW_AFTER:
                message["headers"].append((b"connection", b"close"))
        if message["type"] == _START or message["body"]:
            await self._write(message)

    async def _tell(self, events: bytes, more: bool = True) -> None:
        """Events never wait: a stream that has fallen behind is closed, and its page opens another."""
        if events and self._client.behind:
            self._client.line.abort()
        await self._write({"type": _PART, "body": events, "more_body": more})

    async def _write(self, message: Any) -> None:
        if not self._client.line.is_closing():
            await self._send(message)
