"""A signed-in person's WebSocket: who they are, their live balance, and nudges to their page."""

import asyncio
import random
import re
from collections import Counter
from typing import Any

from django.db import Error
from django.utils import translation

from accounts import socket_users
from accounts.ledger.queries import balance
from accounts.models import User
from live import database, hub, metrics, tasks
from live.batches import Batches
from live.connection import Connection
from refusals import Malformed, Refused, gettext_noop
from refusals.wording import explain

SOCKETS_FOR_EACH_USER = 24
MOST_FOLLOWED = 12
# Signing out and sanctions are announced at once. This catches what merely expires.
RECHECK_SECONDS = (240, 360)
WITHDRAWN = 4403

_open_sockets: Counter[int] = Counter()
_door = Batches(database.door, socket_users.users_behind)


class UserConnection(Connection):
    user: User
    language: str
    _counted = False
    _next_check: asyncio.TimerHandle | None = None
    _followed: frozenset[str] = frozenset()

    async def identify(self, handshake: socket_users.Handshake) -> User | None:
        return await _door.ask(handshake)

    async def may_stay(self, user: User) -> bool:
        """A subclass's own condition."""
        return True

    async def admit(self) -> bool:
        self._handshake = socket_users.read(self.scope)
        user = await self._allowed_user() if self._handshake.is_from_our_site else None
        if user is None or _open_sockets[user.pk] >= SOCKETS_FOR_EACH_USER:
            return False
        self.user = user
        self.language = user.language or self._handshake.language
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
            elif name != "progress":
                self.subscribe(hub.page_topic(str(name)), self._nudged)

    def credits_changed(self) -> None:
        if "credits" in self._followed:
            tasks.spawn(self._send_credits())

    def seated(self, table_id: int, occasion: str) -> None:
        """The site has given the user a seat."""

    def reply(self, request_id: object, refusal: Refused | None) -> None:
        answer = {"type": "reply", "id": request_id if isinstance(request_id, str) else None}
        if refusal is None:
            self.tell({**answer, "ok": True})
            return
        with translation.override(self.language):
            self.tell({**answer, "ok": False, "code": refusal.code, "detail": explain(refusal)})

    async def _allowed_user(self) -> User | None:
        try:
            user = await self.identify(self._handshake)
            return user if user is not None and await self.may_stay(user) else None
        except (Refused, Error):
            # With the database out of reach nobody can be vouched for. The client tries again.
            return None

    def _news(self, message: hub.Message, _attachment: Any) -> None:
        if message["about"] == "access":
            tasks.spawn(self._recheck())
        elif message["about"] == "seat":
            self.seated(message["at"], message["for"])
        elif message["about"] != "progress":
            self.credits_changed()
        elif "progress" in self._followed:
            self.tell({"type": "progress", "ahead": message["ahead"]})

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
        if await self._allowed_user() is None:
            self.close(WITHDRAWN)
        if self.is_open:
            self._plan_check()


def _is_a_name(name: object) -> bool:
    return isinstance(name, str) and re.fullmatch(r"[\w.:-]{1,60}", name, re.ASCII) is not None
