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
# In single file, the next request starts when the last has ended or has had this long.
HEAD_START_SECONDS = 0.25

Result = TypeVar("Result")


class Turn(Future[None]):
    """Done once the person has been given a place."""

    def __init__(self, places: "Places", person: Hashable) -> None:
        super().__init__()
        self.places, self.person = places, person


_held: ContextVar[Turn | None] = ContextVar("held", default=None)


class Places:
    """A place stands for a running thread and its database connection."""

    def __init__(
        self, name: str, count: int, single_file: Callable[[], bool] = lambda: False
    ) -> None:
        self._count = count
        self._share = max(1, count // 2)
        self._single_file = single_file
        self._threads = Lane(name, MOST_THREADS)
        self._lock = threading.Lock()
        self._taken: Counter[Hashable] = Counter()
        self._waiting: dict[Hashable, deque[Turn]] = {}
        self._leader: Turn | None = None

    async def run(self, person: Hashable, work: Callable[[], Result]) -> Result:
        """If cancelled, it leaves the queue. Once begun, it keeps its place until `work` ends."""
        turn = self.ask(person)
        try:
            await asyncio.wrap_future(turn)
        except asyncio.CancelledError:
            if not turn.cancel():
                self.leave(turn)
            raise
        asyncio.get_running_loop().call_later(HEAD_START_SECONDS, self.end_head_start, turn)
        done = self._threads.run(copy_context().run, _occupy, turn, work)
        try:
            return await asyncio.shield(done)
        finally:
            # The caller may close what the work is reading, such as a request's body.
            if not done.done():
                await asyncio.wait([done])

    def ask(self, person: Hashable) -> Turn:
        turn = Turn(self, person)
        with self._lock:
            self._waiting.setdefault(person, deque()).append(turn)
            self._share_out()
        return turn

    def leave(self, turn: Turn) -> None:
        with self._lock:
            self._taken -= Counter([turn.person])
        self.end_head_start(turn)

    def end_head_start(self, turn: Turn) -> None:
        with self._lock:
            if self._leader is turn:
                self._leader = None
            self._share_out()

    def _share_out(self) -> None:
        while self._taken.total() < self._count and not (self._leader and self._single_file()):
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
                self._leader = turn
                turn.set_result(None)


def _occupy(turn: Turn, work: Callable[[], Result]) -> Result:
    _held.set(turn)
    try:
        return work()
    finally:
        _vacate()


def _vacate() -> None:
    turn = _held.get()
    _held.set(None)
    try:
        connection.close()
    finally:
        if turn:
            turn.places.leave(turn)


@contextmanager
def given_up() -> Iterator[None]:
    """Frees the request's place and connection while it waits, as for another process.

    It queues again afterwards. Outside a served request, or in a transaction, it does nothing.
    """
    before = _held.get()
    if before is None or connection.in_atomic_block:
        yield
        return
    try:
        _vacate()
        yield
    finally:
        turn = before.places.ask(before.person)
        turn.result()
        turn.places.end_head_start(turn)
        _held.set(turn)
