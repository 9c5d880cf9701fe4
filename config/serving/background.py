"""What a serving process does unasked: it keeps the tables' time, does jobs, and clears out."""

import asyncio
from functools import cache

from django.contrib.sessions.backends.db import SessionStore

from accounts import heavy, limits, once, retention
from accounts.courses.importing import uploads
from campus import steps
from campus.jobs import resume_marks
from live import database, hub, jobs, tasks
from tables import engine
from tables.timekeeper import Timekeeper

FIRST_CHORES_SECONDS = 60
CHORES_SECONDS = 3600
CHORES = (
    engine.forget_old_receipts,
    jobs.forget_old_failures,
    limits.forget_expired,
    once.forget_expired,
    uploads.forget_expired,
    steps.forget_expired,
    resume_marks,
    retention.enforce,
    SessionStore.clear_expired,
)


def start() -> None:
    """Call on the serving loop, as often as you like."""
    _start_once(hub.current())


@cache
def _start_once(own_hub: hub.Hub) -> None:
    Timekeeper(own_hub)
    heavy.start(own_hub)
    jobs.start()
    tasks.spawn(_do_chores())


async def _do_chores() -> None:
    await asyncio.sleep(FIRST_CHORES_SECONDS)
    while True:
        for chore in CHORES:
            await asyncio.wait([tasks.spawn(database.reads.run(chore))])
        await asyncio.sleep(CHORES_SECONDS)
