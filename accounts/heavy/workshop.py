"""A serving process's heavy work: its processes, its queue, and the results that it keeps."""

import hashlib
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from typing import Any

from cachetools import TTLCache

from accounts.heavy import parcels
from accounts.heavy.process import Process
from accounts.heavy.turns import Order, Person, Turns
from live import hub, places
from refusals import TooMany, gettext_noop

# At least two, so that one person's long work leaves room for everybody else's.
PROCESSES = max(2, min(4, (os.cpu_count() or 2) // 2))
MOST_WAITING = 1000  # Each holds a thread.
KEPT_BYTES = 64 * 2**20
KEPT_SECONDS = 600
IDLE_SECONDS = 300
TIDY_SECONDS = 60
PROGRESS_SECONDS = 0.5
FORGET = "heavy.forget"


class Workshop:
    def __init__(self, own_hub: hub.Hub) -> None:
        self.hub = own_hub
        self._lock = threading.Lock()
        self._turns = Turns()
        self._free = [Process() for _ in range(PROCESSES)]
        self._waiting = 0
        # Both by the digest of the whole call, so that nobody can name a result but by its inputs.
        self._under_way: dict[bytes, Order] = {}
        self._kept = TTLCache[bytes, bytes](KEPT_BYTES, KEPT_SECONDS, getsizeof=len)
        own_hub.subscribe(FORGET, self._forget)
        self._tidy()

    @property
    def is_open(self) -> bool:
        return not self.hub.loop.is_closed()

    def ask(self, person: Person, call: Callable[[], Any], *, shared: bool) -> Any:
        parcel = parcels.pack(call)
        key = hashlib.sha256(parcel).digest() if shared else b""
        with self._lock:
            packed = self._kept.get(key)
            order = None if packed else self._order(person, parcel, key)
        if order:
            with places.given_up():
                packed = self._wait(person, order)
        assert packed
        return parcels.unpack(packed)

    def _order(self, person: Person, parcel: bytes, key: bytes) -> Order:
        if self._waiting >= MOST_WAITING:
            raise TooMany("too_many", gettext_noop("The server is busy. Try again in a minute."))
        order = self._under_way.get(key) or Order(parcel, key)
        self._turns.add(person, order)
        if key:
            self._under_way[key] = order
        self._waiting += 1
        self._hand_out()
        return order

    def _wait(self, person: Person, order: Order) -> bytes:
        ahead = None
        while not wait([order.outcome], PROGRESS_SECONDS).done:
            with self._lock:
                ahead = self._turns.ahead_of(order)
            self._report(person, ahead)
        if ahead is not None:
            self._report(person, None)
        with self._lock:
            self._waiting -= 1
        return order.outcome.result()

    def _report(self, person: Person, ahead: int | None) -> None:
        # Not `hub.publish`, which would take a database connection to look for a transaction.
        if person is not None:
            news = (hub.user_topic(person), {"about": "progress", "ahead": ahead}, None)
            self.hub.loop.call_soon_threadsafe(self.hub.announce, *news)

    def _hand_out(self) -> None:
        while self._free and (turn := self._turns.begin_next()):
            # The one used last, so that a second process starts only when two are needed.
            work = (self._free.pop(), *turn)
            threading.Thread(target=self._carry_out, args=work, name="heavy", daemon=True).start()

    def _carry_out(self, process: Process, person: Person, order: Order) -> None:
        packed = b""
        try:
            packed = process.carry_out(order.parcel)
        except Exception as error:
            failure = error
        with self._lock:
            if self._under_way.get(order.key) is order:
                del self._under_way[order.key]
                if 0 < len(packed) <= KEPT_BYTES:
                    self._kept[order.key] = packed
            self._turns.finish(person)
            self._free.append(process)
            self._hand_out()
        if packed:
            order.outcome.set_result(packed)
        else:
            order.outcome.set_exception(failure)

    def _forget(self, _message: hub.Message, _attachment: Any) -> None:
        with self._lock:
            self._kept.clear()
            self._under_way.clear()

    def _tidy(self) -> None:
        with self._lock:
            self._kept.expire()
            for process in self._free:
                if time.monotonic() - process.last_used > IDLE_SECONDS:
                    process.stop()
        self.hub.loop.call_later(TIDY_SECONDS, self._tidy)
