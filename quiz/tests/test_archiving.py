import pytest
from django.urls import reverse

from accounts.courses.services import courses
from quiz.marks.services import closing, corrections
from quiz.tests.classroom import Classroom
from quiz.tests.hall import ANA, EVA, FRAN
from refusals import Refused
from tables import audit, snapshots

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def hall(make_user, monkeypatch):
    return Classroom(make_user, monkeypatch).start().begin().turn(EVA)


def archive(hall, archived=True):
    courses.change(course=hall.course, teacher=hall.teacher, archived=archived)


def test_an_archived_courses_quiz_waits_until_the_course_is_back(hall):
    hall.write()

    archive(hall)

    assert snapshots.load(hall.quiz.table_id).deadline is None
    assert [offer["type"] for offer in hall.frame()["legal"]] == ["end"]
    for action, seat in (
        ({"type": "resume"}, None),
        ({"type": "check_in", "code": hall.code}, ANA),
    ):
        with pytest.raises(Refused) as refusal:
            hall.send(action, seat)
        assert refusal.value.code == "course_archived"

    archive(hall, False)

    hall.do("resume").do("finish_card").do("read").answer(FRAN, "right")
    assert hall.quiz.turns.count() == 2


def test_a_quiz_that_had_ended_is_not_played_on_by_undoing_its_end(hall):
    hall.do("end").frame()

    archive(hall)

    with pytest.raises(Refused):
        hall.send({"type": "undo"})


def test_its_marks_are_still_corrected_and_closed(hall):
    archive(hall)

    corrections.take_attendance(quiz=hall.quiz, teacher=hall.teacher, absent=[FRAN])
    closing.close(quiz=hall.quiz, teacher=hall.teacher)

    assert hall.quiz.closed_at
    assert not audit.run().problems


def test_its_screens_say_why_they_do_not_open(hall, client):
    ids = [hall.course.pk, hall.quiz.pk]
    archive(hall)

    for user, route in ((hall.teacher, "projector"), (hall.user(ANA), "live")):
        client.force_login(user)
        page = client.get(reverse(f"quiz:{route}", args=ids), follow=True)
        assert "This course is archived" in page.text
    client.force_login(hall.teacher)
    assert "Open the console" not in client.get(reverse("quiz:list", args=ids[:1])).text
