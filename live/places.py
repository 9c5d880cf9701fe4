"""Places for requests to run in: few at once, and shared out between people in turn."""

import asyncio
import threading
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

from django.db import connection

from live.database import Lane

# Started only when needed. Those beyond the places are for requests that have given theirs up.
MOST_THREADS = 1000

Result = TypeVar("Result")

_held: ContextVar[tuple["Places", Hashable] | None] = ContextVar("held", default=None)


class Places:
    """A place stands for a running thread and its database connection."""

    def __init__(self, name: str, count: int) -> None:
        self._count = count
        self._share = max(1, count // 2)
        self._threads = Lane(name, MOST_THREADS)
        self._lock = threading.Lock()
        self._taken: Counter[Hashable] = Counter()
        self._waiting: dict[Hashable, deque[Future[None]]] = {}

    async def run(self, person: Hashable, work: Callable[[], Result]) -> Result:
        """If cancelled, it leaves the queue. Once begun, it keeps its place until `work` ends."""
        turn = self._ask(person)
        try:
            await asyncio.wrap_future(turn)
        except asyncio.CancelledError:
            if not turn.cancel():
                self._leave(person)
            raise
        done = self._threads.run(copy_context().run, self._occupy, person, work)
        try:
            return await asyncio.shield(done)
        finally:
            # The caller may close what the work is reading, such as a request's body.
            if not done.done():
                await asyncio.wait([done])

    def _occupy(self, person: Hashable, work: Callable[[], Result]) -> Result:
        _held.set((self, person))
        try:
            return work()
        finally:
            self._vacate(person)

    def _vacate(self, person: Hashable) -> None:
        try:
            connection.close()
        finally:
            self._leave(person)

    def _ask(self, person: Hashable) -> Future[None]:
        turn: Future[None] = Future()
        with self._lock:
            self._waiting.setdefault(person, deque()).append(turn)
            self._share_out()
        return turn

    def _leave(self, person: Hashable) -> None:
        with self._lock:
            self._taken -= Counter([person])
            self._share_out()

    def _share_out(self) -> None:
        while self._taken.total() < self._count:
            for person in self._waiting:
                if self._taken[person] < self._share:
                    break
            else:
                return
            turns = self._waiting.pop(person)
            turn = turns.popleft()
            if turns:
                self._waiting[person] = turns  # Behind everyone else.
            if turn.set_running_or_notify_cancel():
                self._taken[person] += 1
                turn.set_result(None)


@contextmanager
def given_up() -> Iterator[None]:
    """Frees the request's place and connection while it waits, as for another process.

    It queues again afterwards. Outside a served request, or in a transaction, it does nothing.
    """
    held = _held.get()
    if held is None or connection.in_atomic_block:
        yield
        return
    places, person = held
    _held.set(None)
    try:
        places._vacate(person)
        yield
    finally:
        places._ask(person).result()
        _held.set(held)
