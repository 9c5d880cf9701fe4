"""Has pages stand aside while a hall's move is saved and sent.

A process's threads take turns at one interpreter, and each write to a socket gives up the turn. So
one busy page would make every phone of a hall wait for the phone before it.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

# All that one page can lose by it.
PATIENCE_SECONDS = 1.0
# A hall that has moved this lately may move again at any moment.
CLASS_SECONDS = 300

_clear = threading.Event()
_clear.set()
_takers = 0
_last_taken = -math.inf


def class_is_on() -> bool:
    return time.monotonic() - _last_taken < CLASS_SECONDS


@contextmanager
def taken() -> Iterator[None]:
    """On the event loop only."""
    global _takers, _last_taken
    _last_taken = time.monotonic()
    _takers += 1
    _clear.clear()
    try:
        yield
    finally:
        _takers -= 1
        if not _takers:
            _clear.set()


def pause() -> None:
    """For a long stretch of a page that makes no query."""
    if not connection.in_atomic_block:
        _clear.wait(PATIENCE_SECONDS / 20)


@contextmanager
def given() -> Iterator[None]:
    """Has this thread wait before each read, unless it may hold a lock that the hall needs."""
    patience = PATIENCE_SECONDS

    def wait_first(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        nonlocal patience
        only_reads = sql.startswith("SELECT") and not connection.in_atomic_block
        if only_reads and patience > 0 and not _clear.is_set():
            began = time.monotonic()
            _clear.wait(patience)
            patience -= time.monotonic() - began
        return execute(sql, *rest)

    with connection.execute_wrapper(wait_first):
        yield
