"""/ws/tables/<id>/: sends the table whenever it changes, and takes actions.

With `?onward=1` the socket goes with its user to their next table of the same occasion.
"""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from accounts.models import User
from accounts.sockets import UserConnection
from live import clock, database, tasks
from refusals import Refused
from tables import actions, desk, queries, rooms, services
from tables.frames import Frames
from tables.game import Game
from tables.snapshots import Viewer
from tables.versions import game_of

# A client that acknowledges views gets only the latest once it is this many behind.
WINDOW = 8


class TableConnection(UserConnection):
    game: Game
    viewer: Viewer
    room: rooms.Room | None = None
    _table_version = 0
    _shown_version = -1
    _shown: tuple[int | None, bytes] | None = None
    _sent = 0
    _acknowledged: int | None = None
    _goes_onward = False

    @property
    def table_id(self) -> int:
        return self.room.table_id if self.room else self.scope["url_route"]["kwargs"]["table_id"]

    async def may_stay(self, user: User) -> bool:
        if self.room is None and (hall := self._hall_with_a_seat_for(user)):
            self.game = hall
            return True
        table = await database.door.run(queries.table_for, user, self.table_id)
        if table is not None:
            self.game, self._table_version = game_of(table), table.version
        return table is not None

    def _hall_with_a_seat_for(self, user: User) -> Game | None:
        """An open room knows who sits in it, which spares a returning hall its queries."""
        room = rooms.of(self.hub).open.get(self.table_id)
        if room is None or room.frames is None:
            return None
        snapshot = room.frames.snapshot
        is_hall = not snapshot.game.policies.keeps_seats and snapshot.in_play
        return (
            snapshot.game
            if is_hall and snapshot.game.seat_of(snapshot, user.pk) is not None
            else None
        )

    async def admit(self) -> bool:
        if not await super().admit():
            return False
        query = parse_qs(self.scope.get("query_string", b"").decode("latin-1"))
        self.viewer = Viewer(self.user.pk, query.get("screen", [""])[0][:20])
        self._skips_repeats = self.game.policies.spares_screens
        self._goes_onward = "onward" in query
        self.room = rooms.of(self.hub).enter(self.table_id, self)
        if loading := self.room.catch_up(self._table_version):
            await asyncio.shield(loading)
        return True

    def opened(self) -> None:
        self.drained()
        self.credits_changed()
        if not (self.room and self.room.frames):
            return
        snapshot, user_id = self.room.frames.snapshot, self.user.pk
        if self.game.is_host(snapshot, user_id):
            # A hall's console and projector must not wait behind its phones.
            self.room.put_first(self)
        if any(seat.user == user_id and seat.covered and not seat.left for seat in snapshot.seats):
            self._submit(actions.with_id({"type": "join"}), clock.stamp())
        if self._goes_onward and snapshot.table.occasion and not snapshot.in_play:
            tasks.spawn(self._find_next_table(snapshot.table.occasion))

    async def _find_next_table(self, occasion: str) -> None:
        if table_id := await database.reads.run(queries.next_table, self.user.pk, occasion):
            self.seated(table_id, occasion)

    def seated(self, table_id: int, occasion: str) -> None:
        if not (self._goes_onward and self.is_open and self.room and self.room.frames):
            return
        if table_id != self.table_id and self.room.frames.snapshot.table.occasion == occasion:
            rooms.of(self.hub).leave(self.room, self)
            self.room, self._shown_version = rooms.of(self.hub).enter(table_id, self), -1
            self.room.catch_up(1)
            self.drained()

    def credits_changed(self) -> None:
        super().credits_changed()
        if self.room and self.room.frames and self.room.frames.snapshot.spendable:
            tasks.spawn(self._offer_what_is_affordable(self.room))

    async def _offer_what_is_affordable(self, room: rooms.Room) -> None:
        """Credits won or spent elsewhere change what is legal here."""
        now = await database.reads.run(self.game.spendable, [self.user.pk])
        shown = room.frames.snapshot if room.frames else None
        for seat in shown.seats_held_by(self.user.pk) if shown else ():
            if shown and shown.spendable.get(seat) != now.get(self.user.pk):
                await database.games.run(services.refresh, self.table_id)

    def closed(self) -> None:
        super().closed()
        if self.room:
            rooms.of(self.hub).leave(self.room, self)

    def drained(self) -> None:
        if self.room and self.room.frames and self.room.version > self._shown_version:
            self.show(self.room.frames)

    def show(self, frames: Frames) -> None:
        behind = self._acknowledged is not None and self._sent - self._acknowledged >= WINDOW
        if behind or self.stalled or not self.is_open:
            return
        parts = frames.parts(self.viewer)
        self._shown_version = frames.snapshot.table.version
        if self._skips_repeats:
            if parts == self._shown:
                return
            self._shown = parts
        self._sent += 1
        self.write(frames.join(*parts))

    def received(self, message: dict[str, Any], arrived: float) -> None:
        kind = message.get("type")
        if kind == "ack" and type(message.get("count")) is int:
            self._acknowledged = min(message["count"], self._sent)
            self.drained()
        elif kind == "follow":
            super().received(message, arrived)
        else:
            self._submit(message, arrived - self.delay, partial(self.reply, message.get("id")))

    def _submit(
        self, payload: dict[str, Any], sent: float, answer: desk.Answer = desk.unheard
    ) -> None:
        try:
            request = actions.read(self.game, self.table_id, self.user, payload, sent)
        except Refused as refusal:
            answer(refusal)
            return
        if self.room and (shown := self.room.started_at(self, request.action)):
            request = replace(request, shown=shown)
        desk.of(self.hub).submit(self.game, self.table_id, request, answer)
