"""The worked example's class at a real table, with a clock that the test moves."""

import secrets

from accounts.courses.models import Course, Place
from accounts.models import Role
from classroom.check_in import codes
from classroom.terms.models import Term, Topic
from live import clock
from quiz import services
from quiz.tests.hall import ANA, BEA, CARLOS, DANI, ROLL, WORDS
from tables import engine, frames, snapshots
from tables.snapshots import Viewer

NAMES = ("Ana", "Bea", "Carlos", "Dani", "Eva", "Fran", "Gil", "Hugo")
TERMS = {
    "Photosynthesis": "Leaves turn sunlight, water and carbon dioxide into sugar.",
    "Evaporation": "A liquid slowly becomes vapour at its surface.",
    "Friction": "The force that resists sliding between surfaces.",
    "Magnetism": "The attraction between iron and certain stones.",
}


class Classroom:
    def __init__(self, make_user, monkeypatch):
        self.now = clock.now()
        monkeypatch.setattr(clock, "now", lambda: self.now)
        monkeypatch.setattr(clock, "stamp", lambda: float(self.now))
        monkeypatch.setattr("live.rates.Rate.allows", lambda *_: True)
        self.teacher = make_user("teacher", role=Role.TEACHER)
        self.course = Course.objects.create(name="Science")
        self.course.teachers.add(self.teacher)
        self.students = [make_user(name.lower()) for name in NAMES]
        self.places = [
            Place.objects.create(course=self.course, name=name, group=int(group), user=user)
            for name, group, user in zip(NAMES, ROLL, self.students, strict=True)
        ]
        topic = Topic.objects.create(course=self.course, name="Nature")
        for text, description in TERMS.items():
            Term.objects.create(topic=topic, text=text, description=description)

    def start(self, **choices):
        self.quiz = services.start_quiz(course=self.course, teacher=self.teacher, **choices)
        self.api = f"/api/v1/courses/{self.course.pk}/quizzes/{self.quiz.pk}/"
        return self

    def user(self, seat):
        return self.teacher if seat is None else self.students[seat]

    @property
    def code(self):
        return codes.code_at(self.quiz.table_id, self.now)

    @property
    def state(self):
        return snapshots.load(self.quiz.table_id).state

    @property
    def term(self):
        return self.quiz.terms.get(number=self.state.play.turn.term).text

    def frame(self, seat=None, screen=""):
        viewer = Viewer(self.user(seat).pk, screen)
        return frames.as_dict(snapshots.load(self.quiz.table_id), viewer)

    def offer(self, kind, seat=None):
        return next(action for action in self.frame(seat)["legal"] if action["type"] == kind)

    def send(self, action, by=None):
        engine.act(self.quiz.table_id, self.user(by), {"id": secrets.token_hex(6), **action})
        return self

    def do(self, kind, by=None, **changes):
        return self.send({**self.offer(kind, by), **changes}, by)

    def wait(self):
        self.now = snapshots.load(self.quiz.table_id).deadline.at
        engine.run(self.quiz.table_id, [engine.Wake()])
        return self

    def draw(self):
        self.do("tick_everyone")
        for seat in (ANA, BEA, CARLOS, DANI):
            self.do("volunteer", seat)
        return self.do("draw")

    def begin(self):
        return self.draw().do("begin", youngest=ANA)

    def write(self):
        self.do("spin").wait()
        for word in WORDS[:4]:
            self.do("add_clue", self.state.play.turn.askers[0], word=word)
        return self

    def answer(self, seat, verdict):
        self.now += 2_000
        return self.do("raise_hand", seat).wait().do(verdict)

    def turn(self, guesser):
        return self.write().do("finish_card").do("read").answer(guesser, "right")
