"""A savepoint that is only made if something is written.

Most of a crowd's moves write nothing of their own, and `atomic` would add two trips to the
database to each.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import transaction

# Blocks may be nested. One that took an outer block's savepoint for a write would make its own
# first, and release both at its end.
_making_one = ContextVar("making_a_savepoint", default=False)


@contextmanager
def undone_by(*errors: type[Exception]) -> Iterator[None]:
    """Inside a transaction: one of these errors takes back the block's writes and commit hooks."""
    connection = transaction.get_connection()
    hooks, has_written, savepoint = len(connection.run_on_commit), False, None

    def watch(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        nonlocal has_written, savepoint
        if not has_written and not sql.startswith("SELECT") and not _making_one.get():
            has_written, token = True, _making_one.set(True)
            try:
                savepoint = connection.savepoint()
            finally:
                _making_one.reset(token)
        return execute(sql, *rest)

    try:
        with connection.execute_wrapper(watch):
            yield
    except errors:
        if savepoint:
            # An inner `atomic` with no savepoint of its own has left the rolling back to us.
            connection.set_rollback(False)
            connection.savepoint_rollback(savepoint)
            connection.savepoint_commit(savepoint)
        del connection.run_on_commit[hooks:]
        raise
    if savepoint:
        connection.savepoint_commit(savepoint)
