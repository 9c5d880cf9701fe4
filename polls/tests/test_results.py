import io
from fractions import Fraction

import openpyxl
import pytest

from accounts.courses.models import Post
from accounts.courses.services import courses
from accounts.ledger.queries import balance
from accounts.models import Role
from classroom.activities import services as activities
from classroom.bank import services as bank
from classroom.bank.queries import questions_open_to
from classroom.bank.tests.examples import EIGHT
from classroom.learning.models import Outcome
from live import jobs
from polls.models import Poll
from polls.services import planning
from polls.tests.room import RIGHT, refused
from tables import audit


def correct(room, number, **body):
    response = room.client().patch(f"{room.api}questions/{number}/", body, "application/json")
    assert response.status_code == 200, response.json()


def test_taking_part_is_the_share_answered_since_checking_in(room):
    room.open("choice", "opinion", "open").do("check_in", "Ana", code=room.code)
    room.do("ask").answer("Ana", "Quito")
    for name in ("Bea", "Carlos"):
        room.do("check_in", name, code=room.code)
    room.answer("Carlos", "Lima")
    room.do("ask").answers(Ana="3", Bea="3").do("ask").do("check_in", "Dani", code=room.code)

    room.do("end")

    # Bea missed the question that was open when she came, and Dani came after them all.
    expected = {"Ana": 6.67, "Bea": 5, "Carlos": 3.33, "Eva": None, "Fran": None}
    assert room.stored_marks() == expected


def test_right_answers_give_the_mean_score_of_the_scored_questions(room):
    partly = {"choice": ["Cusco"], "several": ["2", "3", "4"], "matching": ["Madrid", None, None]}
    room.start(*EIGHT, marking="right_answers")
    for kind, right in RIGHT.items():
        room.do("ask").answer("Ana", *right)
        if kind in partly:
            room.answer("Bea", *partly[kind])

    room.do("end")

    ana, bea, carlos = room.results.lines[:3]
    assert (ana.score, bea.score) == (6, Fraction(1, 4) + Fraction(2, 3) + Fraction(1, 3))
    assert [str(line.mark) for line in (ana, bea, carlos)] == ["10.00", "2.08", "0.00"]
    assert (balance(room.user("Ana")), balance(room.user("Bea"))) == (8 * 2 + 6 * 3, 3 * 2 + 3)
    assert (
        "10 × 1.25 ÷ 6 = 2.08" in room.client("Bea").get(f"{room.page}answers/{bea.place.pk}/").text
    )
    assert "See the answers" in room.client("Bea").get(f"/courses/{room.course.pk}/my-marks/").text


def test_a_changed_key_and_a_voided_question_carry_through_and_take_no_credit_back(room):
    room.start("choice", "number", marking="right_answers", podium=True)
    room.do("ask").answers(Ana="Lima", Bea="Quito").do("reveal")
    room.do("ask").answers(Ana="3.14", Bea="1").do("end")
    assert (room.stored_marks()["Ana"], balance(room.user("Ana"))) == (10, 10)

    correct(room, 0, key=room.reply("Quito", number=0))
    assert (room.stored_marks()["Ana"], room.stored_marks()["Bea"]) == (5, 5)
    assert room.projector["leaders"] == [[1, 1000]]
    correct(room, 1, void=True)
    assert (room.stored_marks()["Ana"], room.stored_marks()["Bea"]) == (0, 10)
    correct(room, 0, void=True)
    assert room.stored_marks() == {}

    assert (balance(room.user("Ana")), balance(room.user("Bea"))) == (10, 7)
    room.bank["choice"].refresh_from_db()
    assert room.bank["choice"].content == EIGHT["choice"]
    assert audit.run().problems == []


def test_a_close_answer_earns_nothing_until_it_is_accepted_and_the_bank_remembers(room):
    room.start("text", marking="right_answers").do("ask")
    room.answers(Ana="nitrtao", Bea="Nitrtao", Carlos="nitrito").do("reveal")
    [(text, times)] = room.view()["close"]
    assert (times, room.do("end").stored_marks()["Ana"]) == (2, 0)

    body = {"text": text, "right": True}
    room.client().post(f"{room.api}questions/0/settle/", body, "application/json")

    assert [room.stored_marks()[name] for name in ("Ana", "Bea", "Carlos")] == [10, 10, 0]
    room.start("text").do("ask").answer("Ana", "nitrtao")
    assert room.do("reveal").view("Ana")["score"] == 1


def test_the_results_and_the_workbook_have_each_spread_and_each_students_answers(room):
    room.start("choice", "open").do("ask").answers(Ana="Quito", Bea="Quito", Carlos="Lima")
    room.do("ask").answer("Ana", "=1+1").send({"type": "tick", "seat": 5, "present": False})
    teacher = room.do("end").client()

    first = teacher.get(f"{room.api}results/").json()["questions"][0]
    assert first["commonest_wrong"] == {"text": "Quito", "times": 2}
    assert {"text": "Lima", "right": True, "counts": [1]} in first["spread"]
    assert "Commonest wrong answer: Quito (× 2)" in teacher.get(f"{room.page}results/").text
    book = openpyxl.load_workbook(io.BytesIO(teacher.get(f"{room.page}results.xlsx").content))
    marks, answers = (list(book[name].values) for name in ("Marks", "Answers"))
    assert (marks[1][1:5], marks[6][4:]) == (("Ana", 2, 0, 10), (None, "Absent"))
    assert answers[1] == ("Ana", "Quito", 0, "=1+1", None)
    assert book["Answers"]["D2"].data_type == "s"

    teacher.post(f"{room.page}marking/", {"marking": "right_answers"})
    assert (room.stored_marks()["Ana"], room.stored_marks()["Carlos"]) == (0, 10)


@pytest.fixture
def sections(room):
    monday, tuesday = (room.course.sections.create(name=name) for name in ("Monday", "Tuesday"))
    room.course.places.update(section=tuesday)
    room.course.places.filter(name__in=["Ana", "Bea"]).update(section=monday)
    return monday, tuesday


def test_a_sections_poll_is_for_nobody_else_until_they_are_let_in(room, sections):
    body = {"questions": [room.bank["choice"].pk], "sections": ["Monday"]}
    made = room.client().post(f"/api/v1/courses/{room.course.pk}/polls/", body, "application/json")
    room.poll = Poll.objects.get(pk=made.json()["id"])
    room.do("tick_everyone").do("ask")
    assert (room.frame("Eva")["legal"], "question" in room.view("Eva")) == ([], False)
    assert room.client("Eva").get(room.page).url.endswith("/waiting/")

    activities.let_in(activity=room.poll.activity, teacher=room.teacher, place=room.places["Eva"])
    room.do("check_in", "Eva", code=room.code).answer("Eva", "Lima").do("end")

    assert room.stored_marks() == {"Ana": 0, "Bea": 0, "Eva": 10}


def test_an_assistant_runs_a_poll_and_a_sections_teacher_sees_only_their_own(
    room, sections, make_user
):
    room.users |= {name: make_user(name, role=Role.TEACHER) for name in ("aide", "monday")}
    room.course.posts.create(user=room.users["aide"], role=Post.Role.ASSISTANT, whole_course=True)
    post = room.course.posts.create(user=room.users["monday"], role=Post.Role.TEACHER)
    Post.objects.filter(pk=post.pk).update(whole_course=False)
    post.sections.add(sections[0])

    room.start("choice").do("ask", "aide").do("end", "aide")

    assert room.client("aide").get(f"{room.api}results/").status_code == 404
    limited = room.client("monday")
    students = limited.get(f"{room.api}results/").json()["students"]
    assert [each["name"] for each in students] == ["Ana", "Bea"]
    voiding = limited.patch(f"{room.api}questions/0/", {"void": True}, "application/json")
    assert (voiding.status_code, room.frame("monday")["legal"]) == (404, [])


def test_a_draft_is_hidden_and_takes_its_questions_as_they_are_when_it_is_opened(room):
    teacher, question = room.client(), room.bank["number"]
    form = {"questions": [question.pk], "marking": "taking_part", "anonymous": "all", "draft": ""}
    teacher.post(f"/courses/{room.course.pk}/polls/new/", form)
    room.poll = Poll.objects.get()
    assert room.client("Ana").get(room.api).status_code == 404
    assert 'value="all" selected' in teacher.get(f"{room.page}edit/").text

    def rewrite(kind):
        chosen = {"question_id": question.pk, "content": EIGHT[kind]}
        bank.change(course=room.course, teacher=room.teacher, **chosen)

    rewrite("text")
    activities.open_draft(activity=room.poll.activity, teacher=room.teacher)
    rewrite("open")

    room.poll.refresh_from_db()
    seen = room.do("tick_everyone").do("ask").view("Ana")
    assert (seen["question"]["kind"], seen["scene"]["anonymous"]) == ("text", True)


def test_a_poll_can_be_deleted_until_it_has_given_marks(room):
    room.start("choice").do("ask").answer("Ana", "Lima")
    table = room.poll.table
    planning.delete_poll(poll=room.poll, teacher=room.teacher)
    table.refresh_from_db()
    assert (table.closed, balance(room.user("Ana")), Poll.objects.count()) == (True, 0, 0)

    room.start("choice").do("ask").do("end")
    with refused("has_marks"):
        planning.delete_poll(poll=room.poll, teacher=room.teacher)
    assert room.frame()["view"]["scene"]["phase"] == "over"

    courses.erase(course=room.course, teacher=room.teacher, name=room.course.name)
    assert (Poll.objects.count(), audit.run().problems) == (0, [])


def test_how_each_student_did_is_reported_and_keys_stay_out_of_practice_until_the_end(room):
    def reported():
        jobs.hurry()
        return set(Outcome.objects.values_list("place__name", "question", "score"))

    room.course.topics.update(is_open=True)
    choice, number = room.bank["choice"], room.bank["number"]
    room.start("choice", "number", anonymous=["number"])
    room.do("ask").answers(Ana="Lima", Bea="Quito").do("reveal").do("ask").answers(Ana="3")
    assert not {choice, number} & set(questions_open_to(room.users["Ana"], room.course))

    room.do("end")
    assert reported() == {("Ana", choice.pk, 1), ("Bea", choice.pk, 0)}
    assert {choice, number} <= set(questions_open_to(room.users["Ana"], room.course))

    room.do("undo")
    assert reported() == set()
