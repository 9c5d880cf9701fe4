"""200 tables in play, bots included, beside a hall's quiz."""

import argparse
import asyncio
from collections.abc import Awaitable
from itertools import cycle

from benchmarks import stage
from benchmarks.figures import median, p99, say, spread, target
from benchmarks.hall import Hall
from benchmarks.players import Player
from tables.models import Move, Status, Table

TABLES = 200
MIX = (
    ("take6", ("strong", "greedy", "random")),
    ("blackjack", ()),
    ("take6", ("strong", "greedy", "random")),
    ("roulette", ()),
    ("modulopoly", ("", "")),
)
THINKING_SECONDS = (2, 8)
MEASURED_SECONDS = 60


async def run(options: argparse.Namespace) -> None:
    group, people = stage.a_class("student", options.phones), stage.gamblers(TABLES + len(MIX))
    with stage.serving(options.server) as site:
        hall = Hall(site.port, group)
        await hall.open_for_hands()
        usual = await hall.click_until(asyncio.ensure_future(asyncio.sleep(10)))

        few, playing = await _seat(site.port, people[TABLES:], (0.5, 1.5))
        idle = await _waits(few, asyncio.sleep(30))
        players, more = await _seat(site.port, people[:TABLES], THINKING_SECONDS)
        await asyncio.sleep(10)

        moves, used = Move.objects.count(), stage.processor_seconds(site.process.pid)
        busy = await _waits(players, asyncio.sleep(MEASURED_SECONDS))
        moves, used = Move.objects.count() - moves, stage.processor_seconds(site.process.pid) - used
        meanwhile = await hall.click_until(asyncio.ensure_future(asyncio.sleep(30)))
        for task in (*playing, *more):
            task.cancel()
    in_play = Table.objects.filter(status=Status.PLAYING).exclude(game="quiz").count()
    say("tables in play, moves a second", f"{in_play}, {moves / MEASURED_SECONDS:.0f}")
    say("server's CPU for a move, bots' thinking apart", f"{used / moves * 1000:.1f} ms")
    say(f"a move is answered, at {len(MIX)} tables", spread(idle))
    say(f"a move is answered, at {TABLES} more", spread(busy))
    target("busy p99 / idle median", p99(busy) / median(idle), at_most=5)
    say(f"click to the last of {options.phones} phones, as usual", spread(usual))
    say("the same, beside the tables", spread(meanwhile))
    target("beside the tables / usual, medians", median(meanwhile) / median(usual), at_most=2)


async def _seat(
    port: int, people: list[stage.Person], thinking: tuple[float, float]
) -> tuple[list[Player], list[asyncio.Task[None]]]:
    players, tasks = [], []
    for person, (game, bots) in zip(people, cycle(MIX)):
        players.append(Player(port, person, person.user.pk, thinking))
        tasks.append(asyncio.create_task(players[-1].keep_playing(game, "tables/", bots)))
        await asyncio.sleep(0.1)
    await asyncio.sleep(3)
    return players, tasks


async def _waits(players: list[Player], during: Awaitable[None]) -> list[float]:
    for player in players:
        player.waits.clear()
    await during
    return [wait for player in players for wait in player.waits]
