from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.gradebook.services import columns, rulings, weights
from classroom.gradebook.typed import read_mark
from live import jobs


@pytest.fixture
def mark(visits):
    course = visits.connect().course
    teacher = course.teachers.get()
    column = columns.add(course=course, teacher=teacher, title="Lab", kind="quiz")

    def give(**marks):
        for name, text in marks.items():
            place = course.places.get(name__startswith=name)
            rulings.rule(
                column=column, teacher=teacher, place=place, given=read_mark(text), reason="Why"
            )
        jobs.hurry()

    return give


def test_marks_corrections_and_the_courses_mark_go_by_themselves(mark, campus):
    mark(Ana="9", Bea="6.5")
    mark(Bea="7")

    assert campus.marks("Lab") == campus.marks("course's mark") == {"1": 9, "2": 7}
    assert {column["scoreMaximum"] for column in campus.columns} == {10}
    campus.calls.clear()
    mark(Bea="7")
    assert campus.calls == []


def test_an_absence_is_a_0_only_while_the_policy_says_so(mark, campus, visits):
    def under(policy):
        course = visits.course
        weights.weigh(course=course, teacher=course.teachers.get(), kind="quiz", policy=policy)
        jobs.hurry()
        return campus.marks("Lab")

    mark(Ana="absent", Bea="excused")

    assert [under(policy) for policy in ("best", "absent_is_zero", "mean")] == [
        {},
        {"1": 0},
        {"1": None},
    ]


def test_what_has_not_arrived_is_shown_with_its_cause_and_is_tried_again(
    mark, campus, visits, monkeypatch
):
    campus.is_down, campus.refuses = True, {"2"}
    mark(Ana="9", Bea="4")
    assert "error 503" in visits.teacher.get(visits.page).text

    campus.is_down, later = False, timezone.now() + timedelta(minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    jobs.hurry()

    page = visits.teacher.get(visits.page).text
    assert campus.marks("Lab") == {"1": 9}
    assert all(said in page for said in ("Arrived: 1", "Not arrived: 1", "error 400", "Bea Bravo"))
    campus.refuses = set()
    visits.teacher.post(f"{visits.page}send-again/")
    jobs.hurry()
    assert campus.marks("Lab") == {"1": 9, "2": 4}
