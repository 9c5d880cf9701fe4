"""Sets the scene for a benchmark: people, a course and a quiz, put straight into the database."""

import argparse
import gc
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

import psutil
import uvloop
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.db import connections, transaction

from accounts.courses.models import Course, Place
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from accounts.models import Role, User
from classroom.bank import services as bank
from classroom.bank.content import Choice, Content, Kind
from classroom.terms.models import Term, Topic
from config.serving.servers import allow_many_sockets
from polls.models import Poll
from polls.services.planning import Plan, start_poll
from quiz.marks.services import closing
from quiz.models import Quiz, Turn
from quiz.services import start_quiz
from testing.server import Site

PASSWORD = "a benchmark's password"

P = ParamSpec("P")
T = TypeVar("T")


def perform(name: str, options: argparse.Namespace) -> int:
    allow_many_sockets()
    gc.freeze()
    try:
        return uvloop.run(import_module(f"benchmarks.{name}").run(options)) or 0
    finally:
        connections.close_all()
        getattr(connections["default"], "close_pool", lambda: None)()


def off_the_loop(work: Callable[P, T]) -> Callable[P, T]:
    """Services announce their changes through Redis, which an event loop's own thread cannot do."""

    @wraps(work)
    def in_a_thread(*args: P.args, **kwargs: P.kwargs) -> T:
        with ThreadPoolExecutor(1) as thread:
            result = thread.submit(work, *args, **kwargs)
            thread.submit(connections.close_all)
        return result.result()

    return in_a_thread


@dataclass
class Person:
    user: User
    session: str


@transaction.atomic
def people(prefix: str, count: int, role: Role = Role.STUDENT) -> list[Person]:
    """Accounts that are signed in already."""
    password = make_password(PASSWORD)
    users = User.objects.bulk_create(
        User(username=f"{prefix}{n}", password=password, role=role) for n in range(count)
    )
    return [Person(user, _session(user)) for user in users]


def _session(user: User) -> str:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key or ""


@off_the_loop
@transaction.atomic
def gamblers(count: int) -> list[Person]:
    rich = people("player", count)
    for person in rich:
        key = f"benchmark:{person.user.pk}"
        ledger.earn(user=person.user, amount=10**6, reason=Reason.ADJUSTMENT, key=key)
    return rich


@dataclass
class Class:
    teacher: Person
    students: list[Person]
    quiz: Quiz


@off_the_loop
@transaction.atomic
def a_class(prefix: str, size: int, terms: int = 100) -> Class:
    [teacher] = people(f"{prefix}-teacher", 1, Role.TEACHER)
    students = people(prefix, size)
    course = Course.objects.create(name="Benchmark")
    course.teachers.add(teacher.user)
    Place.objects.bulk_create(
        Place(course=course, name=f"Student Number {n}", group=n % 2, user=student.user)
        for n, student in enumerate(students)
    )
    topics = Topic.objects.bulk_create(Topic(course=course, name=str(n)) for n in range(5))
    Term.objects.bulk_create(
        Term(topic=topics[n % 5], text=f"Term {n}", description="What the term means. " * 6)
        for n in range(terms)
    )
    return Class(teacher, students, start_quiz(course=course, teacher=teacher.user))


@off_the_loop
@transaction.atomic
def a_poll(group: Class, copies: int, **choices: Any) -> Poll:
    """Its questions are a choice and a typed one in turn, so many times over."""
    course, teacher = group.quiz.course, group.teacher.user
    devices = tuple(
        Choice(name, name == "router") for name in ("hub", "router", "switch", "bridge")
    )
    text = "Which device chooses the path that a packet takes from one network to another?"
    pair = [
        Content(Kind.CHOICE, text, choices=devices),
        Content(Kind.TEXT, text, accepted=("router",)),
    ]
    added = bank.add(course=course, teacher=teacher, drafts=list(map(bank.Draft, pair * copies)))
    plan = Plan(questions=[question.pk for question in added], **choices)
    return start_poll(course=course, teacher=teacher, plan=plan)


def play_and_close(quiz: Quiz, teacher: User) -> None:
    quiz.participants.update(present=True)
    first, _other, second, *guessers = quiz.participants.order_by("number")
    Turn.objects.bulk_create(
        Turn(
            quiz=quiz,
            number=term.number + 1,
            term=term,
            asking_group=0,
            first_asker=first,
            second_asker=second,
            guesser=guesser,
            guesser_group=guesser.group,
            words_heard=4,
        )
        for term, guesser in zip(quiz.terms.order_by("number"), guessers[:40], strict=False)
    )
    closing.close(quiz=quiz, teacher=teacher)


@contextmanager
def serving(server: str, *options: str) -> Iterator[Site]:
    site = Site("--server", server, *options).start()
    try:
        yield site
    finally:
        site.stop()
        if "Traceback" in site.output:
            print(site.output[-4000:])


def memory(process_id: int) -> float:
    """Resident megabytes."""
    return psutil.Process(process_id).memory_info().rss / 1e6


def processor_seconds(process_id: int) -> float:
    used = psutil.Process(process_id).cpu_times()
    return used.user + used.system
