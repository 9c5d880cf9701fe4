"""Shares out PostgreSQL's connections, so that all the workers together stay within its limit."""

from django.db import connection

from accounts.heavy.workshop import PROCESSES as HEAVY_PROCESSES

# For a backup, an audit and whoever looks after the database.
SPARE = 5
FEWEST = 4


def allowed() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
        return cursor.fetchone()[0]


def share(allowed: int, workers: int) -> int:
    """The largest pool that each worker may have. Its heavy processes hold one connection each."""
    return max(FEWEST, (allowed - SPARE) // workers - HEAVY_PROCESSES)


def needed(pool: int, workers: int) -> int:
    return workers * (pool + HEAVY_PROCESSES) + SPARE
