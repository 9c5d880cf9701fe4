"""300 students hand in during the last minute, while another course has a quiz of 300."""

import argparse
import asyncio
import multiprocessing
import random
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta

import django
from django.db import transaction
from django.utils import timezone

from benchmarks import stage
from benchmarks.figures import median, say, spread, target
from benchmarks.hall import Hall
from benchmarks.web import Visitor
from classroom.bank import services as bank
from classroom.bank.content import Content, Kind, Reply
from study.homework.models import Homework
from study.homework.services import planning, working

STUDENTS = 300
QUESTIONS = 10
IDLE_SECONDS = 10
LAST_MINUTE = 60
# Nobody begins their last answer later than this before it closes.
LAST_SECONDS = 2


async def run(options: argparse.Namespace) -> None:
    playing, working_class = stage.a_class("hall", STUDENTS), stage.a_class("other", STUDENTS)
    homework, attempts = _nearly_done(working_class)
    browsers = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), django.setup)
    with browsers, stage.serving(options.server) as site:
        await asyncio.wrap_future(browsers.submit(_rush, site.port, [], options.seed))
        hall = Hall(site.port, playing)
        await hall.open_for_hands()
        idle = await hall.click_until(asyncio.ensure_future(asyncio.sleep(IDLE_SECONDS)))
        due = timezone.now() + timedelta(seconds=LAST_MINUTE)
        teacher = working_class.teacher.user
        stage.off_the_loop(planning.reschedule)(homework=homework, teacher=teacher, due=due)
        rush = asyncio.wrap_future(browsers.submit(_rush, site.port, attempts, options.seed))
        busy = await hall.click_until(rush)
        idle += await hall.click_until(asyncio.ensure_future(asyncio.sleep(IDLE_SECONDS)))
    say("a last answer and its handing in", spread(rush.result()))
    full_marks = homework.activity.marks.filter(value=10).count()
    target("students who lack their full mark", STUDENTS - full_marks, at_most=0)
    say("click to the last phone, idle", spread(idle))
    say("  in the last minute", spread(busy))
    target("  in the last minute / idle, medians", median(busy) / median(idle), at_most=1.5)


@stage.off_the_loop
@transaction.atomic
def _nearly_done(group: stage.Class) -> tuple[Homework, list[tuple[str, str, int]]]:
    """With each student's session, the address of their attempt, and the question that is left."""
    course, teacher = group.quiz.course, group.teacher.user
    asked = [Content(Kind.TEXT, f"Question {n}", accepted=("router",)) for n in range(QUESTIONS)]
    *ids, last = (
        q.pk for q in bank.add(course=course, teacher=teacher, drafts=[*map(bank.Draft, asked)])
    )
    plan = planning.Plan(questions=[*ids, last], due=timezone.now() + timedelta(days=1))
    homework = planning.set_homework(course=course, teacher=teacher, plan=plan)
    homework.refresh_from_db()
    attempts = []
    for student, place in zip(group.students, course.places.order_by("pk"), strict=True):
        attempt = working.start(homework=homework, place=place)
        for number in ids:
            working.answer(attempt=attempt, number=number, reply=Reply("router"))
        at = f"courses/{course.pk}/homework/{homework.pk}/attempts/{attempt.pk}/"
        attempts.append((student.session, at, last))
    return homework, attempts


def _rush(port: int, attempts: list[tuple[str, str, int]], seed: int) -> list[float]:
    chance = random.Random(seed)

    async def finish(session: str, at: str, last: int) -> float:
        await asyncio.sleep(chance.uniform(0, LAST_MINUTE - LAST_SECONDS))
        student, started = Visitor(port, session), time.perf_counter()
        await student.api(f"{at}answers/{last}/", {"text": "router"}, method="PUT")
        await student.api(f"{at}hand-in/", {})
        return (time.perf_counter() - started) * 1000

    async def everyone() -> list[float]:
        return await asyncio.gather(*(finish(*each) for each in attempts))

    return asyncio.run(everyone())
