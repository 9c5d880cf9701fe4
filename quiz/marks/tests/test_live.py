"""Marks of a quiz that is played at a real table."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from accounts.courses.models import Place
from accounts.ledger.queries import balance
from live import hub
from quiz.marks import news
from quiz.marks.queries import results_of
from quiz.marks.services import closing, corrections
from quiz.models import Quiz
from quiz.tests.classroom import Classroom
from quiz.tests.hall import ANA, BEA, EVA, FRAN
from refusals import Refused
from tables import audit


@pytest.fixture
def hall(make_user, monkeypatch):
    return Classroom(make_user, monkeypatch)


@pytest.mark.slow
def test_a_turn_amended_in_play_stays_amended(hall):
    hall.start().begin().turn(EVA)
    facts = {"askers": (ANA, BEA), "guesser": FRAN, "words_heard": 4, "void": False}

    corrections.amend_turn(quiz=hall.quiz, teacher=hall.teacher, number=1, reason="Why", **facts)
    hall.turn(EVA)

    assert [group.points for group in results_of(hall.quiz).groups] == [4, 3]
    assert not audit.run().problems


@pytest.mark.slow
def test_closing_in_the_middle_of_a_turn_ends_play_for_good(hall):
    hall.start().begin().turn(EVA).write()

    closing.close(quiz=hall.quiz, teacher=hall.teacher)

    assert hall.frame()["legal"] == []
    with pytest.raises(Refused):
        hall.send({"type": "undo"})
    assert balance(hall.user(EVA)) == 140
    assert not audit.run().problems


@pytest.mark.slow
def test_my_marks_reloads_when_play_ends_and_not_at_every_turn(hall, monkeypatch):
    nudged = []
    monkeypatch.setattr(hub, "nudge", nudged.append)

    hall.start().begin().turn(EVA).turn(FRAN).do("end")

    assert nudged.count(news.of_class(hall.course.pk)) == 1


@pytest.mark.slow
def test_a_latecomer_is_marked_after_play_has_ended(hall):
    hall.start().begin().turn(EVA).do("end")
    Place.objects.create(course=hall.course, name="Iris", group=0)

    corrections.add_newcomers(quiz=hall.quiz, teacher=hall.teacher)
    corrections.take_attendance(quiz=hall.quiz, teacher=hall.teacher, present=[8])
    closing.close(quiz=hall.quiz, teacher=hall.teacher)

    assert results_of(hall.quiz).line_of(8).mark == 10
    assert not audit.run().problems


def test_a_rehearsal_has_its_marks_page_and_workbook(hall, client):
    ids = [hall.course.pk, hall.start(rehearsal=True).quiz.pk]
    client.force_login(hall.teacher)

    page = client.post(reverse("marks:close", args=ids), follow=True)
    workbook = client.get(reverse("marks:download", args=[*ids, "xlsx"]))

    assert "count for nothing" in page.text
    assert "(rehearsal).xlsx" in workbook["Content-Disposition"]


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_close_at_once_pay_once(hall):
    hall.start().begin().turn(EVA)
    together = Barrier(2)

    def close(_tab):
        quiz = Quiz.objects.get()
        together.wait()
        try:
            closing.close(quiz=quiz, teacher=hall.teacher)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as tabs:
        list(tabs.map(close, range(2)))

    assert balance(hall.user(EVA)) == 140
    assert hall.course.acts.filter(action="marks.close").count() == 1
