import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.courses.models import Place
from classroom.check_in import codes
from classroom.terms.models import Term
from quiz import privacy
from quiz.models import Note, Quiz
from quiz.rules.state import Options
from quiz.tests.hall import ANA, BEA, CARLOS, EVA


@pytest.fixture
def visit(client, room):
    def as_seat(seat):
        client.force_login(room.user(seat))
        return client

    return as_seat


def post(client, url, **body):
    return client.post(url, body, content_type="application/json")


def test_a_teacher_starts_a_quiz_with_options(room, visit):
    topic = room.course.topics.get().pk
    form = {"title": "Week 2", "topics": [topic], "no_phones": "on", "rotate_every": 4}

    response = visit(None).post(f"/courses/{room.course.pk}/quizzes/new/", form)

    room.quiz = Quiz.objects.get(title="Week 2")
    assert response.url == room.quiz.get_absolute_url()
    assert room.state.options == Options(phones=False, rotate_every=4)


def test_the_next_quiz_can_leave_out_the_terms_already_played(room, visit):
    played = room.begin().turn(EVA).term

    made = post(visit(None), f"/api/v1/courses/{room.course.pk}/quizzes/", only_new=True).json()

    terms = Quiz.objects.get(pk=made["id"]).terms
    assert (terms.count(), terms.filter(text=played).count()) == (3, 0)


@pytest.mark.parametrize(("emptied", "code"), [(Term, "no_terms"), (Place, "no_students")])
def test_a_quiz_needs_terms_and_students(room, visit, emptied, code):
    emptied.objects.update(removed=True)

    response = post(visit(None), f"/api/v1/courses/{room.course.pk}/quizzes/")

    assert (response.status_code, response.json()["code"]) == (409, code)
    assert Quiz.objects.count() == 1


def test_a_student_cannot_start_or_delete_a_quiz_or_read_its_code(room, visit):
    student = visit(EVA)

    assert post(student, f"/api/v1/courses/{room.course.pk}/quizzes/").status_code == 403
    assert student.delete(room.api).status_code == 403
    for path in ("code/", "participants/", "door/"):
        assert student.get(room.api + path).status_code == 404
    assert student.get(room.quiz.get_absolute_url() + "projector/").status_code == 404


def test_the_door_does_not_offer_to_let_in_a_disputed_claim(room, visit, make_user):
    free = Place.objects.create(course=room.course, name="Iris", group=0)
    for number, place in enumerate((free, room.places[EVA])):
        user = make_user(f"newcomer{number}")
        room.course.claims.create(user=user, place=place, in_room=True, number=number)
    teacher = visit(None)

    assert teacher.get(room.api + "door/").json() == {"waiting": 2, "in_room": 1, "disputed": 1}
    assert post(teacher, room.api + "door/").json() == {"waiting": 1, "in_room": 0, "disputed": 1}


@pytest.mark.parametrize(("guarded", "page"), [(True, "/account/security/"), (False, "")])
def test_the_console_says_when_the_teachers_phone_cannot_sign_in(
    room, visit, settings, guarded, page
):
    settings.STAFF_ON_LOOPBACK_ONLY = guarded

    console = visit(None).get(room.quiz.get_absolute_url())

    assert console.context["page"]["allowOwnPhone"] == page


def test_students_cannot_see_a_rehearsal(room, visit):
    room.start(rehearsal=True)
    urls = (room.api, room.quiz.get_absolute_url(), f"/api/v1/tables/{room.quiz.table_id}/")

    assert [visit(EVA).get(url).status_code for url in urls] == [404] * 3
    assert [visit(None).get(url).status_code for url in urls] == [200] * 3


def test_a_new_rehearsal_replaces_the_last(room):
    room.start(rehearsal=True).start(rehearsal=True)

    assert Quiz.objects.filter(rehearsal=True).get() == room.quiz


def test_a_quiz_with_turns_is_not_deleted(room, visit):
    room.begin().turn(EVA)
    assert visit(None).delete(room.api).status_code == 409

    room.do("undo")

    assert visit(None).delete(room.api).status_code == 204
    assert not Quiz.objects.exists()


def test_a_scanned_code_still_checks_in_after_a_slow_sign_in(room, client):
    assert "/join/" in client.get(f"/q/{room.code}/").url
    room.now += 10 * codes.SHOWN_FOR
    client.force_login(room.students[EVA])

    ticket = client.get(room.quiz.get_absolute_url()).context["page"]["ticket"]

    assert room.do("check_in", EVA, code=ticket).state.group_of(EVA) == 0


def test_the_page_gives_no_ticket_without_a_current_code(room, visit):
    old = room.code
    room.now += 2 * codes.SHOWN_FOR
    student = visit(EVA)

    assert student.get(f"/q/{old}/").status_code == 404
    assert student.get(room.quiz.get_absolute_url()).context["page"]["ticket"] == ""


def test_the_projector_shows_the_address_that_phones_can_reach(room, visit, settings):
    settings.PUBLIC_URL = "http://classroom.test:8000"

    shown = visit(None).get(room.api + "code/").json()

    assert shown["url"] == f"http://classroom.test:8000/q/{room.code}/"


def test_only_those_with_the_card_can_try_words_on_it(room, visit):
    term = room.begin().write().term

    assert post(visit(ANA), room.api + "clue-checks/", word=term).json()["verdict"] == "refused"
    assert post(visit(CARLOS), room.api + "clue-checks/", word=term).status_code == 403


@pytest.mark.slow
def test_the_askers_write_to_each_other_and_nobody_else_reads_it(room, visit):
    room.begin().write()

    assert post(visit(ANA), room.api + "notes/", text="<b>try</b> this").status_code == 201
    assert post(visit(CARLOS), room.api + "notes/", text="and me").status_code == 403

    assert room.frame(BEA)["view"]["card"]["notes"] == [[ANA, "<b>try</b> this"]]
    assert "try" not in str([room.frame(CARLOS), room.frame(screen="projector")])
    assert room.do("skip").frame(BEA)["view"]["card"]["notes"] == []


def test_a_students_notes_are_exported_and_erased_but_their_turns_stay(room, visit):
    room.begin().write()
    post(visit(ANA), room.api + "notes/", text="mine")
    room.do("finish_card").do("read").answer(EVA, "right")
    assert privacy.export(room.students[ANA])["notes"] == ["mine"]

    privacy.erase(room.students[ANA])

    assert (Note.objects.count(), room.quiz.turns.count()) == (0, 1)


def test_erasing_a_course_leaves_no_name_on_its_table(room):
    privacy.erase_course(room.begin().turn(EVA).course)

    assert (room.frame()["view"], room.frame()["legal"]) == ({}, [])


@pytest.mark.parametrize("path", ["", "new/", "{quiz}/", "{quiz}/projector/"])
def test_a_page_costs_the_same_queries_however_many_quizzes(room, visit, path):
    teacher = visit(None)
    url = f"/courses/{room.course.pk}/quizzes/" + path.format(quiz=room.quiz.pk)

    def cost():
        teacher.get(url)
        with CaptureQueriesContext(connection) as queries:
            assert teacher.get(url).status_code == 200
        return len(queries)

    with_one = cost()
    room.begin().turn(EVA).start().start()

    assert cost() == with_one
