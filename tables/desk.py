"""Queues a process's jobs by table, so that a crowd's actions share one commit."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache

from django.db import InterfaceError, OperationalError

from live import database, hub, right_of_way, tasks
from refusals import Refused, TooMany, gettext_noop
from tables import engine
from tables.actions import Request
from tables.game import Game

log = logging.getLogger(__name__)

LONGEST_QUEUE = 5000
# A commit competes with the event loop, which must be free to time a crowd's first arrivals.
GATHER_SECONDS = 0.1

Answer = Callable[[Refused | None], None]


def unheard(_refusal: Refused | None) -> None:
    """The answer to a job that nobody waits for."""


def lane_of(game: Game) -> database.Lane:
    return database.halls if game.policies.comes_first else database.games


def precedence(game: Game) -> AbstractContextManager[None]:
    return right_of_way.taken() if game.policies.comes_first else nullcontext()


class Queue:
    def __init__(self) -> None:
        self.waiting: list[tuple[engine.Job, Answer]] = []
        self._pressing = asyncio.Event()

    def add(self, game: Game, job: engine.Job, answer: Answer) -> None:
        self.waiting.append((job, answer))
        if not (isinstance(job, Request) and isinstance(job.action, game.crowd_actions)):
            self._pressing.set()

    async def take(self) -> list[tuple[engine.Job, Answer]]:
        """All that waits: at once, unless it is only a crowd's actions, which gather first."""
        if not self._pressing.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(GATHER_SECONDS):
                    await self._pressing.wait()
        self._pressing.clear()
        batch, self.waiting = self.waiting, []
        return batch


class Desk:
    def __init__(self) -> None:
        self._queues: dict[int, Queue] = {}

    def submit(self, game: Game, table_id: int, job: engine.Job, answer: Answer = unheard) -> None:
        """`answer` is called after the commit."""
        if table_id not in self._queues:
            self._queues[table_id] = Queue()
            tasks.spawn(self._work(game, table_id))
        if len(self._queues[table_id].waiting) >= LONGEST_QUEUE:
            answer(TooMany("table_busy", gettext_noop("This table is too busy. Try again.")))
        else:
            self._queues[table_id].add(game, job, answer)

    async def _work(self, game: Game, table_id: int) -> None:
        queue = self._queues[table_id]
        try:
            while queue.waiting:
                batch = await queue.take()
                with precedence(game):
                    refusals = await lane_of(game).run(_commit, table_id, [j for j, _ in batch])
                for (_, answer), refusal in zip(batch, refusals, strict=True):
                    answer(refusal)
        finally:
            del self._queues[table_id]


def _commit(table_id: int, jobs: list[engine.Job]) -> list[Refused | None]:
    try:
        return engine.run(table_id, jobs)[1]
    except (OperationalError, InterfaceError) as error:
        log.error("Table %s could not be saved: %s", table_id, error)
        return [engine.NotSaved()] * len(jobs)
    except Exception:
        if len(jobs) > 1:
            # One faulty job must not take the others with it.
            return [_commit(table_id, [job])[0] for job in jobs]
        log.exception("A move at table %s failed", table_id)
        return [engine.NotSaved()]


@cache
def of(_hub: hub.Hub) -> Desk:
    return Desk()
