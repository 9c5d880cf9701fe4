"""Lets a socket write a ready frame, past the server's layers, while nothing is waiting to go.

Those layers cost more than the write itself, a thousand times over in each broadcast. The
application finds the writer among its scope's extensions, and uses plain ASGI without it.
"""

from functools import partial
from typing import Any

from live.connection import DIRECT_WRITE

LARGEST_VIEW = 4 * 2**20


def daphne_server() -> Any:
    from daphne.server import Server

    class DirectServer(Server):
        def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
            if scope["type"] == "websocket" and hasattr(protocol.transport, "_tempDataLen"):
                scope["extensions"] = {DIRECT_WRITE: {"write": partial(_twisted_write, protocol)}}
            return super().create_application(protocol, scope)

    return DirectServer


def _twisted_write(protocol: Any, frame: bytes) -> bool:
    transport = protocol.transport
    if protocol.state != protocol.STATE_OPEN:
        return False
    if unsent := len(transport.dataBuffer) - transport.offset + transport._tempDataLen:
        # daphne never makes a sender wait, so it would keep all that a stalled client is owed.
        if unsent > LARGEST_VIEW:
            transport.abortConnection()
        return unsent > LARGEST_VIEW
    try:
        written = transport.socket.send(frame)
    except (OSError, AttributeError):  # Full or gone, which Twisted knows how to handle.
        return False
    if written < len(frame):
        transport.write(frame[written:])
    return True


def uvicorn_protocol() -> Any:
    from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

    class DirectProtocol(WebSocketsSansIOProtocol):
        async def run_asgi(self) -> None:
            self.scope["extensions"][DIRECT_WRITE] = {"write": self._write}
            await super().run_asgi()

        def _write(self, frame: bytes) -> bool:
            if self.close_sent or not self.writable.is_set() or self.transport.is_closing():
                return False
            self.transport.write(frame)
            return True

    return DirectProtocol
