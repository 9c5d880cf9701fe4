"""The processes that bots think in, so that they share neither the event loop nor its GIL."""

import asyncio
import logging
import multiprocessing
import os
import secrets
import signal
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from typing import Any

from live.places import Places
from live.processes import end_with_parent
from tables.rules import Action

log = logging.getLogger(__name__)

PROCESSES = max(1, min(4, (os.cpu_count() or 2) - 1))
PATIENCE_SECONDS = 10

_places = Places("bots", PROCESSES)


async def choose(
    bot: Callable[..., Action], view: Any, legal: Sequence[Action], person: Hashable = None
) -> Action:
    """The bot's choice, or the first legal action if the bot fails or takes too long.

    People take turns, so that the bots of one `person` cannot hold up those of another.
    """
    if len(legal) == 1:
        return legal[0]
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await _places.run(person, partial(_think, _pool(), bot, view, legal))
    except BrokenProcessPool:
        _pool.cache_clear()
    except TimeoutError:
        log.warning("A bot took too long")
    except Exception:
        log.exception("A bot failed")
    return legal[0]


def _think(
    pool: ProcessPoolExecutor, bot: Callable[..., Action], view: Any, legal: Sequence[Action]
) -> Action:
    return pool.submit(bot, view, legal, secrets.token_hex(16)).result(PATIENCE_SECONDS)


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    end_with_parent()
