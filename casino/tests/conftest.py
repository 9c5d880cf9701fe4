import pytest

from accounts.courses.models import Course, Place
from accounts.models import Role
from live import clock
from tables import engine, snapshots


@pytest.fixture
def ana(make_user):
    return make_user("ana", credits=1000)


@pytest.fixture
def teacher(make_user):
    return make_user("teresa", role=Role.TEACHER, credits=1000)


@pytest.fixture
def course(teacher, ana):
    course = Course.objects.create(name="Redes")
    course.teachers.add(teacher)
    Place.objects.create(course=course, name="Ana", user=ana)
    return course


@pytest.fixture
def run_out_the_clock(monkeypatch):
    def run_out(table):
        at = snapshots.load(table.pk).deadline.at
        monkeypatch.setattr(clock, "now", lambda: at)
        engine.run(table.pk, [engine.Wake()])

    return run_out
