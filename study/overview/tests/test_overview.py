import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classroom.learning.models import Outcome
from classroom.terms.sample import make_sample_course
from live import bulk
from study.overview import queries
from testing.semester import add_activities, add_students


@pytest.fixture
def course(make_user, client):
    client.force_login(teacher := make_user("teacher", role="teacher"))
    return make_sample_course(teacher)


def test_the_sample_course_answers_all_three_questions(course, client):
    page = client.get(course.get_absolute_url()).text

    behind = queries.students_of(course, course.places.all())[:3]
    assert [len(each.missed) for each in behind] == [2, 2, 0]
    for said in ("Homework 3", "Handed in: 11", "Poll 1", "missed it", "2 missed lately"):
        assert said in page


def test_going_over_a_term_gives_it_one_question_and_ticks_it(course, client):
    term = course.topics.latest("pk").terms.first()
    sent = {"kind": "poll", "term": term.pk}

    for _twice in range(2):
        form = client.post(f"/courses/{course.pk}/progress/go-over/", sent, follow=True).context[
            "form"
        ]

    assert form["questions"].value() == [term.bank_questions.get().pk]


@pytest.mark.slow
def test_300_students_and_a_semester_cost_the_queries_of_a_few(course, client):
    def cost():
        with CaptureQueriesContext(connection) as made:
            for page in ("", "progress/"):
                assert client.get(course.get_absolute_url() + page).status_code == 200
        return len(made)

    cost()
    few = cost()
    add_students(course, 276)
    add_activities(course, "poll", 30)
    terms, now = list(course.topics.first().terms.all()), timezone.now()
    bulk.insert(
        [
            Outcome(place=p, term=t, score=(p.pk + n) % 2, at=now, source="poll", occasion=str(n))
            for p in course.places.all()
            for t in terms
            for n in range(15)
        ]
    )

    assert cost() == few
