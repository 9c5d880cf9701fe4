"""One WebSocket, as a Channels consumer. See docs/protocol.md.

It never waits for the client or the database while it reads, so every message is stamped as it
arrives, and a stalled client delays nobody else.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from live import clock, hub, tasks
from live.rates import Rate

log = logging.getLogger(__name__)

LARGEST_MESSAGE = 8 * 1024
LONGEST_BACKLOG = 64
# Answering pings slowly makes a connection look far away, so the most it can gain is small.
LARGEST_DELAY_MS = 60.0

# An ASGI extension that our own `serve` offers: see config/serving/direct.py.
DIRECT_WRITE = "recreo.direct_write"

NORMAL = 1000
TOO_BIG, TOO_FAST, TOO_SLOW = 4413, 4429, 4408

_messages = Rate(per_second=100, burst=400)
_held_back: list[tuple["Connection", bytes, bytes]] | None = None


class Connection(AsyncWebsocketConsumer):
    """It has no channel of its own, and so no `groups`: it hears of changes by `subscribe`."""

    def __init__(self, scope: Any = None, send: Any = None) -> None:
        super().__init__()
        self.scope, self.base_send = scope, send
        self.hub = hub.current()
        self.is_open = False
        self._write_directly: Callable[[bytes], bool] | None = None
        self._backlog: deque[dict[str, Any]] = deque()
        self._draining: asyncio.Future[None] | None = None
        self._subscriptions: dict[str, hub.Listener] = {}
        self._probe: tuple[str, float] | None = None
        self._least_delay: float | None = None

    @classmethod
    async def serve(
        cls, scope: dict[str, Any], receive: Callable[[], Awaitable[Any]], send: Any
    ) -> None:
        """The same application as `as_asgi()`."""
        await cls()(scope, receive, send)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels would open a channel for the socket, and start a task for each message."""
        self.scope, self.base_send = scope, send
        self._write_directly = (scope.get("extensions") or {}).get(DIRECT_WRITE, {}).get("write")
        try:
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            self.is_open = False
            for topic, listener in self._subscriptions.items():
                self.hub.unsubscribe(topic, listener)
            self.closed()

    async def dispatch(self, message: Any) -> None:
        """Channels would first visit its one database thread, behind every other socket."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not await self.admit():
            await super().close()
            raise StopConsumer
        await self.accept()
        self.is_open = True
        self.opened()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_open:
            self._read(text_data or bytes_data or "")

    async def websocket_disconnect(self, message: Any) -> None:
        """Without the visit to the database thread, as in `dispatch`."""
        await self.disconnect(message.get("code", NORMAL))
        raise StopConsumer

    async def admit(self) -> bool:
        raise NotImplementedError

    def opened(self) -> None:
        pass

    def closed(self) -> None:
        """Called whether or not the connection was admitted."""

    def received(self, message: dict[str, Any], arrived: float) -> None:
        """A JSON object from the client; an empty one if it sent anything else."""
        raise NotImplementedError

    def drained(self) -> None:
        """The client has caught up after a stall."""

    @property
    def stalled(self) -> bool:
        return self._draining is not None

    @property
    def delay(self) -> float:
        """The least round trip seen, in milliseconds, under the cap."""
        return min(self._least_delay or 0.0, LARGEST_DELAY_MS)

    def subscribe(self, topic: str, listener: hub.Listener) -> None:
        if topic not in self._subscriptions:
            self._subscriptions[topic] = listener
            self.hub.subscribe(topic, listener)

    def tell(self, message: dict[str, Any]) -> None:
        self.write(msgspec.json.encode(message))

    def write(self, text: bytes) -> None:
        if _held_back is None:
            self._write_now(text, _frame(text))
        else:
            _held_back.append((self, text, _frame(text)))

    def _write_now(self, text: bytes, frame: bytes) -> None:
        if not self.is_open:
            return
        if self._draining is None and self._write_directly and self._write_directly(frame):
            return
        if len(self._backlog) >= LONGEST_BACKLOG:
            self.close(TOO_SLOW)
        else:
            self._emit({"type": "websocket.send", "text": text.decode()})

    def close(self, code: Any = None, reason: str | None = None) -> Any:
        """Follows whatever is waiting to be sent. It may be awaited, and need not be."""
        if self.is_open:
            self.is_open = False
            code = NORMAL if code in (None, True) else code
            self._emit({"type": "websocket.close", "code": code, "reason": reason or ""})
        done = self.hub.loop.create_future()
        done.set_result(None)
        return done

    def _emit(self, event: dict[str, Any]) -> None:
        if self._draining is not None:
            self._backlog.append(event)
            return
        try:
            if rest := tasks.start_eagerly(self.base_send(event)):
                self._draining = tasks.spawn(self._drain(rest))
        except Exception as error:
            self._failed(error)

    async def _drain(self, rest: Awaitable[None]) -> None:
        try:
            await rest
            while self._backlog:
                await self.base_send(self._backlog.popleft())
        except Exception as error:
            self._failed(error)
        self._draining = None
        self.drained()

    def _failed(self, error: Exception) -> None:
        self.is_open = False
        # uvicorn's errors for a client that has just gone, and daphne's.
        if not isinstance(error, OSError | RuntimeError | Disconnected):
            log.error("A message could not be sent", exc_info=error)

    def _read(self, text: str | bytes) -> None:
        arrived = clock.stamp()
        if len(text) > LARGEST_MESSAGE:
            self.close(TOO_BIG)
            return
        if not _messages.allows(id(self)):
            self.close(TOO_FAST)
            return
        try:
            message = msgspec.json.decode(text, type=dict)
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            message = {}
        kind = message.get("type")
        if kind == "ping":
            self._probe = (secrets.token_hex(4), arrived)
            self.tell({"type": "pong", "now": round(arrived), "probe": self._probe[0]})
        elif kind == "echo":
            self._measure(message.get("probe"), arrived)
        else:
            self.received(message, arrived)

    def _measure(self, probe: object, arrived: float) -> None:
        if self._probe and probe == self._probe[0]:
            trip, self._probe = arrived - self._probe[1], None
            self._least_delay = min(trip, self._least_delay or trip)


@contextmanager
def writing_together() -> Iterator[dict[Any, float]]:
    """Holds back what is written in the block, sends it all, and notes when to each connection.

    A write leaves the processor's caches cold, so views take far longer to choose between writes.
    """
    global _held_back
    sent_at: dict[Any, float] = {}
    held = _held_back = []
    try:
        yield sent_at
    finally:
        _held_back = None
        for connection, text, frame in held:
            connection._write_now(text, frame)
            sent_at[connection] = clock.stamp()


def _frame(text: bytes) -> bytes:
    """A whole text frame from a server (RFC 6455, section 5.2)."""
    size = len(text)
    if size < 126:
        return b"\x81%c%b" % (size, text)
    if size < 2**16:
        return b"\x81\x7e" + size.to_bytes(2) + text
    return b"\x81\x7f" + size.to_bytes(8) + text
