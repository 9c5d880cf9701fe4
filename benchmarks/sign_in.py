"""300 students sign in and join within 30 seconds, while another hall's quiz goes on."""

import argparse
import asyncio
import random
import time

from benchmarks import stage
from benchmarks.figures import median, say, spread, target
from benchmarks.hall import Hall
from benchmarks.web import Visitor
from benchmarks.wire import Screen
from classroom.check_in import codes
from live import clock

STUDENTS = 300
ARRIVING_SECONDS = 28


async def run(options: argparse.Namespace) -> None:
    playing, arriving = stage.a_class("seated", options.phones), stage.a_class("late", STUDENTS)
    chance = random.Random(options.seed)
    with stage.serving(options.server) as site:
        hall = Hall(site.port, playing)
        await hall.open_for_hands()
        usual = await hall.click_until(asyncio.ensure_future(asyncio.sleep(10)))
        started = time.perf_counter()
        arrivals = asyncio.gather(
            *(
                _arrive(site.port, arriving, student, chance.uniform(0, ARRIVING_SECONDS))
                for student in arriving.students
            )
        )
        meanwhile = await hall.click_until(arrivals)
        taken = time.perf_counter() - started
    waits = [wait for wait in arrivals.result() if wait is not None]
    target(f"students who got in, in {taken:.0f} s", len(waits), at_least=STUDENTS)
    say("from the sign-in page to checked in", spread(waits))
    say(f"click to the last of {options.phones} phones, as usual", spread(usual))
    say("the same, meanwhile", spread(meanwhile))
    target("meanwhile / usual, medians", median(meanwhile) / median(usual), at_most=2)


async def _arrive(port: int, group: stage.Class, who: stage.Person, after: float) -> float | None:
    await asyncio.sleep(after)
    started, visitor, table_id = time.perf_counter(), Visitor(port), group.quiz.table_id or 0
    address = f"/sign-in/?next={group.quiz.get_absolute_url()}"
    try:
        await visitor.page(address)
        await visitor.page(address, {"username": who.user.username, "password": stage.PASSWORD})
        await (phone := Screen(port, table_id, visitor.cookie)).connect()
    except OSError:
        return None
    reply = await phone.act({"type": "check_in", "code": codes.code_at(table_id, clock.now())})
    return (time.perf_counter() - started) * 1000 if reply["ok"] else None
