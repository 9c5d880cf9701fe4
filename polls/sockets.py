"""/ws/guests/<table id>/: a table's socket, for a poll's guest."""

from typing import Any

from django.contrib.sessions.backends.db import SessionStore

from accounts.models import User
from accounts.socket_users import Handshake
from live import database
from polls import guests
from polls.models import Respondent
from polls.surroundings import guest_id
from tables.sockets import TableConnection
from tables.versions import game_of


class GuestConnection(TableConnection):
    async def identify(self, handshake: Handshake) -> User | None:
        """The account is a stand-in for the engine, and is never saved."""
        guest = await database.door.run(_guest_behind, handshake)
        if guest is None or (table := guest.poll.table) is None or table.pk != self.table_id:
            return None
        self.game, self._table_version = game_of(table), table.version
        return User(pk=guest_id(guest.pk))

    async def may_stay(self, user: User) -> bool:
        return True

    def received(self, message: dict[str, Any], arrived: float) -> None:
        if message.get("type") != "follow":
            super().received(message, arrived)


def _guest_behind(handshake: Handshake) -> Respondent | None:
    if handshake.token is not None:
        return guests.of_token(handshake.token)
    return guests.of_session(SessionStore(handshake.session_key))
