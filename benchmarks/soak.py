"""Memory over ten minutes of clicks, tables in play, and phones that come and go."""

import argparse
import asyncio
import random
import time
from itertools import cycle

from benchmarks import stage
from benchmarks.busy_tables import MIX
from benchmarks.figures import say, target
from benchmarks.hall import Hall
from benchmarks.players import Player

SAMPLES = 10
RECONNECTING = 10  # phones, after each click


async def run(options: argparse.Namespace) -> None:
    group, people = stage.a_class("student", options.phones), stage.gamblers(20)
    chance = random.Random(options.seed)
    with stage.serving(options.server) as site:
        idle = stage.memory(site.process.pid)
        hall = Hall(site.port, group)
        await hall.open_for_hands()
        tasks = [
            asyncio.create_task(
                Player(site.port, who, 0, (1, 3)).keep_playing(game, "tables/", bots)
            )
            for who, (game, bots) in zip(people, cycle(MIX))
        ]
        memory, clicks = [], 0
        for _ in range(SAMPLES):
            until = time.monotonic() + options.minutes * 60 / SAMPLES
            while time.monotonic() < until:
                await hall.click()
                clicks += 1
                for phone in chance.sample(hall.phones, RECONNECTING):
                    phone.wire.cut()
                    await phone.connect()
                await asyncio.sleep(0.5)
            memory.append(stage.memory(site.process.pid))
        for task in tasks:
            task.cancel()
    say("minutes, clicks, reconnections", f"{options.minutes:g}, {clicks}, {clicks * RECONNECTING}")
    say(f"MB, from {idle:.0f} idle", " ".join(f"{each:.0f}" for each in memory))
    target("kB a connection at the end", (memory[-1] - idle) * 1000 / options.phones, at_most=100)
    target("the end / half-way", memory[-1] / memory[SAMPLES // 2 - 1], at_most=1.02)
