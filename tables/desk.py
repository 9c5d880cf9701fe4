"""Queues a process's jobs by table, so that a crowd's actions share one commit."""

import logging
from collections.abc import Callable
from functools import cache

from django.db import InterfaceError, OperationalError

from accounts.refusals import Refused, TooMany, gettext_noop
from live import database, hub, tasks
from tables import engine
from tables.game import Game, Seating

log = logging.getLogger(__name__)

LONGEST_QUEUE = 5000

Answer = Callable[[Refused | None], None]


def unheard(_refusal: Refused | None) -> None:
    """The answer to a job that nobody waits for."""


def lane_of(game: Game) -> database.Lane:
    return database.halls if game.seating is Seating.HALL else database.games


class Desk:
    def __init__(self) -> None:
        self._queues: dict[int, list[tuple[engine.Job, Answer]]] = {}

    def submit(self, game: Game, table_id: int, job: engine.Job, answer: Answer = unheard) -> None:
        """`answer` is called after the commit."""
        if table_id not in self._queues:
            self._queues[table_id] = []
            tasks.spawn(self._work(game, table_id))
        if len(self._queues[table_id]) >= LONGEST_QUEUE:
            answer(TooMany("table_busy", gettext_noop("This table is too busy. Try again.")))
        else:
            self._queues[table_id].append((job, answer))

    async def _work(self, game: Game, table_id: int) -> None:
        try:
            while batch := self._queues[table_id]:
                self._queues[table_id] = []
                refusals = await lane_of(game).run(_commit, table_id, [job for job, _ in batch])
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
