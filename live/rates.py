"""Limits on how often something may happen, kept in this process's memory."""

import time
from collections.abc import Hashable
from weakref import WeakSet

MOST_KEYS = 50_000

_all: WeakSet["Rate"] = WeakSet()


class Rate:
    """A token bucket for each key."""

    def __init__(self, *, per_second: float, burst: int) -> None:
        self._interval = 1 / per_second
        self._allowance = burst * self._interval
        self._full_at: dict[Hashable, float] = {}
        _all.add(self)

    def allows(self, key: Hashable) -> bool:
        now = time.monotonic()
        full_at = max(self._full_at.get(key, now), now) + self._interval
        if full_at - now > self._allowance + 1e-6:
            return False
        if len(self._full_at) >= MOST_KEYS:
            self._full_at = {key: at for key, at in self._full_at.copy().items() if at > now}
        self._full_at[key] = full_at
        return True


def forget_all() -> None:
    for rate in _all:
        rate._full_at.clear()
