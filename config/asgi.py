"""The ASGI application. It runs unchanged under daphne and uvicorn."""

import asyncio
import os
from typing import Any

import django
from django.core.handlers.asgi import ASGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from accounts.body_limit import limited  # noqa: E402
from accounts.sockets import UserConnection  # noqa: E402
from config.serving import background  # noqa: E402
from config.static_files import StaticFiles  # noqa: E402
from tables.sockets import TableConnection  # noqa: E402

# Django gives every request a thread and a database connection, however many come at once.
REQUESTS_AT_ONCE = 8
# These wait their turn to hash a password. A rush of them must not keep the teacher's pages out.
HASHING_AT_ONCE = 4
HASHING = ("/sign-in/", "/register/", "/join/", "/api/v1/auth/")


class BoundedHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._places = asyncio.Semaphore(REQUESTS_AT_ONCE)
        self._hashing_places = asyncio.Semaphore(HASHING_AT_ONCE)

    async def run_get_response(self, request: Any) -> Any:
        hashes = request.method == "POST" and request.path.startswith(HASHING)
        async with self._hashing_places if hashes else self._places:
            return await super().run_get_response(request)


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


async def _lifespan(scope: Any, receive: Any, send: Any) -> None:
    for stage in ("startup", "shutdown"):
        await receive()
        await send({"type": f"lifespan.{stage}.complete"})


_sockets: list[Any] = [
    path("ws/tables/<int:table_id>/", TableConnection.serve),  # type: ignore[arg-type]
    path("ws/site/", UserConnection.serve),  # type: ignore[arg-type]
    re_path("", _refuse),  # type: ignore[arg-type]
]
_router = ProtocolTypeRouter(
    {
        "http": StaticFiles(limited(BoundedHandler())),
        "websocket": URLRouter(_sockets),
        "lifespan": _lifespan,
    }
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # daphne has no lifespan events, so background work starts with whatever comes first.
    background.start()
    await _router(scope, receive, send)
