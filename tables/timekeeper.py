"""Wakes tables for their deadlines and their bots.

The time to wake is a column of the table, so it survives a crash. The process that set it also
sets a timer; every process sweeps for what is overdue. Waking twice does no harm, since the
engine looks again under the table's lock. After an absence, which `pulse` measures, every open
table is woken to get its time back.
"""

import asyncio
import logging
from typing import Any

from django.db import Error

from live import clock, database, hub, tasks
from tables import desk, engine, pulse, queries, rooms, snapshots, thinking, versions
from tables.dealer import WAKE_TOPIC
from tables.game import games
from tables.models import Table
from tables.snapshots import Sitter, Snapshot

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1
# The sweep leaves a table alone this long, for the process whose timer it is.
OVERDUE_MS = 500
MOST_WOKEN_AT_ONCE = 500


class Timekeeper:
    def __init__(self, own_hub: hub.Hub) -> None:
        self._hub = own_hub
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._thinking: set[int] = set()
        own_hub.subscribe(WAKE_TOPIC, self._set_timer)
        pulse.start()
        tasks.spawn(self._beat_for_ever()).add_done_callback(lambda _: pulse.stop())
        tasks.spawn(self._sweep_for_ever())

    def _set_timer(self, _message: hub.Message, table: Table) -> None:
        if timer := self._timers.pop(table.pk, None):
            timer.cancel()
        if table.wake_at is not None:
            seconds = (table.wake_at + 1 - clock.stamp()) / 1000
            self._timers[table.pk] = self._hub.loop.call_later(seconds, self._ring, table)

    def _ring(self, table: Table) -> None:
        del self._timers[table.pk]
        if clock.now() < (table.wake_at or 0):  # On Windows a timer can be 15 ms early.
            self._set_timer({}, table)
            return
        self._wake(table.game, table.pk, for_bots=table.wake_at == table.bots_at)

    def _wake(self, game_key: str, table_id: int, *, for_bots: bool) -> None:
        if for_bots:
            if table_id not in self._thinking:
                self._thinking.add(table_id)
                tasks.spawn(self._let_bots_play(table_id))
        else:
            desk.of(self._hub).submit(games[game_key], table_id, engine.Wake())

    async def _let_bots_play(self, table_id: int) -> None:
        try:
            snapshot = await database.reads.run(snapshots.load, table_id)
            seats = [seat for seat in snapshot.awaited() if seat.played_by_bot]
            moves = await asyncio.gather(*(_think(snapshot, seat) for seat in seats))
        finally:
            self._thinking.discard(table_id)
        # A deadline may have come while they thought.
        jobs: list[engine.Job] = [*filter(None, moves), engine.Wake()]
        for job in jobs:
            desk.of(self._hub).submit(snapshot.game, table_id, job)

    async def _beat_for_ever(self) -> None:
        """Apart from the sweep, whose threads a busy site may keep waiting."""
        made_good = 0
        while True:
            try:
                away_ms = (await database.halls.run(pulse.beat)).away_ms
                if away_ms > made_good:
                    owed = await database.halls.run(_owed_time, away_ms)
                    for game_key, table_id in owed:
                        self._wake(game_key, table_id, for_bots=False)
                    made_good = made_good if owed else away_ms
            except Error as error:
                log.warning("The database is out of reach: %s", error)
            await asyncio.sleep(pulse.BEAT_SECONDS)

    async def _sweep_for_ever(self) -> None:
        while True:
            try:
                for game_key, table_id, wake_at, bots_at in await database.reads.run(_overdue):
                    self._wake(game_key, table_id, for_bots=wake_at == bots_at)
                await rooms.of(self._hub).check_versions()
            except Error as error:
                log.warning("The database is out of reach: %s", error)
            await asyncio.sleep(SWEEP_SECONDS)


async def _think(snapshot: Snapshot, seat: Sitter) -> engine.BotMove | None:
    game = snapshot.game
    if not (legal := game.legal(snapshot, seat.number)):
        return None
    bot = game.bots[seat.bot or next(iter(game.bots))]
    view = game.rules.view(snapshot.state, seat.number)
    whose = snapshot.table.occasion or snapshot.table.host_id
    action = await thinking.choose(bot, view, legal, person=whose)
    return engine.BotMove(seat.number, game.rules.turn(snapshot.state, action), action, legal[0])


def _owed_time(away_ms: int) -> list[Any]:
    owed = Table.objects.filter(versions.known(), status__in=queries.OPEN, away_ms__lt=away_ms)
    return list(owed.values_list("game", "pk")[:MOST_WOKEN_AT_ONCE])


def _overdue() -> list[Any]:
    due = Table.objects.filter(versions.known(), wake_at__lt=clock.now() - OVERDUE_MS)
    columns = due.order_by("wake_at").values_list("game", "pk", "wake_at", "bots_at")
    return list(columns[:MOST_WOKEN_AT_ONCE])
