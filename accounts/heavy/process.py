"""One process of low priority, which is killed when a piece of work passes its limits.

They are watched from outside, since only Linux can hold a process to an amount of memory.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import time
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool

import django
import psutil
from django.conf import settings
from django.db import connections

from accounts.heavy import parcels
from live.processes import end_with_parent
from refusals import Refused, gettext_noop

WATCH_SECONDS = 0.1
# The limit counts processor time, so that a busy machine refuses nothing. This ends what is stuck.
CLOCK_SECONDS_FOR_EACH = 10


class Process:
    _child: psutil.Process

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self.last_used = time.monotonic()

    def carry_out(self, parcel: bytes) -> bytes:
        try:
            return self._watch(self._handed(parcel))
        except (BrokenProcessPool, psutil.NoSuchProcess):
            self.stop()
            why = gettext_noop("The work was interrupted. Try again.")
            raise Refused("interrupted", why) from None
        finally:
            self.last_used = time.monotonic()

    def stop(self) -> None:
        if self._pool:
            with contextlib.suppress(psutil.NoSuchProcess):
                self._child.kill()
            self._pool.shutdown(wait=False)
            self._pool = None

    def _handed(self, parcel: bytes) -> Future[bytes]:
        try:
            return self._started().submit(_carry_out, parcel)
        except RuntimeError as error:  # The server is stopping, and pools take no more.
            raise BrokenProcessPool from error

    def _started(self) -> ProcessPoolExecutor:
        if self._pool and not self._child.is_running():
            self.stop()
        if not self._pool:
            pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            self._child = psutil.Process(pool.submit(os.getpid).result())
            self._pool = pool
            _lower_priority(self._child)
            pool.submit(_settle_in).result()
        return self._pool

    def _watch(self, outcome: Future[bytes]) -> bytes:
        seconds, megabytes = settings.HEAVY_SECONDS, settings.HEAVY_MEGABYTES
        spent_before = self._spent()
        stuck_at = time.monotonic() + CLOCK_SECONDS_FOR_EACH * seconds
        while not wait([outcome], WATCH_SECONDS).done:
            if self._child.memory_info().rss > megabytes * 2**20:
                self.stop()
                why = gettext_noop(
                    "That needs more than %(limit)s MB of memory. Try a smaller part."
                )
                raise Refused("too_much_memory", why, limit=megabytes)
            if self._spent() - spent_before > seconds or time.monotonic() > stuck_at:
                self.stop()
                why = gettext_noop("That takes more than %(limit)s seconds. Try a smaller part.")
                raise Refused("too_much_time", why, limit=seconds)
        return outcome.result()

    def _spent(self) -> float:
        times = self._child.cpu_times()
        return times.user + times.system


def _lower_priority(child: psutil.Process) -> None:
    if sys.platform == "win32":
        child.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        child.nice(min(19, child.nice() + settings.HEAVY_NICENESS))


def _carry_out(parcel: bytes) -> bytes:
    try:
        return parcels.carry_out(parcel)
    finally:
        connections.close_all()


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    django.setup()
