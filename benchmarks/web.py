"""A browser's HTTP, as far as the benchmarks need it."""

import asyncio
import http.client
import json
import re
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode

from django.conf import settings

PATIENCE_SECONDS = 60


class Visitor:
    def __init__(self, port: int, session: str = "") -> None:
        self.port = port
        self.address = ""  # Of the last page that it came to.
        self.cookies = {settings.CSRF_COOKIE_NAME: "a" * 32}
        if session:
            self.cookies[settings.SESSION_COOKIE_NAME] = session

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def page(self, path: str, form: dict[str, str] | None = None) -> str:
        """Follows redirects."""
        body = urlencode(form) if form else None
        kind = "application/x-www-form-urlencoded"
        response, text = await asyncio.to_thread(self._ask, path, body, kind)
        if location := response.getheader("Location"):
            return await self.page(re.sub(r"^http://[^/]+", "", location))
        if response.status != 200:
            raise ConnectionError(f"{path}: {response.status}")
        self.address = path
        return text

    async def api(self, path: str, body: Any = None, method: str = "") -> Any:
        sent = None if body is None else json.dumps(body)
        response, text = await asyncio.to_thread(
            self._ask, f"/api/v1/{path}", sent, "application/json", method
        )
        if response.status >= 300:
            raise ConnectionError(f"{path}: {response.status} {text[:200]}")
        return json.loads(text)

    def _ask(
        self, path: str, body: str | None, kind: str, method: str = ""
    ) -> tuple[http.client.HTTPResponse, str]:
        token = self.cookies[settings.CSRF_COOKIE_NAME]
        headers = {"Cookie": self.cookie, "Content-Type": kind, "X-CSRFToken": token}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            text = response.read().decode(errors="replace")
        except http.client.HTTPException as error:
            raise ConnectionError(path) from error
        finally:
            connection.close()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        return response, text
