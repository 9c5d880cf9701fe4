"""Refuses an oversized request as it arrives. Django would store all of it first."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

Application = Callable[[Any, Any, Any], Awaitable[None]]


def limited(application: Application) -> Application:
    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope.get("headers", ()))
        is_upload = headers.get(b"content-type", b"").startswith(b"multipart/")
        largest = settings.LARGEST_UPLOAD if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        declared = headers.get(b"content-length", b"")
        if declared.isdigit() and float(declared) > largest:
            await _refuse(scope, send, largest)
            return
        received = 0

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= largest:
                return message
            await _refuse(scope, send, largest)
            return {"type": "http.disconnect"}

        await application(scope, counted, send)

    return guarded


async def _refuse(scope: Any, send: Any, largest: int) -> None:
    megabytes = largest // 2**20
    if scope["path"].startswith("/api/"):
        detail = f"The request is larger than {megabytes} MB."
        kind, body = b"application/json", json.dumps({"code": "too_large", "detail": detail})
    else:
        # Nothing here knows the reader's language yet.
        kind = b"text/plain; charset=utf-8"
        body = (
            f"That is larger than {megabytes} MB. Go back and send something smaller.\n\n"
            f"Ocupa más de {megabytes} MB. Vuelve atrás y envía algo más pequeño.\n\n"
            f"Cela dépasse {megabytes} Mo. Revenez en arrière et envoyez moins lourd."
        )
    await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", kind)]})
    await send({"type": "http.response.body", "body": body.encode()})
