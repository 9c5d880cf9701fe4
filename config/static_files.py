"""Serves static files from memory, on the event loop.

They are few and small, and a hall asks for them all at once: a thread and a disk read for each
request, as the usual libraries take, would hold up the quiz. There is no collecting step.
"""

import gzip
import hashlib
import mimetypes
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders

# Windows takes these from its registry, where they are often wrong.
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class StaticFile(NamedTuple):
    plain: bytes
    packed: bytes
    tag: bytes
    content_type: bytes


class StaticFiles:
    def __init__(self, application: Any) -> None:
        self._application = application
        self._loaded: dict[str, StaticFile] = {}
        self._paths: dict[str, Path] = {}
        for finder in finders.get_finders():
            for name, storage in finder.list([]):
                url = f"{settings.STATIC_URL}{Path(name).as_posix()}"
                self._paths.setdefault(url, Path(storage.path(name)))

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        url = scope["path"]
        if url not in self._paths or scope["method"] not in ("GET", "HEAD"):
            await self._application(scope, receive, send)
            return
        if url not in self._loaded or settings.DEBUG:
            self._loaded[url] = _load(self._paths[url])
        file, asked = self._loaded[url], dict(scope["headers"])
        headers = [
            (b"content-type", file.content_type),
            (b"etag", file.tag),
            # Checked at each use, so that no phone runs old code against a new server.
            (b"cache-control", b"no-cache"),
            (b"vary", b"Accept-Encoding"),
            (b"x-content-type-options", b"nosniff"),
        ]
        status, body = 200, file.plain
        if asked.get(b"if-none-match") == file.tag:
            status, body = 304, b""
        else:
            if b"gzip" in asked.get(b"accept-encoding", b""):
                body = file.packed
                headers.append((b"content-encoding", b"gzip"))
            headers.append((b"content-length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body * (scope["method"] == "GET")})


def _load(path: Path) -> StaticFile:
    plain = path.read_bytes()
    kind = TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    if kind.startswith("text/"):
        kind += "; charset=utf-8"
    tag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
    return StaticFile(plain, gzip.compress(plain), tag.encode(), kind.encode())
