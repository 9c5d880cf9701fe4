"""The ASGI application. It runs unchanged under daphne and uvicorn."""

import os
from functools import partial
from typing import Any

import django
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import FileResponse, HttpRequest

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from accounts.sockets import UserConnection  # noqa: E402
from config.serving import background  # noqa: E402
from config.static_files import StaticFiles  # noqa: E402
from live import database, right_of_way  # noqa: E402
from live.body_limit import limited  # noqa: E402
from live.lines import Line, line_for  # noqa: E402
from live.places import Places  # noqa: E402
from polls.sockets import GuestConnection  # noqa: E402
from tables.sockets import TableConnection  # noqa: E402

# Django gives every request a thread and a database connection, however many come at once.
REQUESTS_AT_ONCE = 8
# These wait their turn to hash a password. A rush of them must not keep the teacher's pages out.
HASHING_AT_ONCE = 4
HASHING = ("/sign-in/", "/register/", "/join/", "/api/v1/auth/")
HALL_AT_ONCE = 3
FRONT_AT_ONCE = 2


def places_in_each_line() -> dict[Line, int]:
    """Of a pool of connections, pages and passwords get only what the tables and halls leave."""
    wanted = REQUESTS_AT_ONCE + HASHING_AT_ONCE
    spare = wanted
    if pool := connection.settings_dict["OPTIONS"].get("pool"):
        spare = min(wanted, pool["max_size"] - database.THREADS - HALL_AT_ONCE - FRONT_AT_ONCE)
    return {
        Line.PAGES: max(1, REQUESTS_AT_ONCE * spare // wanted),
        Line.PASSWORDS: max(1, HASHING_AT_ONCE * spare // wanted),
        Line.HALL: HALL_AT_ONCE,
        Line.FRONT: FRONT_AT_ONCE,
    }


class BoundedHandler(ASGIHandler):
    def __init__(self) -> None:
        # The whole request runs in its thread, which so never waits for the event loop.
        self.load_middleware(is_async=False)
        counts = places_in_each_line()
        self._places = {line: Places(line.value, count) for line, count in counts.items()}
        self._places[Line.PAGES] = Places("pages", counts[Line.PAGES], right_of_way.class_is_on)

    async def run_get_response(self, request: Any) -> Any:
        hashes = request.method == "POST" and request.path.startswith(HASHING)
        line = Line.PASSWORDS if hashes else await line_for(request.path_info)
        respond = partial(self.get_response, request)
        if line in (Line.PAGES, Line.PASSWORDS):
            respond = right_of_way.given()(respond)
        response = await self._places[line].run(_sender(request), respond)
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        return response


def _sender(request: HttpRequest) -> str:
    """Tells people apart before the database is asked. A whole school may share one address."""
    return (
        request.META.get("HTTP_AUTHORIZATION")
        or request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        or request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        or request.META.get("REMOTE_ADDR", "")
    )


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


async def _lifespan(scope: Any, receive: Any, send: Any) -> None:
    for stage in ("startup", "shutdown"):
        await receive()
        await send({"type": f"lifespan.{stage}.complete"})


_sockets: list[Any] = [
    path("ws/tables/<int:table_id>/", TableConnection.as_asgi()),
    path("ws/guests/<int:table_id>/", GuestConnection.as_asgi()),
    path("ws/site/", UserConnection.as_asgi()),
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
