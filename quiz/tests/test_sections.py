"""Quizzes for some sections, drafts, and who may run them."""

import pytest
from django.urls import reverse

from accounts.courses.models import Place
from accounts.courses.services import posts, sections
from classroom.activities import services as activities
from classroom.gradebook.book import book_for
from classroom.gradebook.models import Standing
from classroom.gradebook.services import rulings
from classroom.gradebook.typed import Given
from classroom.terms.models import Term
from quiz import queries
from quiz.marks.models import FinalMark, Preferences
from quiz.marks.queries import results_of
from quiz.marks.services import closing, corrections
from quiz.models import Quiz
from quiz.tests.classroom import Classroom
from quiz.tests.hall import ANA, EVA, FRAN, GIL, HUGO
from refusals import Refused
from tables import audit
from tables.queries import table_for


@pytest.fixture
def room(make_user, monkeypatch, client):
    """Gil and Hugo are in section B, with two more. The rest are in A."""
    room = Classroom(make_user, monkeypatch)
    room.a, room.b = (room.course.sections.create(name=name) for name in "AB")
    for group, name in enumerate(("Iris", "Jon")):
        Place.objects.create(course=room.course, name=name, group=group)
    room.course.places.update(section=room.b)
    room.course.places.filter(pk__lte=room.places[FRAN].pk).update(section=room.a)
    room.quizzes = f"/api/v1/courses/{room.course.pk}/quizzes/"
    client.force_login(room.teacher)
    return room


def post(client, address, **body):
    return client.post(address, body, content_type="application/json")


def cell(room, seat):
    book = book_for(room.places[seat])
    return book.rows[0].cell(book.columns[0])


def close(room):
    closing.close(quiz=room.quiz, teacher=room.teacher)


def test_another_section_is_not_invited_absent_or_marked(room, client):
    room.start(sections=[room.a]).begin().turn(EVA)
    client.force_login(room.user(GIL))

    assert table_for(room.user(GIL), room.quiz.table_id) is None
    assert client.get(room.quizzes).json()["results"] == []
    assert "A quiz is on" not in client.get("/").text
    assert "for another section" in client.get(room.quiz.get_absolute_url(), follow=True).text
    close(room)
    assert (cell(room, EVA).value, cell(room, GIL).standing) == (10, Standing.NOTHING)


def test_a_visitor_plays_and_cannot_be_sent_back_while_present(room):
    room.start(sections=[room.a])
    visit = {"activity": room.quiz.activity, "teacher": room.teacher, "place": room.places[GIL]}

    activities.let_in(**visit)
    room.begin().turn(GIL)

    with pytest.raises(Refused, match="present"):
        activities.send_back(**visit)
    close(room)
    assert cell(room, GIL).value == 10
    assert not audit.run().problems


def test_changing_section_leaves_a_quiz_unless_one_is_playing_it(
    room, django_capture_on_commit_callbacks
):
    room.start(sections=[room.a]).do("check_in", EVA, code=room.code)
    with django_capture_on_commit_callbacks(execute=True):
        moved = [room.places[EVA], room.places[FRAN]]
        sections.move(course=room.course, teacher=room.teacher, places=moved, section=room.b)

    seeing = [seat for seat in (EVA, FRAN) if table_for(room.user(seat), room.quiz.table_id)]
    close(room)

    assert seeing == [EVA]
    standings = [cell(room, seat).standing for seat in (ANA, EVA, FRAN)]
    assert standings == [Standing.ABSENT, Standing.MARK, Standing.NOTHING]


def test_mondays_class_does_not_use_up_tuesdays_terms(room, client):
    room.start(sections=[room.a]).begin().turn(EVA)

    made = [post(client, room.quizzes, sections=[name], only_new=True).json() for name in "BA"]

    tuesdays, next_weeks = (Quiz.objects.get(pk=each["id"]) for each in made)
    assert (tuesdays.terms.count(), next_weeks.terms.count()) == (4, 3)
    assert [each["title"] for each in made] == ["Quiz 1", "Quiz 2"]
    assert tuesdays.activity.column == room.quiz.activity.column


def test_a_draft_is_unseen_and_takes_its_terms_and_students_when_it_opens(room, client):
    draft = post(client, room.quizzes, draft=True, planned_on="2030-01-07").json()
    at = f"{room.quizzes}{draft['id']}/"
    assert (draft["table"], draft["draft"]) == (None, True)
    assert not queries.quizzes_for(room.user(ANA), room.course).exists()
    assert post(client, f"{at}marks/close/").status_code == 404
    Term.objects.create(topic=room.course.topics.get(), text="Gravity", description="It pulls.")
    Place.objects.create(course=room.course, name="Late", group=0, section=room.b)

    opened = client.put(at, {"sections": ["B"], "title": "Ours"}, "application/json").json()

    quiz = Quiz.objects.get()
    assert (opened["draft"], opened["sections"], opened["title"]) == (False, ["B"], "Ours")
    assert (quiz.terms.count(), quiz.participants.count()) == (5, 5)


def test_a_draft_that_cannot_be_played_stays_a_draft(room, client):
    draft = post(client, room.quizzes, draft=True, topics=[999]).json()

    reply = post(client, f"/api/v1/courses/{room.course.pk}/activities/{draft['activity']}/open/")

    assert reply.json()["code"] == "no_terms"
    assert Quiz.objects.get().is_draft
    assert client.delete(f"{room.quizzes}{draft['id']}/").status_code == 204
    assert not room.course.columns.exists()


def test_the_form_asks_who_is_in_the_room_and_keeps_a_draft(room, client):
    new, topics = (
        reverse("quiz:new", args=[room.course.pk]),
        {"topics": room.course.topics.get().pk},
    )
    assert "Tick the sections" in client.post(new, topics).text

    client.post(new, {**topics, "sections": room.b.pk, "writing_seconds": 90, "draft": ""})

    edit = reverse("quiz:edit", args=[room.course.pk, Quiz.objects.get().pk])
    shown = client.get(edit).context["form"]
    assert (shown["sections"].value(), shown["writing_seconds"].value()) == ([room.b.pk], 90)


def test_the_writing_time_is_an_option(room, client):
    room.quiz = Quiz.objects.get(pk=post(client, room.quizzes, writing_seconds=90).json()["id"])

    room.begin().do("spin").wait()

    assert room.state.play.until - room.now == 90_000
    assert post(client, room.quizzes, writing_seconds=5).status_code == 400
    assert not audit.run().problems


@pytest.mark.parametrize(("role", "sees_marks"), [("teacher", True), ("assistant", False)])
def test_a_post_runs_its_sections_quizzes_and_no_others(room, client, make_user, role, sees_marks):
    own = make_user("own", role="teacher")
    posts.appoint(
        course=room.course, teacher=room.teacher, username="own", role=role, sections=[room.a]
    )
    others = [room.start(sections=chosen).quiz for chosen in ([room.b], [])]
    client.force_login(own)

    room.quiz = Quiz.objects.get(pk=post(client, room.quizzes).json()["id"])
    room.teacher = own
    room.begin().turn(EVA)

    def opens(quiz):
        at = f"{room.quizzes}{quiz.pk}/"
        pages = (quiz.get_absolute_url(), f"{at}code/", f"/api/v1/tables/{quiz.table_id}/")
        return [client.get(address).status_code == 200 for address in (*pages, f"{at}marks/")]

    assert room.quiz.activity.section_ids == [room.a.pk]
    assert opens(room.quiz) == [True, True, True, sees_marks]
    assert [opens(quiz) for quiz in others] == [[False] * 4] * 2
    assert post(client, room.quizzes, sections=["B"]).status_code == 400


def test_an_assistants_console_has_no_part_of_an_id(room, make_user):
    room.course.places.filter(pk=room.places[HUGO].pk).update(name="Gil", national_id="12345678Z")
    assert "78Z" in str(room.start().frame())
    make_user("own")
    posts.appoint(course=room.course, teacher=room.teacher, username="own", role="assistant")

    assert "78Z" not in str(room.start().frame())


def test_the_gradebooks_rulings_reach_the_quizs_own_pages_and_the_last_word_stands(room, client):
    room.start().begin().turn(EVA)
    close(room)
    excused = {"given": Given(Standing.EXCUSED), "reason": "Left ill"}
    column = room.quiz.activity.column
    rulings.rule(column=column, teacher=room.teacher, place=room.places[EVA], **excused)
    client.force_login(room.user(EVA))

    [own] = client.get(f"/api/v1/courses/{room.course.pk}/my-marks/").json()["quizzes"]
    assert (own["result"]["mark"], own["result"]["computed"]) == (None, 10)
    assert results_of(room.quiz).line_of(EVA).mark is None

    by = {"quiz": room.quiz, "teacher": room.teacher, "reason": "She stayed"}
    closing.reopen(**by)
    corrections.override_mark(**by, number=EVA, mark=8)
    close(room)
    assert (cell(room, EVA).value, cell(room, EVA).reason) == (8, "She stayed")


def test_released_programs_still_find_the_policy_and_the_payments_in_their_rows(room, client):
    gradebook = f"/api/v1/courses/{room.course.pk}/gradebook/"
    Preferences.objects.create(course=room.course, policy="best")
    assert client.get(gradebook).json()["policy"] == "best"

    client.put(gradebook, {"policy": "absent_is_zero"}, "application/json")
    room.start().begin().turn(EVA)
    close(room)

    assert Preferences.objects.get().policy == "absent_is_zero"
    assert FinalMark.objects.get(participant__number=EVA).credits_paid == 140
