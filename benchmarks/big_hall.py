"""A hall of five times the phones. Both halls are up at once, and take turns."""

import argparse
import asyncio
from contextlib import ExitStack

from benchmarks import stage
from benchmarks.figures import median, say, spread, target
from benchmarks.hall import Hall

TIMES = 5
ROUNDS = 30
# Long enough for every phone's acknowledgement to be read.
REST_SECONDS_A_PHONE = 0.0002


async def run(options: argparse.Namespace) -> None:
    small, large = options.phones, options.phones * TIMES
    halls, idle, process_ids = {}, {}, {}
    with ExitStack() as running:
        for count in (small, large):
            group = stage.a_class(f"of{count}-", count)
            site = running.enter_context(stage.serving(options.server))
            halls[count], process_ids[count] = Hall(site.port, group), site.process.pid
            idle[count] = stage.memory(site.process.pid)
            await halls[count].open_for_hands()
        clicks: dict[int, list[float]] = {count: [] for count in halls}
        for _ in range(ROUNDS):
            for count, hall in halls.items():
                clicks[count].append(await hall.click())
                await asyncio.sleep(count * REST_SECONDS_A_PHONE)
        grown = stage.memory(process_ids[large]) - idle[large]
    for count, taken in clicks.items():
        say(f"click to the last of {count} phones, {options.server}", spread(taken))
    target(f"{large} phones / {small}", median(clicks[large]) / median(clicks[small]), at_most=6)
    target(f"kB a connection, of {large}", grown * 1000 / large, at_most=100)
