"""Runs the ASGI application in this process, under daphne or uvicorn."""

import contextlib
import gc
import os
import socket
import sys
import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings

from config.serving import direct
from live.connection import LARGEST_MESSAGE

# On Windows daphne is held to 512 connections, by the only event loop that it can use there.
DEFAULT = "uvicorn" if sys.platform == "win32" else "daphne"
BACKLOG = 2048
# Long enough for the last of a whole hall that reconnects at once.
HANDSHAKE_SECONDS = 30
# How long a busy thread may keep the event loop waiting. Python's default is 5 ms.
THREAD_TURN_SECONDS = 0.001
OPEN_FILES = 10_240
# How long work in hand may go on after Ctrl-C.
STOPPING_SECONDS = 2


def listen(address: str, port: int) -> socket.socket:
    return socket.create_server((address, port), backlog=BACKLOG)


def run(server: str, listener: socket.socket) -> None:
    allow_many_sockets()
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    SERVERS[server](listener)


def _application() -> Any:
    from django.urls import get_resolver

    from config.asgi import application

    get_resolver().check()  # Imports every view now, not during the first request.
    gc.freeze()
    return application


def _stop_soon() -> None:
    """A thread cannot be interrupted. What it has not committed, nobody has been told of."""
    last_resort = threading.Timer(STOPPING_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


def _daphne(listener: socket.socket) -> None:
    from daphne.server import reactor, twisted_loop

    from config.serving import background, bodies

    bodies.keep_from_twisted()
    reactor.addSystemEventTrigger("before", "shutdown", _stop_soon)
    if sys.platform == "win32":  # Twisted cannot adopt a socket there.
        address, port = listener.getsockname()
        listener.close()
        endpoint = f"tcp:port={port}:interface={address}:backlog={BACKLOG}"
    else:
        endpoint = f"fd:fileno={listener.detach()}"
    proxied = settings.BEHIND_TLS_PROXY
    direct.daphne_server()(
        _application(),
        endpoints=[endpoint],
        websocket_connect_timeout=HANDSHAKE_SECONDS,
        websocket_handshake_timeout=HANDSHAKE_SECONDS,
        # It holds what it sends to this limit too, so only frames are kept small.
        websocket_max_message_size=direct.LARGEST_VIEW,
        websocket_max_frame_size=4 * LARGEST_MESSAGE,
        proxy_forwarded_address_header="X-Forwarded-For" if proxied else None,
        proxy_forwarded_port_header="X-Forwarded-Port" if proxied else None,
        proxy_forwarded_proto_header="X-Forwarded-Proto" if proxied else None,
        ready_callable=lambda: twisted_loop.call_soon(background.start),
    ).run()


def _uvicorn(listener: socket.socket) -> None:
    import uvicorn

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            _stop_soon()
            await super().shutdown(sockets)

    proxied = settings.BEHIND_TLS_PROXY
    options = uvicorn.Config(
        _application(),
        loop="config.serving.windows:new_loop" if sys.platform == "win32" else "auto",
        backlog=BACKLOG,
        ws=direct.uvicorn_protocol(),
        ws_max_size=4 * LARGEST_MESSAGE,
        ws_per_message_deflate=False,
        proxy_headers=proxied,
        forwarded_allow_ips="*" if proxied else None,
        access_log=False,
        log_config=None,
    )
    with contextlib.suppress(KeyboardInterrupt):
        Server(options).run([listener])


SERVERS: dict[str, Callable[[socket.socket], None]] = {"daphne": _daphne, "uvicorn": _uvicorn}


def allow_many_sockets() -> None:
    """macOS starts a process with room for 256 open files, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
