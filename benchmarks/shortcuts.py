"""What each departure from the plain way gains: servers with and without it take turns."""

import argparse
import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from benchmarks import stage
from benchmarks.baselines import without
from benchmarks.figures import median, say
from benchmarks.hall import Hall, screen
from benchmarks.wire import Screen
from live import statements
from tables import services
from tables.models import Receipt
from testing.server import Site

CLICKS, BETS = 30, 180
CLASS_SIZE, RELOADING = 300, 20

Timing = Callable[[], Awaitable[float]]


async def run(options: argparse.Namespace) -> None:
    await _insert(options.phones)
    for measure in (_prepared, _direct, _right_of_way):
        with ExitStack() as running:
            await measure(partial(_serve, running, options.server), options)


def _serve(running: ExitStack, server: str, lacking: str) -> Site:
    code = str(settings.CODE_DIR)
    site = Site("--server", server, program=without.__file__, WITHOUT=lacking, PYTHONPATH=code)
    running.callback(site.start().stop)
    return site


async def _compare(what: str, timings: dict[str, Timing], rounds: int, rest: float) -> None:
    taken: dict[str, list[float]] = {lacking: [] for lacking in timings}
    for _ in range(rounds):
        for lacking in random.sample(list(timings), len(timings)):
            taken[lacking].append(await timings[lacking]())
            await asyncio.sleep(rest)
    usual = median(taken.pop("nothing"))
    say(what, f"{usual:.2f} ms")
    for lacking, times in taken.items():
        say(f"  without {lacking}", f"{median(times):.2f} ms, {median(times) / usual:.2f} times")


async def _insert(count: int) -> None:
    columns, rows = ("key", "refusal", "at"), [(f"{n:032}", "", n) for n in range(count)]

    async def timed(store: Callable[[], object]) -> float:
        with transaction.atomic():
            started = time.perf_counter()
            store()
            transaction.set_rollback(True)
            return (time.perf_counter() - started) * 1000

    def plain() -> None:
        Receipt.objects.bulk_create(Receipt(key=key, refusal=why, at=at) for key, why, at in rows)

    ours = partial(statements.insert, Receipt, columns, rows)
    timings: dict[str, Timing] = {"nothing": partial(timed, ours), "insert": partial(timed, plain)}
    await _compare(f"storing the receipts of {count} hands", timings, CLICKS, rest=0)


async def _prepared(serve: Callable[[str], Site], _options: argparse.Namespace) -> None:
    timings: dict[str, Timing] = {}
    variants = ("nothing", "prepared")
    for lacking, person in zip(variants, stage.gamblers(len(variants)), strict=True):
        port = serve(lacking).port
        table = stage.off_the_loop(services.open_table)(game="roulette", host=person.user)
        await (player := screen(port, table.pk, person)).connect()
        timings[lacking] = partial(_bet, player)
    await _compare("a bet is answered", timings, BETS, rest=0.005)


async def _bet(player: Screen) -> float:
    started = time.perf_counter()
    reply = await player.act({"type": "bet", "amount": 1, "on": "red"})
    if not reply["ok"]:
        raise RuntimeError(reply)
    return (time.perf_counter() - started) * 1000


async def _direct(serve: Callable[[str], Site], options: argparse.Namespace) -> None:
    timings: dict[str, Timing] = {}
    for lacking in ("nothing", "direct"):
        hall = Hall(serve(lacking).port, stage.a_class(f"{lacking}-", options.phones))
        await hall.open_for_hands()
        timings[lacking] = hall.click
    await _compare(f"click to the last of {options.phones} phones", timings, CLICKS, rest=0.2)


async def _right_of_way(serve: Callable[[str], Site], _options: argparse.Namespace) -> None:
    timings: dict[str, Timing] = {}
    for lacking in ("nothing", "right_of_way"):
        group = stage.a_class(f"busy-{lacking}-", CLASS_SIZE)
        hall = Hall(serve(lacking).port, group)
        await hall.open_for_hands()
        timings[lacking] = partial(_click_amid_pages, hall, group)
    what = f"the same for {CLASS_SIZE}, while {RELOADING} load their marks"
    await _compare(what, timings, CLICKS, rest=0)


async def _click_amid_pages(hall: Hall, group: stage.Class) -> float:
    path = reverse("marks:mine", args=[group.quiz.course_id])
    pages = asyncio.gather(*(_load(phone, path) for phone in hall.phones[:RELOADING]))
    await asyncio.sleep(0.1)
    taken = await hall.click()
    await pages
    return taken


async def _load(phone: Screen, path: str) -> None:
    """With no thread, which would delay the phones' own stamps."""
    reader, writer = await asyncio.open_connection("127.0.0.1", phone.port)
    headers = f"Host: 127.0.0.1\r\nCookie: {phone.cookie}\r\nConnection: close"
    writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    answer = await reader.read()
    writer.close()
    if not answer.startswith(b"HTTP/1.1 200"):
        raise ConnectionError(answer[:100])
