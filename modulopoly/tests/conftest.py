import secrets

import pytest

from accounts.courses.models import Course
from classroom.terms.queries import terms_of
from modulopoly import services
from tables import engine, snapshots
from tables.frames import as_dict
from tables.services import open_table

TOPICS = {"Space": ["Comet", "Planet", "Galaxy", "Nebula"], "Cells": ["Ribosome", "Vacuole"]}


@pytest.fixture
def teacher(make_user):
    return make_user("teacher", role="teacher")


@pytest.fixture
def course(teacher):
    """Space is open and Cells is closed."""
    course = Course.objects.create(name="Science")
    course.teachers.add(teacher)
    for name, terms in TOPICS.items():
        topic = course.topics.create(name=name, is_open=name == "Space")
        for number, term in enumerate(terms):
            topic.terms.create(text=term, description=f"The {term} is thing {number} of {name}.")
    return course


@pytest.fixture
def enrol(make_user, course):
    def student(name):
        user = make_user(name)
        course.places.create(national_id=name, name=name, user=user)
        return user

    return student


@pytest.fixture
def ana(enrol):
    return enrol("Ana")


@pytest.fixture
def bea(enrol):
    return enrol("Bea")


@pytest.fixture
def edition(course, teacher):
    ids = terms_of(course).values_list("pk", flat=True)
    return services.from_terms(
        course=course, teacher=teacher, name="Ours", source="en", term_ids=ids
    )


class Sitting:
    """A table in play, on the real engine."""

    def __init__(self, host, *others, guests=(), **options):
        self.id = open_table(game="modulopoly", host=host, options=options).pk
        self.users = [host, *others, *[host] * len(guests)]
        for user in others:
            self.act(user, type="join")
        for name in guests:
            self.act(host, type="add_guest", name=name)
        self.act(host, type="start")

    def act(self, user, **action):
        return engine.act(self.id, user, {"id": secrets.token_hex(8), **action})

    def seen_by(self, user):
        return as_dict(snapshots.load(self.id), snapshots.Viewer(user.pk))

    @property
    def state(self):
        return snapshots.load(self.id).state

    @property
    def card(self):
        return self.state.setup.questions[self.state.asking.question]

    def step(self):
        """Takes a legal action that brings the end no nearer."""
        user = self.users[snapshots.load(self.id).awaited()[0].number]
        legal = self.seen_by(user)["legal"]
        idle = [action for action in legal if action["type"] in ("decline", "roll", "answer")]
        self.act(user, **(idle or legal)[0])

    def until_asked(self, seat):
        while (self.state.phase, self.state.current) != ("answer", seat):
            self.step()
        return self.card


@pytest.fixture
def sit(db):
    return Sitting
