"""Runs database work for the event loop, on bounded pools of threads.

Channels would run it all on one thread, where one slow query holds up every socket.
"""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from django.db import Error, connection, transaction

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self.threads = threads
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)

    def run(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> asyncio.Future[Result]:
        def connected() -> Result:
            try:
                return work(*args, **kwargs)
            except Error:
                connection.close()
                raise
            finally:
                # PostgreSQL's goes back to its pool. SQLite's is dear to open, so it is kept.
                if connection.vendor != "sqlite":
                    connection.close()

        return asyncio.get_running_loop().run_in_executor(self._pool, connected)


# Apart, so that neither a crowd at the door nor busy games can queue in front of a hall.
door = Lane("door", 2)
games = Lane("games", 3)
halls = Lane("halls", 2)
reads = Lane("reads", 2)
THREADS = sum(lane.threads for lane in (door, games, halls, reads))


@contextmanager
def one_moment() -> Iterator[None]:
    """Reads the database as it was on entry, while others go on writing."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Not `atomic`, which would take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
