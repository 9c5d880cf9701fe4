"""A whole hall answers a poll's question within one second, and the teacher closes it."""

import argparse
import asyncio
import random
import time
from typing import Any

from benchmarks import stage
from benchmarks.figures import median, say, spread, target
from benchmarks.hall import Hall, screen
from benchmarks.wire import Screen
from polls.models import Poll
from polls.results import results_of

ROUNDS = 5
WITHIN_SECONDS = 1
# The question of `stage.a_poll` that each asks, and whether it is anonymous.
WAYS = {"choice": (0, False), "anonymous choice": (0, True), "typed": (1, False)}


async def run(options: argparse.Namespace) -> None:
    group = stage.a_class("student", options.phones, terms=1)
    poll = stage.a_poll(group, copies=len(WAYS) * ROUNDS)
    chance = random.Random(options.seed)
    with stage.serving(options.server) as site:
        hall = Hall(site.port, group, poll.table_id)
        projector = screen(site.port, poll.table_id, group.teacher)
        projector.path += "?screen=projector"
        await hall.connect()
        await projector.connect()
        await hall.console.choose("tick_everyone")
        await hall.console.choose("ask")
        clicks = []
        for _ in range(20):
            await hall.settle()
            clicks.append(await hall.click())
        say(f"click to the last of {options.phones} phones, {options.server}", spread(clicks))
        for way, (kind, anonymous) in WAYS.items():
            taken = [await _round(hall, projector, kind, anonymous, chance) for _ in range(ROUNDS)]
            lost, last, shown = zip(*taken, strict=True)
            target(f"{way}: answers refused, or missing from the spread", sum(lost), at_most=0)
            say("  from the last answer sent to the last acknowledged", spread(last))
            target("  the same, in broadcast times", median(last) / median(clicks), at_most=10)
            say("  from the close to the spread on the projector", spread(shown))
            target("  the same, in broadcast times", median(shown) / median(clicks), at_most=2)
    target("answers missing from the database", _missing(poll, options.phones), at_most=0)


async def _round(
    hall: Hall, projector: Screen, kind: int, anonymous: bool, chance: random.Random
) -> tuple[int, float, float]:
    number = next(
        q["number"] for q in hall.console.table["view"]["unasked"] if q["number"] % 2 == kind
    )
    ask = {"type": "ask", "question": number, "anonymous": anonymous}
    await hall.time(lambda: hall.console.act(ask))
    await hall.settle()
    loop, offered = asyncio.get_running_loop(), hall.phones[0].offered("answer")
    replies: list[asyncio.Future[dict[str, Any]]] = []
    sent_at: list[float] = []

    def answer(phone: Screen) -> None:
        # Half of those who type know the word, and no two of the others agree.
        typed = chance.choice(("router", f"guess {len(replies)}"))
        said = {"text": typed} if kind else {"picks": [chance.randrange(4)]}
        replies.append(phone.act({**offered, **said}))
        sent_at.append(time.perf_counter())

    for phone in hall.phones:
        loop.call_later(chance.uniform(0, WITHIN_SECONDS), answer, phone)
    while len(replies) < len(hall.phones):
        await asyncio.sleep(0.01)
    taken = sum(reply["ok"] for reply in await asyncio.gather(*replies))
    last = (time.perf_counter() - sent_at[-1]) * 1000
    await hall.settle()
    close, closed_at = hall.console.offered("show_spread"), time.perf_counter()
    hall.console.act(close)
    shown_at = await projector.until(lambda table: table["view"]["spreads"])
    counted = projector.table["view"]["spreads"][0]["answered"]
    await hall.settle()
    return len(hall.phones) - min(taken, counted), last, (shown_at - closed_at) * 1000


def _missing(poll: Poll, phones: int) -> int:
    _warming_up, *asked = results_of(poll).questions
    return len(WAYS) * ROUNDS * phones - sum(question.answered for question in asked)
