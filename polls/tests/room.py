"""A small class at a real poll, with a clock that the test moves."""

import secrets
from contextlib import contextmanager

import pytest
from django.test import Client

from accounts.courses.models import Course, Place
from accounts.models import Role
from classroom.bank import services as bank
from classroom.bank.tests.examples import EIGHT, replying
from classroom.check_in import codes
from live import clock
from polls.results import results_of
from polls.services import planning
from refusals import Refused
from tables import engine, frames, snapshots
from tables.snapshots import Viewer

NAMES = ("Ana", "Bea", "Carlos", "Dani", "Eva", "Fran")
RIGHT = {
    "choice": ["Lima"],
    "several": ["2", "3"],
    "text": ["nitrato"],
    "number": ["3,14"],
    "matching": ["Madrid", "Paris", "Rome"],
    "ordering": ["Mercury", "Venus", "Earth", "Mars"],
    "opinion": ["4"],
    "open": ["fun"],
}


@contextmanager
def refused(code):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.code == code


class Room:
    def __init__(self, make_user):
        self.now = clock.now()
        self.teacher = make_user("teacher", role=Role.TEACHER)
        self.course = Course.objects.create(name="Science")
        self.course.teachers.add(self.teacher)
        self.users = {name: make_user(name.lower()) for name in NAMES}
        self.places = {
            name: Place.objects.create(course=self.course, name=name, group=n % 2, user=user)
            for n, (name, user) in enumerate(self.users.items())
        }
        drafts = [bank.Draft(content) for content in EIGHT.values()]
        added = bank.add(course=self.course, teacher=self.teacher, drafts=drafts)
        self.bank = dict(zip(EIGHT, added, strict=True))

    def keep_time(self, monkeypatch):
        monkeypatch.setattr(clock, "now", lambda: self.now)
        monkeypatch.setattr(clock, "stamp", lambda: float(self.now))
        return self

    def plan(self, *kinds, anonymous=(), **choices):
        ids, secret = ([self.bank[kind].pk for kind in each] for each in (kinds, anonymous))
        return planning.Plan(questions=ids, anonymous=secret, **choices)

    def open(self, *kinds, draft=False, **choices):
        plan = self.plan(*kinds, **choices)
        self.poll = planning.start_poll(
            course=self.course, teacher=self.teacher, plan=plan, draft=draft
        )
        return self

    def start(self, *kinds, **choices):
        return self.open(*kinds, **choices).do("tick_everyone")

    def user(self, name):
        return self.users[name] if name else self.teacher

    def client(self, name=None):
        client = Client()
        client.force_login(self.user(name))
        return client

    @property
    def page(self):
        return f"/courses/{self.course.pk}/polls/{self.poll.pk}/"

    @property
    def api(self):
        return f"/api/v1{self.page}"

    @property
    def code(self):
        return codes.code_at(self.poll.table_id, self.now)

    @property
    def state(self):
        return snapshots.load(self.poll.table_id).state

    def frame(self, name=None, screen=""):
        viewer = Viewer(self.user(name).pk, screen)
        return frames.as_dict(snapshots.load(self.poll.table_id), viewer)

    def view(self, name=None, screen=""):
        return self.frame(name, screen)["view"]

    @property
    def projector(self):
        return self.view(screen="projector")

    def offer(self, kind, name=None):
        return next((each for each in self.frame(name)["legal"] if each["type"] == kind), None)

    def send(self, action, by=None):
        engine.act(self.poll.table_id, self.user(by), {"id": secrets.token_hex(6), **action})
        return self

    def do(self, kind, by=None, **changes):
        return self.send({**self.offer(kind, by), **changes}, by)

    def reply(self, *said, number=None):
        """By what the screen says."""
        number = self.state.current.question if number is None else number
        question = self.poll.questions.get(number=number)
        reply = replying(question.content, question.seed, *said)
        return {"text": reply.text} if reply.text else {"picks": list(reply.picks)}

    def answer(self, name, *said, **more):
        return self.send({"type": "answer", **self.reply(*said), **more}, name)

    def answers(self, **said):
        for name, text in said.items():
            self.answer(name, *text.split("|"))
        return self

    def wait(self):
        self.now = snapshots.load(self.poll.table_id).deadline.at
        engine.run(self.poll.table_id, [engine.Wake()])
        return self

    def bars(self, round=-1):
        view = self.projector
        counts = zip(view["question"]["choices"], view["spreads"][round]["counts"][0], strict=True)
        return {choice["text"]: count for choice, count in counts if count}

    @property
    def results(self):
        self.poll.refresh_from_db()
        return results_of(self.poll)

    def stored_marks(self):
        marks = self.poll.activity.marks.filter(counts=True, activity__state="closed")
        return {mark.place.name: mark.value and float(mark.value) for mark in marks}
