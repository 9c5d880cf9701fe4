"""A WebSocket client that does as little as it can, so that thousands fit in one process.

It stamps what arrives before it parses anything. Every system is measured through it.
"""

import asyncio
import json
import secrets
import struct
import time
from collections.abc import Callable
from typing import Any

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
PATIENCE_SECONDS = 90
ACKNOWLEDGE_SECONDS = 0.1


class Wire(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self) -> None:
        self.opened = asyncio.get_running_loop().create_future()
        self.is_open = False
        self.on_text: Callable[[bytes, float], None] = lambda text, at: None
        self._buffer = b""

    async def connect(self, port: int, path: str, cookie: str = "") -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        self.transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nCookie: {cookie}\r\n\r\n".encode()
        )
        if not await asyncio.wait_for(self.opened, PATIENCE_SECONDS):
            raise ConnectionRefusedError(path)

    def send(self, text: str | bytes, kind: int = TEXT) -> None:
        payload = text.encode() if isinstance(text, str) else text
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0xFE, size)
        if self.is_open:
            # A mask of zeros leaves the payload as it is.
            self.transport.write(bytes([0x80 | kind]) + length + b"\0\0\0\0" + payload)

    def cut(self) -> None:
        self.is_open = False
        self.transport.abort()

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open = False
        if not self.opened.done():
            self.opened.set_result(False)

    def data_received(self, data: bytes) -> None:
        at = time.perf_counter()
        data = self._buffer + data
        if not self.opened.done():
            head, found, rest = data.partition(b"\r\n\r\n")
            if not found:
                self._buffer = data
                return
            self.is_open = b" 101 " in head[:20]
            self.opened.set_result(self.is_open)
            data = rest if self.is_open else b""
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            kind, payload, data = data[0] & 15, data[start:end], data[end:]
            if kind == TEXT:
                self.on_text(payload, at)
            elif kind == PING:
                self.send(payload, PONG)
            elif kind == CLOSE:
                self.cut()
        self._buffer = data


class Screen:
    """A browser at a table: it acknowledges views, answers pings and waits for replies."""

    def __init__(self, port: int, table_id: int, cookie: str, delay: float = 0) -> None:
        self.port, self.path, self.cookie = port, f"/ws/tables/{table_id}/", cookie
        self.delay = delay  # Seconds of made-up Wi-Fi, on what it sends.
        self.on_table: Callable[[float], None] = lambda at: None
        self.frame = b""
        self.frame_at = 0.0
        self.wire = Wire()
        self._replies: dict[str, asyncio.Future[dict[str, Any]]] = {}
        self._waiters: list[asyncio.Future[float]] = []
        self._count = 0

    @property
    def table(self) -> dict[str, Any]:
        return json.loads(self.frame)

    async def connect(self) -> None:
        self.wire, self._count = Wire(), 0
        self.wire.on_text = self._heard
        first = self.next_table()
        await self.wire.connect(self.port, self.path, self.cookie)
        await asyncio.wait_for(first, PATIENCE_SECONDS)

    def send(self, message: dict[str, Any]) -> None:
        if self.delay:
            asyncio.get_running_loop().call_later(self.delay, self.wire.send, json.dumps(message))
        else:
            self.wire.send(json.dumps(message))

    def act(self, action: dict[str, Any]) -> asyncio.Future[dict[str, Any]]:
        message = {"id": secrets.token_hex(8), **action}
        reply = self._replies[message["id"]] = asyncio.get_running_loop().create_future()
        self.send(message)
        return reply

    async def choose(self, kind: str, **changes: Any) -> None:
        """Waits until an action of that type is legal, and takes it."""
        await self.until(lambda table: any(each["type"] == kind for each in table["legal"]))
        reply = await asyncio.wait_for(self.act(self.offered(kind) | changes), PATIENCE_SECONDS)
        if not reply["ok"]:
            raise RuntimeError(f"{kind}: {reply}")

    def offered(self, kind: str) -> dict[str, Any]:
        return next((each for each in self.table["legal"] if each["type"] == kind), {})

    def next_table(self) -> asyncio.Future[float]:
        self._waiters.append(asyncio.get_running_loop().create_future())
        return self._waiters[-1]

    async def until(self, condition: Callable[[dict[str, Any]], Any]) -> float:
        """Gives the time at which the table came to meet the condition."""
        at = time.perf_counter()
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition(self.table):
                at = await self.next_table()
        return at

    def _acknowledge(self) -> None:
        self.wire.send(f'{{"type":"ack","count":{self._count}}}')

    def _heard(self, text: bytes, at: float) -> None:
        if text.startswith(b'{"type":"table"'):
            self.frame, self.frame_at = text, at
            self._count += 1
            self.on_table(at)
            if self._count % 4 == 1:
                # As the browser does, after a pause, to keep out of the broadcast's way.
                asyncio.get_running_loop().call_later(ACKNOWLEDGE_SECONDS, self._acknowledge)
            while self._waiters:
                if not (waiter := self._waiters.pop()).done():
                    waiter.set_result(at)
            return
        message = json.loads(text)
        if message["type"] == "pong":
            self.send({"type": "echo", "probe": message["probe"]})
        elif (reply := self._replies.pop(message.get("id"), None)) and not reply.done():
            reply.set_result(message)
