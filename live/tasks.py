"""Starting work on the event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Coroutine, Generator
from typing import Any

log = logging.getLogger(__name__)

# The loop itself holds tasks weakly.
_running: set[asyncio.Future[Any]] = set()


def spawn(work: Awaitable[Any]) -> asyncio.Future[Any]:
    task = asyncio.ensure_future(work)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Future[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and task.exception():
        log.error("A background task failed", exc_info=task.exception())


def start_eagerly(work: Coroutine[Any, Any, None]) -> Awaitable[None] | None:
    """Runs `work` now. If it has to wait, gives the rest of it.

    Python 3.12's eager tasks do this; a task for each of 1,000 sends would double a broadcast.
    """
    try:
        return _Rest(work, work.send(None))
    except StopIteration:
        return None


class _Rest:
    def __init__(self, work: Coroutine[Any, Any, None], awaited: Any) -> None:
        self._work = work
        self._awaited = awaited

    def __await__(self) -> Generator[Any, None, None]:
        yield self._awaited
        yield from self._work.__await__()
