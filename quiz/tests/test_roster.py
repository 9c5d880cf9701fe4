from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.courses.models import Place
from accounts.courses.services import claims, joining, places, slips
from accounts.courses.signals import roster_changed
from classroom.terms.models import Term
from quiz import services
from quiz.marks.services import closing
from quiz.tests.classroom import TERMS
from quiz.tests.hall import ANA, BEA, CARLOS, DANI, EVA, FRAN, refused
from tables import services as tables


@pytest.fixture
def change_roster(room, django_capture_on_commit_callbacks):
    def tell():
        with django_capture_on_commit_callbacks(execute=True):
            roster_changed.send(None, course=room.course)

    return tell


def test_birth_dates_decide_who_starts(room, change_roster):
    for seat, year in ((ANA, 2001), (BEA, 2002), (CARLOS, 2004), (DANI, 2003)):
        Place.objects.filter(pk=room.places[seat].pk).update(born=date(year, 1, 1))
    change_roster()
    room.draw()

    assert [a["youngest"] for a in room.frame()["legal"] if a["type"] == "begin"] == [CARLOS]
    assert room.do("begin", youngest=ANA).state.play.asking == 1


def test_the_teacher_is_asked_when_a_birth_date_is_missing(room, change_roster):
    Place.objects.exclude(name="Bea").update(born=date(2004, 1, 1))
    change_roster()

    assert sum(action["type"] == "begin" for action in room.draw().frame()["legal"]) == 4


def test_a_quiz_that_has_begun_keeps_its_own_terms_and_groups(room, change_roster):
    room.begin()
    Term.objects.update(text="Edited")
    Place.objects.update(group=0)
    change_roster()

    assert room.write().frame()["view"]["card"]["term"]["text"] in TERMS
    assert room.frame(FRAN)["view"]["me"]["group"] == 1


def test_a_newcomer_to_the_roster_joins_once_they_have_a_group(room, make_user, change_roster):
    room.begin().students.append(make_user("iris"))
    Place.objects.create(course=room.course, name="Iris", user=room.students[8])
    change_roster()
    with refused("no_group"):
        room.do("check_in", 8, code=room.code)

    room.send({"type": "tick", "seat": 8, "present": False, "group": 1})
    assert not room.quiz.participants.get(number=8).present
    room.do("check_in", 8, code=room.code)

    assert room.quiz.participants.filter(place__name="Iris", group=1, present=True).exists()
    assert room.frame()["view"]["roster"][8] == [8, "Iris", 1, True]


def test_the_console_alone_tells_namesakes_apart(room, change_roster):
    Place.objects.filter(name="Ana").update(name="José Gil", email="jgil@example.org")
    Place.objects.filter(name="Bea").update(name="Jose Gil", national_id="00000124D")
    Place.objects.filter(name="Carlos").update(email="carlos@example.org")
    change_roster()
    room.begin().write()

    names = [line[1] for line in room.frame()["view"]["roster"][:3]]
    assert names == ["José Gil (jgil@example.org)", "Jose Gil (…24D)", "Carlos"]
    public = str([room.frame(screen="projector"), room.frame(ANA)])
    assert "jgil@" not in public
    assert "24D" not in public


def test_points_stay_with_a_place_that_changes_hands(room, make_user, change_roster):
    room.begin().turn(EVA).students.append(make_user("the-real-eva"))
    Place.objects.filter(name="Eva").update(user=room.students[8])
    change_roster()

    assert room.frame(8)["view"]["me"]["points"] == 4
    assert room.frame(EVA)["seat"] is None


def test_a_removed_student_has_no_seat_in_a_sealed_quiz(
    room, change_roster, django_capture_on_commit_callbacks
):
    room.begin().turn(EVA)
    with django_capture_on_commit_callbacks(execute=True):  # so that the process keeps the seats
        services.finish(quiz=room.quiz, teacher=room.teacher)
    assert room.frame(EVA)["seat"] == EVA

    Place.objects.filter(name="Eva").update(removed=True)
    change_roster()

    assert room.frame(EVA)["seat"] is None


@pytest.mark.slow
def test_a_slip_a_claim_and_an_edit_take_the_same_queries_after_ten_times_the_quizzes(
    room, make_user, django_capture_on_commit_callbacks
):
    course, teacher = room.course, room.teacher

    def count_queries_after(quizzes):
        for n in range(quizzes):
            quiz = services.start_quiz(course=course, teacher=teacher)
            services.send(quiz.table_id, teacher, "tick_everyone")
            if n % 2:
                services.send(quiz.table_id, teacher, "end")
            else:
                closing.close(quiz=quiz, teacher=teacher)
        one, other = (Place.objects.create(course=course, name=name) for name in ("Iris", "Jon"))
        claimant, bearer = make_user(f"iris{quizzes}"), make_user(f"jon{quizzes}")
        tables.refresh(room.quiz.table_id)  # The running quiz has its cards at hand.
        with (
            CaptureQueriesContext(connection) as made,
            django_capture_on_commit_callbacks(execute=True),
        ):
            joining.claim(course=course, user=claimant, place=one, by_email=False)
            claims.approve_all(course=course, teacher=teacher)
            slips.redeem(slip=slips.issue(place=other, teacher=teacher), user=bearer, password="")
            places.change(place=one, teacher=teacher, group=1)
        return len(made)

    count_queries_after(0)
    assert count_queries_after(2) == count_queries_after(18)
