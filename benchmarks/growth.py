"""Ten times the phones, tables, ledger rows, terms, quizzes or games."""

import argparse
import asyncio
import secrets
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import cycle

from django.db import transaction
from django.test import Client

from accounts.courses.services import places, slips
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from accounts.models import Role, User
from benchmarks import stage
from benchmarks.figures import median, say, target
from benchmarks.hall import Hall
from classroom.terms import services as terms
from classroom.terms.queries import terms_of
from live import rates
from modulopoly import services as editions
from quiz import services as quizzes
from tables import audit, engine, services
from tables.models import Table
from testing.semester import add_activities

IN_LINE = 12
THE_SAME = 1.5


async def run(options: argparse.Namespace) -> None:
    small, large = [await _hall(options, options.phones // part) for part in (10, 1)]
    _compare("phones: click to the last", small[0], large[0], IN_LINE)
    _compare("phones: server's memory over idle", small[1], large[1], IN_LINE, "MB")

    player, *others = (person.user for person in stage.gamblers(51))
    rows = [_with_ledger_rows(player, count) for count in (2000, 18_000)]
    _compare_all("2,000 to 20,000 transfers", *rows)
    tables = [_with_tables(player, hosts) for hosts in (others[:5], others[5:])]
    _compare_all("200 to 2,000 open tables", *tables)
    _compare_all("500 to 5,000 terms", *map(_with_terms, (500, 5000)))
    _compare_all("500 to 5,000 moves at a table", *_with_history())
    _compare_all("2 to 20 closed quizzes", *_with_closed_quizzes())
    _compare_all("20 to 200 closed quizzes", *_with_a_long_course())
    _compare_all("20 to 200 activities of 300 students", *_with_a_gradebook())
    _compare_all("10 to 100 finished games", *_with_finished_games())


Figures = dict[str, tuple[float, float, str]]  # the figure, how much it may grow, its unit


def _compare(what: str, small: float, large: float, most: float, unit: str = "ms") -> None:
    target(f"{what}: {small:.1f} to {large:.1f} {unit}", large / small, at_most=most)


def _compare_all(what: str, small: Figures, large: Figures) -> None:
    say(what, "")
    for name, (figure, most, unit) in small.items():
        _compare(f"  {name}", figure, large[name][0], most, unit)


def _timed(work: Callable[[], object], most: float, times: int = 15) -> tuple[float, float, str]:
    taken = []
    for _ in range(times):
        started = time.process_time()
        work()
        taken.append((time.process_time() - started) * 1000)
    return median(taken), most, "ms"


def _weighed(work: Callable[[], object]) -> tuple[float, float, str]:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6, IN_LINE, "MB"


def _client(user: User) -> Client:
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(user)
    return client


def _page(user: User, path: str) -> Callable[[], None]:
    client = _client(user)

    def get() -> None:
        if (status := client.get(path).status_code) != 200:
            raise RuntimeError(f"{path}: {status}")

    return get


async def _hall(options: argparse.Namespace, phones: int) -> tuple[float, float]:
    group = stage.a_class(f"of{phones}-", phones)
    with stage.serving(options.server) as site:
        idle = stage.memory(site.process.pid)
        hall = Hall(site.port, group)
        await hall.open_for_hands()
        clicks = await hall.click_until(asyncio.ensure_future(asyncio.sleep(10)))
        return median(clicks), stage.memory(site.process.pid) - idle


def _with_ledger_rows(player: User, count: int) -> Figures:
    def earn() -> None:
        ledger.earn(user=player, amount=1, reason=Reason.AWARD, key=secrets.token_hex(8))

    with transaction.atomic():
        for _ in range(count):
            earn()
    return {
        "a transfer": _timed(earn, THE_SAME),
        "the statement": _timed(_page(player, "/credits/"), THE_SAME),
        "audit": _timed(audit.run, IN_LINE, 3),
        "audit's memory": _weighed(audit.run),
    }


def _with_tables(player: User, hosts: list[User]) -> Figures:
    with transaction.atomic():
        for host in hosts * 40:
            services.open_table(game="take6", host=host)
    bet = {"type": "bet", "amount": 1, "on": "red"}
    table = services.open_table(game="roulette", host=player)
    return {
        "a bet": _timed(partial(_move, table, player, bet), THE_SAME),
        "the lobby": _timed(_page(player, "/play/"), IN_LINE),
        "a game's rooms": _timed(_page(player, "/play/take6/"), IN_LINE),
    }


def _move(table: Table, user: User, action: dict[str, object]) -> None:
    engine.act(table.pk, user, {**action, "id": secrets.token_hex(8)})


def _pause_and_resume(group: stage.Class) -> None:
    for kind in ("pause", "resume"):
        quizzes.send(group.quiz.table_id or 0, group.teacher.user, kind)


def _playing(prefix: str, terms: int) -> stage.Class:
    group = stage.a_class(prefix, 30, terms)
    for kind in ("tick_everyone", "draw"):
        quizzes.send(group.quiz.table_id or 0, group.teacher.user, kind)
    return group


def _with_terms(count: int) -> Figures:
    group = _playing(f"terms{count}-", count)
    start = partial(quizzes.start_quiz, course=group.quiz.course, teacher=group.teacher.user)
    terms_page = f"/courses/{group.quiz.course_id}/terms/"
    return {
        "two moves": _timed(partial(_pause_and_resume, group), THE_SAME),
        "starting a quiz": _timed(start, IN_LINE, 3),
        "its memory": _weighed(start),
        "the terms page": _timed(_page(group.teacher.user, terms_page), IN_LINE, 3),
    }


def _with_history() -> list[Figures]:
    group, found = _playing("history", 100), []
    for count in (500, 4500):
        for _ in range(count // 2):
            _pause_and_resume(group)
            rates.forget_all()
        found.append({"two moves": _timed(partial(_pause_and_resume, group), THE_SAME)})
    return found


def _with_closed_quizzes() -> list[Figures]:
    """A correction reopens a quiz, sets a mark and closes it, and loads the page after each."""
    group, found = stage.a_class("marked", 50), []
    course, teacher = group.quiz.course, group.teacher.user
    desk, marks = _client(teacher), cycle(range(11))

    def correct() -> None:
        for form in ("reopen/", "students/7/", "close/"):
            address = f"/courses/{course.pk}/marks/{group.quiz.pk}/{form}"
            sent = {"mark": next(marks), "reason": "A complaint"}
            if not desk.post(address, sent, follow=True).redirect_chain:
                raise RuntimeError(f"{address} was refused")

    stage.play_and_close(group.quiz, teacher)
    for _ in range(70):  # Until the page's list of changes is full, so that both sizes draw it.
        correct()
    for count in (1, 18):
        for _ in range(count):
            stage.play_and_close(quizzes.start_quiz(course=course, teacher=teacher), teacher)
        own = _page(group.students[7].user, f"/courses/{course.pk}/my-marks/")
        found.append({"a correction": _timed(correct, THE_SAME), "My marks": _timed(own, IN_LINE)})
    return found


def _with_a_long_course() -> list[Figures]:
    group, found = stage.a_class("enrolled", 30, terms=10), []
    course, teacher = group.quiz.course, group.teacher.user
    newcomers = iter(stage.people("newcomer", 30))

    def use_a_slip() -> None:
        place = places.add(course=course, teacher=teacher, name="Newcomer")
        slip = slips.issue(place=place, teacher=teacher)
        slips.redeem(slip=slip, user=next(newcomers).user, password="")

    edit = partial(places.change, place=course.places.earliest("pk"), teacher=teacher, name="Ana")
    for count in (20, 180):
        for _ in range(count):
            stage.play_and_close(quizzes.start_quiz(course=course, teacher=teacher), teacher)
            rates.forget_all()
        found.append(
            {"a slip": _timed(use_a_slip, THE_SAME), "a roster's edit": _timed(edit, THE_SAME)}
        )
    return found


def _with_a_gradebook() -> list[Figures]:
    group, found = stage.a_class("graded", 300, terms=10), []
    course, teacher = group.quiz.course, group.teacher.user
    desk, marks, at = _client(teacher), cycle(range(11)), f"/courses/{course.pk}"
    pages = {
        "the gradebook's page": f"{at}/marks/",
        "the whole of it, in the API": f"/api/v1{at}/gradebook/table/",
        "its workbook": f"{at}/marks/download.xlsx",
    }

    def change_a_cell() -> None:
        sent = {"standing": "mark", "mark": next(marks), "reason": "A complaint"}
        if desk.post(cell, sent).status_code != 204:
            raise RuntimeError(f"{cell} was refused")

    for count in (20, 180):
        with transaction.atomic():
            add_activities(course, "quiz", count)
        column, place = course.columns.latest("pk"), course.places.earliest("pk")
        cell = f"{at}/marks/columns/{column.pk}/students/{place.pk}/?dialog"
        figures = {name: _timed(_page(teacher, path), IN_LINE, 3) for name, path in pages.items()}
        found.append({**figures, "changing a cell": _timed(change_a_cell, THE_SAME)})
    return found


def _with_finished_games() -> list[Figures]:
    group, found = stage.a_class("gamer", 4), []
    course, teacher = group.quiz.course, group.teacher.user
    course.topics.update(is_open=True)
    listed, topic = terms_of(course), course.topics.earliest("pk")
    ids = listed.values_list("pk", flat=True)
    edition = editions.from_terms(
        course=course, teacher=teacher, name="Ours", source="en", term_ids=ids
    )
    edit = partial(terms.change, course=course, teacher=teacher, term=listed[0], expansion="Edited")

    def close_and_open() -> None:
        for is_open in (False, True):
            terms.set_gate(course=course, teacher=teacher, topics=[topic], is_open=is_open)

    for count in (10, 90):
        for host in stage.people(f"host{count}-", count, Role.TEACHER):
            course.teachers.add(host.user)
            table = services.open_table(
                game="modulopoly", host=host.user, options={"edition": edition.pk}
            )
            for kind in ("add_bot", "start"):
                _move(table, host.user, {"type": kind})
            services.close(table.pk)
        found.append(
            {
                "a term's edit": _timed(edit, THE_SAME, 50),
                "closing and opening a topic": _timed(close_and_open, THE_SAME, 50),
            }
        )
    return found
