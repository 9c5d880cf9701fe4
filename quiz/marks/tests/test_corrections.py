"""What a correction says, whom it reaches, and what it costs."""

import re
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from live import hub
from quiz.marks import queries
from quiz.marks.models import FinalMark
from quiz.marks.tests.classroom import GROUPS, NUMBER
from quiz.marks.tests.test_pages import url


def saved(client, address, **changes):
    """Sends the page's form as it is shown, but for `changes`."""
    shown = {field.name: field.value() for field in client.get(address).context["form"]}
    data = {name: value for name, value in shown.items() if value is not None}
    return client.post(address, {**data, "reason": "Asked for it", **changes}, follow=True).text


def my_marks(client, room, name):
    client.force_login(room.places[name].user)
    return client.get(reverse("marks:mine", args=[room.course.pk])).text


def test_a_form_that_changes_nothing_says_so(teachers, room, quiz):
    room.override(quiz, "Gil", Decimal(7), "Asked for it")

    pages = [
        saved(teachers, url("turn", quiz, 3)),
        saved(teachers, url("student", quiz, NUMBER["Eva"])),
        saved(teachers, url("student", quiz, NUMBER["Gil"])),
        saved(teachers, url("attendance", quiz)),
    ]

    assert all("Nothing was changed" in page and " saved." not in page for page in pages)
    assert room.course.acts.count() == 1


def test_a_turns_group_points_follow_a_moved_guesser_only_when_asked(teachers, room, quiz):
    room.attend(quiz, groups={NUMBER["Fran"]: 0})
    assert "Nothing was changed" in saved(teachers, url("turn", quiz, 3))

    page = saved(teachers, url("turn", quiz, 3), guesser_group="own")

    assert "Fran at word 4, for group 1; asked by Ana, Bea” to “Fran at word 4, for group 0" in page
    assert room.marks(quiz) == "10.00 10.00 1.00 1.00 10.00 10.00 10.00 -"


def test_a_new_guesser_brings_the_points_to_their_group(teachers, room, quiz):
    saved(teachers, url("turn", quiz, 3), guesser=NUMBER["Gil"])

    assert quiz.turns.get(number=3).guesser_group == 0


def test_quizzes_from_before_a_student_joined_are_not_theirs_to_attend(teachers, room, quiz):
    room.places["Iris"] = room.course.places.create(name="Iris", group=0)
    room.worked_example()

    page = teachers.get(reverse("marks:insights", args=[room.course.pk])).text

    attended = re.findall(r'"row">(\w+) <small>[^/]*</small></th><td class="number">(. / .)<', page)
    assert attended == [("Hugo", "0 / 2"), ("Iris", "1 / 1"), ("Gil", "2 / 2")]


@pytest.mark.parametrize(
    ("correct", "reloaded"),
    [
        (lambda room, quiz: room.override(quiz, "Gil", Decimal(7)), "Gil"),
        (lambda room, quiz: room.attend(quiz, present=[NUMBER["Hugo"]]), "Hugo"),
        (lambda room, quiz: room.attend(quiz, groups={NUMBER["Gil"]: 1}), "Gil"),
        (lambda room, quiz: room.amend(quiz, 1, "Ana Bea", "Gil", 2), "Ana Bea Eva Gil"),
        (lambda room, quiz: room.amend(quiz, 1, "Ana Bea", "Eva", 2), ""),
        (lambda room, quiz: room.amend(quiz, 1, "Ana Bea", "Fran", 2), " ".join(GROUPS)),
        (lambda room, quiz: room.close(quiz), " ".join(GROUPS)),
    ],
)
def test_only_those_whom_a_correction_affects_reload(
    client, room, quiz, monkeypatch, correct, reloaded
):
    follows = {n: set(re.findall(r'data-live="(.+?)"', my_marks(client, room, n))) for n in GROUPS}
    nudged = set()
    monkeypatch.setattr(hub, "nudge", nudged.add)

    correct(room, quiz)

    assert " ".join(name for name in GROUPS if follows[name] & nudged) == reloaded


@pytest.mark.parametrize("name", ["Eva", "Fran", "Hugo"])
def test_a_closed_quiz_is_shown_the_same_without_being_tallied(
    client, room, quiz, monkeypatch, name
):
    def shown():
        page = re.search(r'<table class="sum">.*</table>', my_marks(client, room, name), re.DOTALL)
        return page[0], client.get(f"/api/v1/courses/{room.course.pk}/my-marks/").json()

    room.close(quiz)
    room.reopen(quiz)
    room.amend(quiz, 2, "Carlos Dani", "Eva", 4)
    room.override(quiz, "Fran", Decimal("7.50"))
    room.close(quiz)
    with monkeypatch.context() as patched:
        patched.delattr(queries, "tally")
        stored = shown()

    FinalMark.objects.update(working=None)
    assert shown() == stored


@pytest.mark.slow
def test_a_correction_costs_the_same_queries_after_ten_times_the_history(teachers, room, quiz):
    def queries_for(mark):
        with CaptureQueriesContext(connection) as made:
            teachers.post(url("reopen", quiz), {"reason": "A complaint"})
            saved(teachers, url("student", quiz, NUMBER["Gil"]), mark=mark)
            saved(teachers, url("turn", quiz, 1), words_heard=1 + mark % 2)
            teachers.post(url("close", quiz))
        return len(made)

    room.close(quiz)
    queries_for(4)
    few = queries_for(5)
    for _ in range(9):
        room.close(room.worked_example())

    assert queries_for(6) == few


def test_the_staff_log_names_the_students_of_a_correction(client, make_user, room, quiz):
    room.amend(quiz, 3, "Ana Bea", "Gil", 7)
    room.override(quiz, "Hugo", Decimal("7.5"))
    client.force_login(make_user("head", role="admin"))

    def logged(name):
        return client.get("/admin/moderation/act/", {"q": name})

    assert "Student: Hugo; Before: –; After: 7.50" in logged("hugo").text
    [amendment] = logged("fran").context["cl"].result_list
    page = client.get(f"/admin/moderation/act/{amendment.pk}/change/").text
    assert all(text in page for text in ("Quiz 1 · Redes", "Guesser: Fran → Gil", "Ana, Bea"))
