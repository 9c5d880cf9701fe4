"""A hall checks in, plays a turn with every hand raised, and reconnects all at once."""

import argparse
import asyncio
import random
import time

from benchmarks import stage
from benchmarks.baselines.driving import Baseline
from benchmarks.figures import median, say, spread, target
from benchmarks.hall import Hall
from benchmarks.wire import Screen
from classroom.check_in import codes
from live import clock
from quiz.rules.hands import WINDOW

RACES = 20
REACTION, HANDS_WITHIN = 0.6, 0.2
# The quickest student has the worst Wi-Fi, so that their hand is not the first to arrive.
WORST_DELAY, HEAD_START = 0.055, 0.03


async def run(options: argparse.Namespace) -> None:
    group = stage.a_class("student", options.phones)
    with stage.serving(options.server) as site:
        idle = stage.memory(site.process.pid)
        hall = Hall(site.port, group)
        await hall.connect()
        await _check_in(hall, group.quiz.table_id or 0)
        await hall.begin()
        await hall.write_card()
        await hall.settle()
        clicks = [await hall.click("read")]
        for _ in range(20):
            await asyncio.sleep(0.2)
            clicks.append(await hall.click())
        say(f"click to the last of {options.phones} phones, {options.server}", spread(clicks))
        broadcast = median(clicks)

        await _race_several_times(hall, broadcast, random.Random(options.seed))
        say("server's memory", f"{stage.memory(site.process.pid):.0f} MB; {idle:.0f} MB idle")
        await _reconnect(hall, broadcast, site.process.pid)
    await _connect_to_a_bare_server(options.server, options.phones)


async def _check_in(hall: Hall, table_id: int) -> None:
    started, code = time.perf_counter(), codes.code_at(table_id, clock.now())
    replies = await asyncio.gather(
        *(p.act({"type": "check_in", "code": code}) for p in hall.phones)
    )
    taken = (time.perf_counter() - started) * 1000
    say("checked in at once", f"{sum(reply['ok'] for reply in replies)} in {taken:.0f} ms")


async def _race_several_times(hall: Hall, broadcast: float, chance: random.Random) -> None:
    able = [phone for phone in hall.phones if phone.offered("raise_hand")]
    quickest = able[0]
    for phone in able:
        phone.delay = WORST_DELAY if phone is quickest else chance.uniform(0, WORST_DELAY)
    for _ in range(3):
        for phone in able:
            phone.send({"type": "ping"})
            await asyncio.sleep(0.001)
        await hall.settle()
    results = []
    for _ in range(RACES):
        await hall.click("pause")
        await hall.settle()
        await hall.click("resume")
        results.append(await _race(hall, able, chance))
        await hall.console.choose("undo")
        await hall.settle()
    lost, right, late = zip(*results, strict=True)
    say("hands raised within 200 ms, races", f"{len(able)}, {RACES}")
    target("hands lost", sum(lost), at_most=0)
    target("races won by the quickest, on the worst Wi-Fi", sum(right), at_least=RACES)
    say("from the window's close to the winner on the console", spread(late))
    target("the same, in broadcast times", median(late) / broadcast, at_most=2)
    await _race_amid_guesses(hall, able, chance, median(late))


async def _race_amid_guesses(
    hall: Hall, able: list[Screen], chance: random.Random, usual: float
) -> None:
    """As the hands go up, a quarter of the class also sends a silent guess."""
    results, loop = [], asyncio.get_running_loop()
    for _ in range(RACES // 2):
        await hall.write_card("skip")
        await hall.settle()
        await hall.click("read")
        for number, phone in enumerate(able[1::4]):
            guess = {**phone.offered("guess"), "text": f"guess {number}"}
            loop.call_later(
                REACTION + chance.uniform(-HANDS_WITHIN, HANDS_WITHIN), phone.act, guess
            )
        results.append(await _race(hall, able, chance))
        await hall.console.choose("undo")
    lost, right, late = zip(*results, strict=True)
    target("amid silent guesses: hands lost", sum(lost), at_most=0)
    target("  races won by the quickest", sum(right), at_least=len(results))
    say("  from the window's close to the winner on the console", spread(late))
    say("  the same, over the time without guesses", f"{median(late) / usual:.2f}")


async def _race(hall: Hall, able: list[Screen], chance: random.Random) -> tuple[int, bool, float]:
    hand, loop = able[0].offered("raise_hand"), asyncio.get_running_loop()
    replies: list[asyncio.Future[dict[str, object]]] = []
    started = able[0].frame_at + REACTION
    for phone in able:
        # Each reacts to their own phone.
        wait = phone.frame_at + REACTION - time.perf_counter()
        wait += 0 if phone is able[0] else chance.uniform(HEAD_START, HANDS_WITHIN)
        loop.call_later(wait, lambda phone: replies.append(phone.act(hand)), phone)
    shown = await hall.console.until(lambda table: table["view"]["scene"]["phase"] == "answering")
    winner = hall.console.table["view"]["scene"]["answering"]
    await hall.settle()
    answered = await asyncio.gather(*replies)
    lost = len(able) - sum(bool(reply["ok"]) for reply in answered)
    return lost, winner == able[0].table["seat"], (shown - started) * 1000 - WINDOW


async def _reconnect(hall: Hall, broadcast: float, process_id: int) -> None:
    for phone in hall.phones:
        phone.wire.cut()
    await hall.console.choose("pause")
    await asyncio.sleep(2)
    started, used = time.perf_counter(), stage.processor_seconds(process_id)
    await asyncio.gather(*(phone.connect() for phone in hall.phones))
    taken = (time.perf_counter() - started) * 1000
    used = (stage.processor_seconds(process_id) - used) * 1000
    current = sum(phone.table["view"]["scene"].get("paused", False) for phone in hall.phones)
    say("reconnected at once, and current", f"{current} in {taken:.0f} ms ({used:.0f} ms of CPU)")
    target("the same, in broadcast times", taken / broadcast, at_most=10)


async def _connect_to_a_bare_server(server: str, count: int) -> None:
    """The handshakes alone, with no sign-in to check and no view to send."""
    bare = Baseline(f"bare/{server}")
    try:
        await bare.start()
        used = stage.processor_seconds(bare.process.pid)
        await bare.seat(count)
        used = (stage.processor_seconds(bare.process.pid) - used) * 1000
    finally:
        bare.stop()
    say(f"as many handshakes, bare ASGI under {server}", f"{used:.0f} ms of CPU")
