"""A quiz of 300 goes on amid 40 card downloads, a 10,000-row import, a box and 50 marks pages."""

import argparse
import asyncio
import json
import multiprocessing
import os
import re
import time
from collections import defaultdict
from collections.abc import Awaitable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import django

from accounts.courses.importing.roster import ROSTER
from accounts.courses.models import Course
from benchmarks import stage
from benchmarks.figures import median, say, spread, target
from benchmarks.hall import Hall
from benchmarks.web import Visitor
from benchmarks.wire import Wire
from classroom.terms.queries import terms_of
from documents.tabular import Choice
from modulopoly import services as editions

PHONES = 300
DOWNLOADS = 40
MARKS_PAGES = 50
ROWS = 10_000
ROUNDS = 3
IDLE_SECONDS = 6
CLICK_SECONDS = 0.2

Timings = dict[str, list[float]]


@dataclass
class Errands:
    """What everybody else is doing. Their browsers have a process of their own."""

    port: int
    teacher: str
    students: list[str]
    course: int
    past_quiz: int
    edition: int
    empty_course: int
    round: int


async def run(options: argparse.Namespace) -> None:
    playing, others = stage.a_class("hall", PHONES), stage.a_class("other", PHONES)
    idle: Timings = defaultdict(list)
    busy: Timings = defaultdict(list)
    chores: Timings = defaultdict(list)
    _finish_quiz(others)
    browsers = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), django.setup)
    with browsers, stage.serving(options.server) as site:
        await asyncio.wrap_future(browsers.submit(_be_ready))
        hall = Hall(site.port, playing)
        await hall.open_for_hands()
        projector = Visitor(site.port, playing.teacher.session)
        code = f"courses/{playing.quiz.course_id}/quizzes/{playing.quiz.pk}/code/"
        for number in range(ROUNDS):
            errands = _errands(site.port, others, number)
            await _play(hall, projector, code, asyncio.sleep(IDLE_SECONDS), idle)
            rush = asyncio.wrap_future(browsers.submit(_run_errands, errands))
            await _play(hall, projector, code, rush, busy)
            for name, seconds in rush.result().items():
                chores[name] += seconds
    for name, seconds in chores.items():
        say(name, f"median {median(seconds):.1f} s, longest {max(seconds):.1f} s")
    for name, most in (("click to last", 1.5), ("first to last", 1.5), ("check-in code", 5)):
        say(f"{name}, idle", spread(idle[name]))
        say(f"{name}, in the rush", f"{spread(busy[name])}, of {len(busy[name])}")
        target(
            "  in the rush / idle, medians", median(busy[name]) / median(idle[name]), at_most=most
        )
    target("moves refused", sum(busy["refused"]), at_most=0)
    for what, milliseconds in _saving(others).items():
        say(f"write lock held to save {ROWS} rows, {what}", f"{milliseconds:.0f} ms")


async def _play(
    hall: Hall, projector: Visitor, code: str, until: Awaitable[Any], timings: Timings
) -> None:
    done = asyncio.ensure_future(until)
    replies = []
    while not done.done():
        action = hall.console.offered("resume") or hall.console.offered("pause")
        last = await hall.time(lambda action=action: replies.append(hall.console.act(action)))  # type: ignore[misc]
        timings["click to last"].append(last)
        timings["first to last"].append(last - hall.countdown.to_the_first)
        timings["refused"].append(not (await replies.pop())["ok"])
        await asyncio.sleep(CLICK_SECONDS)
        started = time.perf_counter()
        await projector.api(code)
        timings["check-in code"].append((time.perf_counter() - started) * 1000)


@stage.off_the_loop
def _finish_quiz(group: stage.Class) -> None:
    stage.play_and_close(group.quiz, group.teacher.user)
    group.quiz.course.topics.update(is_open=True)


@stage.off_the_loop
def _errands(port: int, group: stage.Class, number: int) -> Errands:
    """Each round's terms and course are new, so that nothing is at hand from the one before."""
    course, teacher = group.quiz.course, group.teacher.user
    terms_of(course).update(description=f"What the term means in round {number}. " * 4)
    edition = editions.from_terms(
        course=course,
        teacher=teacher,
        name=f"Round {number}",
        source="en",
        term_ids=terms_of(course).values_list("pk", flat=True),
    )
    empty = Course.objects.create(name=f"Round {number}")
    empty.teachers.add(teacher)
    students = [each.session for each in group.students]
    return Errands(
        port,
        group.teacher.session,
        students,
        course.pk,
        group.quiz.pk,
        edition.pk,
        empty.pk,
        number,
    )


def _roster(domain: str) -> str:
    rows = (f"{10**7 + n},Student {n},s{n}@{domain}" for n in range(ROWS))
    return "\n".join(["DNI,Name,E-mail", *rows])


@stage.off_the_loop
def _saving(group: stage.Class) -> dict[str, float]:
    where: Any = {"course": Course.objects.create(name="Saved"), "teacher": group.teacher.user}
    taken = {}
    for what, domain in (("all new", "example.org"), ("all changed", "example.net")):
        content = _roster(domain).encode()
        compared = ROSTER.compare(**where, content=content, name="list.csv", choice=Choice())
        started = time.perf_counter()
        ROSTER.save(**where, read=compared.read, compared=compared, remove_missing=False)
        taken[what] = (time.perf_counter() - started) * 1000
    return taken


def _be_ready() -> None:
    """Real browsers take nothing from the server's cores, or from the phones'."""
    os.nice(19)


def _run_errands(errands: Errands) -> Timings:
    return asyncio.run(_all_at_once(errands))


async def _all_at_once(errands: Errands) -> Timings:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(100))
    taken: Timings = defaultdict(list)

    async def timed(name: str, errand: Awaitable[Any]) -> None:
        started = time.perf_counter()
        await errand
        taken[name].append(time.perf_counter() - started)

    at, teacher = f"/courses/{errands.course}", Visitor(errands.port, errands.teacher)
    students = [Visitor(errands.port, each) for each in errands.students]
    await asyncio.gather(
        *(timed("cards", each.page(f"{at}/terms/cards/")) for each in students[:DOWNLOADS]),
        timed("the import", _import_roster(Visitor(errands.port, errands.teacher), errands)),
        timed("the box", teacher.page(f"{at}/modulopoly/{errands.edition}/box/")),
        timed("marks pages", _correct_a_mark(teacher, students[-MARKS_PAGES:], errands)),
    )
    return taken


async def _import_roster(teacher: Visitor, errands: Errands) -> None:
    at = f"/courses/{errands.empty_course}/roster/import/"
    preview = await teacher.page(at, {"text": _roster("example.org")})
    [seen] = re.findall(r'name="seen" value="(\w+)"', preview)
    await teacher.page(teacher.address, {"seen": seen})


async def _correct_a_mark(teacher: Visitor, students: list[Visitor], errands: Errands) -> None:
    """Each has "My marks" open, and fetches it again when nudged, as its script does."""
    mine, reloads = f"/courses/{errands.course}/my-marks/", []

    async def watch(student: Visitor) -> Wire:
        def heard(text: bytes, _at: float) -> None:
            if json.loads(text)["type"] == "nudge":
                reloads.append(asyncio.ensure_future(student.page(mine)))

        names = re.findall(r'data-live="([^"]+)"', await student.page(mine))
        wire = Wire()
        wire.on_text = heard
        await wire.connect(errands.port, "/ws/site/", student.cookie)
        for name in " ".join(names).split():
            wire.send(json.dumps({"type": "follow", "name": name}))
        return wire

    wires = await asyncio.gather(*map(watch, students))
    for form in ("reopen/", f"students/{PHONES - 1}/", "close/"):
        sent = {"mark": str(errands.round + 1), "reason": "A correction"}
        await teacher.page(f"/courses/{errands.course}/marks/{errands.past_quiz}/{form}", sent)
    await asyncio.sleep(1)
    await asyncio.gather(*reloads)
    for wire in wires:
        wire.cut()
