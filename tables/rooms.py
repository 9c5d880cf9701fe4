"""A table's connections in this process, each kept at the latest view."""

import asyncio
import random
import time
from collections.abc import Hashable
from functools import cache
from typing import Any, Protocol

from live import clock, database, hub, metrics, tasks
from live.connection import writing_together
from tables import snapshots
from tables.desk import precedence
from tables.frames import Frames
from tables.models import Table
from tables.rules import Action
from tables.snapshots import Snapshot

# After a broadcast, one that is not urgent waits this many times as long as that one took.
REST_FACTOR = 4
# Nor is it sent this near a deadline, whose move will replace it.
NEAR_MS = 300


class Screen(Protocol):
    def show(self, frames: Frames) -> None: ...


class Room:
    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.screens: dict[Screen, None] = {}
        self.frames: Frames | None = None
        self._first: dict[Screen, None] = {}
        self._race: Hashable = None
        self._started_at: dict[Screen, float] = {}
        self._wanted = 0
        self._wanted_urgently = False
        self._loading: asyncio.Future[None] | None = None
        self._rest_until = 0.0
        self._planned: asyncio.TimerHandle | None = None

    @property
    def version(self) -> int:
        return self.frames.snapshot.table.version if self.frames else -1

    def put_first(self, screen: Screen) -> None:
        self._first[screen] = None

    def remove(self, screen: Screen) -> None:
        del self.screens[screen]
        self._first.pop(screen, None)
        self._started_at.pop(screen, None)

    def started_at(self, screen: Screen, action: Action) -> float:
        """When the broadcast that began the race for this action came to the screen, or 0.

        No later view counts, or a student could shorten their time by reloading.
        """
        snapshot = self.frames.snapshot if self.frames else None
        is_racing = snapshot and snapshot.game.race(snapshot, action) == self._race
        return self._started_at.get(screen, 0.0) if is_racing else 0.0

    def hear(self, message: hub.Message, snapshot: Snapshot | None) -> None:
        if snapshot is None:
            self.catch_up(message["version"], message["urgent"])
        else:
            self._advance(snapshot, message["urgent"])

    def catch_up(self, version: int, urgent: bool = True) -> asyncio.Future[None] | None:
        if self.version < version:
            self._wanted = max(self._wanted, version)
            self._wanted_urgently |= urgent
            self._loading = self._loading or tasks.spawn(self._load())
        return self._loading

    async def _load(self) -> None:
        try:
            while self.version < (wanted := self._wanted):
                snapshot = await database.reads.run(snapshots.load, self.table_id)
                self._advance(snapshot, self._wanted_urgently)
                if wanted == self._wanted:
                    break
        finally:
            self._loading, self._wanted_urgently = None, False

    def _advance(self, snapshot: Snapshot, urgent: bool) -> None:
        if snapshot.table.version <= self.version:
            return
        self.frames = Frames(snapshot)
        may_wait = snapshot.game.policies.spares_screens and not urgent
        if not may_wait or (rest := self._rest_before(snapshot)) <= 0:
            self._broadcast()
        elif self._planned is None:
            self._planned = asyncio.get_running_loop().call_later(rest, self._broadcast)

    def _rest_before(self, snapshot: Snapshot) -> float:
        deadline = snapshot.deadline
        if deadline and deadline.at - clock.now() < NEAR_MS:
            return 2 * NEAR_MS / 1000
        return self._rest_until - time.monotonic()

    def _broadcast(self) -> None:
        if self._planned:
            self._planned.cancel()
            self._planned = None
        started = time.monotonic()
        if frames := self.frames:
            with precedence(frames.snapshot.game), writing_together() as sent:
                for screen in self._in_turn():
                    screen.show(frames)
            if frames.race not in (None, self._race):
                self._race, self._started_at = frames.race, sent
        ended = time.monotonic()
        metrics.broadcast_seconds.observe(ended - started)
        self._rest_until = ended + (ended - started) * REST_FACTOR

    def _in_turn(self) -> list[Screen]:
        """From any screen, either way round: of any two, each is as often first."""
        others = [screen for screen in self.screens if screen not in self._first]
        start = random.randint(1, len(others) or 1)
        return [*self._first, *(others[start:] + others[:start])[:: random.choice((1, -1))]]


class Rooms:
    def __init__(self, own_hub: hub.Hub) -> None:
        self._hub = own_hub
        self.open: dict[int, Room] = {}

    def enter(self, table_id: int, screen: Screen) -> Room:
        if table_id not in self.open:
            self.open[table_id] = Room(table_id)
            self._hub.subscribe(hub.table_topic(table_id), self.open[table_id].hear)
        room = self.open[table_id]
        if room.frames and room.frames.snapshot.goes_stale:
            room.frames = None  # So that catching up reads it again.
        room.screens[screen] = None
        return room

    def leave(self, room: Room, screen: Screen) -> None:
        room.remove(screen)
        if not room.screens:
            del self.open[room.table_id]
            self._hub.unsubscribe(hub.table_topic(room.table_id), room.hear)

    async def check_versions(self) -> None:
        """Catches changes whose news was lost, or that a command made."""
        if self.open:
            for table_id, version in await database.reads.run(_versions, list(self.open)):
                if room := self.open.get(table_id):
                    room.catch_up(version)


def _versions(table_ids: list[int]) -> list[Any]:
    return list(Table.objects.filter(pk__in=table_ids).values_list("pk", "version"))


@cache
def of(own_hub: hub.Hub) -> Rooms:
    return Rooms(own_hub)
