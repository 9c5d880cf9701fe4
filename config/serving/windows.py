"""An event loop for Windows that goes on listening after a phone gives up in mid-handshake.

asyncio's own closes the listener when one accept fails: https://github.com/python/cpython/issues/93821
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

Accepted = TypeVar("Accepted")

# Enough that running out of sockets does not spin.
PAUSE_SECONDS = 0.005


async def accept_patiently(
    listener: socket.socket, accept: Callable[[], Awaitable[Accepted]]
) -> Accepted:
    while True:
        try:
            return await accept()
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future:
            accepting = accept_patiently(listener, partial(super().accept, listener))
            return asyncio.ensure_future(accepting)

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
