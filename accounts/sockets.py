"""A signed-in person's WebSocket: who they are, their live balance, and nudges to their page."""

import asyncio
import random
import re
from collections import Counter
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.db import Error
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from accounts import signing_in, tokens, visitors
from accounts.ledger.queries import balance
from accounts.models import User
from accounts.refusals import Malformed, Refused, gettext_noop
from accounts.wording import explain
from live import database, hub, metrics, tasks
from live.connection import Connection

SOCKETS_FOR_EACH_USER = 24
MOST_FOLLOWED = 12
# Signing out and sanctions are announced at once. This catches what merely expires.
RECHECK_SECONDS = (240, 360)
WITHDRAWN = 4403

_open_sockets: Counter[int] = Counter()


class UserConnection(Connection):
    user: User
    language: str
    _counted = False
    _next_check: asyncio.TimerHandle | None = None
    _followed: frozenset[str] = frozenset()

    def may_stay(self, user: User) -> bool:
        """A subclass's own condition. Runs on a database thread."""
        return True

    async def admit(self) -> bool:
        headers = self._headers()
        user = await database.door.run(self._allowed_user) if _from_our_site(headers) else None
        if user is None or _open_sockets[user.pk] >= SOCKETS_FOR_EACH_USER:
            return False
        self.user = user
        self.language = user.language or _language(headers)
        _open_sockets[user.pk] += 1
        metrics.sockets.inc()
        self._counted = True
        self.subscribe(hub.user_topic(user.pk), self._news)
        self._plan_check()
        return True

    def closed(self) -> None:
        if self._next_check:
            self._next_check.cancel()
        if self._counted:
            metrics.sockets.dec()
            _open_sockets[self.user.pk] -= 1
            if not _open_sockets[self.user.pk]:
                del _open_sockets[self.user.pk]

    def received(self, message: dict[str, Any], arrived: float) -> None:
        name = message.get("name")
        if message.get("type") != "follow" or not _is_a_name(name):
            why = gettext_noop("The server does not understand that message.")
            self.reply(message.get("id"), Malformed("unknown_message", why))
        elif len(self._followed) < MOST_FOLLOWED:
            self._followed |= {str(name)}
            if name == "credits":
                tasks.spawn(self._send_credits())
            else:
                self.subscribe(hub.page_topic(str(name)), self._nudged)

    def reply(self, request_id: object, refusal: Refused | None) -> None:
        answer = {"type": "reply", "id": request_id if isinstance(request_id, str) else None}
        if refusal is None:
            self.tell({**answer, "ok": True})
            return
        with translation.override(self.language):
            self.tell({**answer, "ok": False, "code": refusal.code, "detail": explain(refusal)})

    def _headers(self) -> dict[str, str]:
        return {name.decode("latin-1"): v.decode("latin-1") for name, v in self.scope["headers"]}

    def _allowed_user(self) -> User | None:
        user = _signed_in(self._headers(), (self.scope.get("client") or [""])[0])
        try:
            return user if user is not None and self.may_stay(user) else None
        except Refused:
            return None

    def _news(self, message: hub.Message, _attachment: Any) -> None:
        if message["about"] == "access":
            tasks.spawn(self._recheck())
        elif "credits" in self._followed:
            tasks.spawn(self._send_credits())

    def _nudged(self, message: hub.Message, _attachment: Any) -> None:
        self.tell({"type": "nudge", "name": message["name"]})

    async def _send_credits(self) -> None:
        self.tell({"type": "credits", "credits": await database.reads.run(balance, self.user)})

    def _plan_check(self) -> None:
        if self._next_check:
            self._next_check.cancel()
        self._next_check = self.hub.loop.call_later(
            random.uniform(*RECHECK_SECONDS), lambda: tasks.spawn(self._recheck())
        )

    async def _recheck(self) -> None:
        try:
            if await database.door.run(self._allowed_user) is None:
                self.close(WITHDRAWN)
        except Error:
            self.close(1000)  # The client reconnects, and is checked then.
        if self.is_open:
            self._plan_check()


def _is_a_name(name: object) -> bool:
    return isinstance(name, str) and re.fullmatch(r"[\w.:-]{1,60}", name, re.ASCII) is not None


def _from_our_site(headers: dict[str, str]) -> bool:
    """Browsers always name the page's origin. Programs need not."""
    host = headers.get("host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    try:
        return "origin" not in headers or urlsplit(headers["origin"]).netloc == host
    except ValueError:
        return False


def _signed_in(headers: dict[str, str], address: str) -> User | None:
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = address
    scheme, _, token = headers.get("authorization", "").partition(" ")
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = tokens.user_for(token.strip()) if scheme.lower() == "token" else auth.get_user(request)
    if not isinstance(user, User):
        return None
    return None if signing_in.kept_to_loopback(user) and not visitors.is_loopback(request) else user


def _language(headers: dict[str, str]) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)
