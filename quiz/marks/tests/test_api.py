import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from quiz.marks.tests.classroom import NUMBER


@pytest.fixture
def call(teachers, quiz):
    def send(method, path, data=None):
        address = (
            f"/api/v1/courses/{quiz.course_id}/{path.replace('@', f'quizzes/{quiz.pk}/marks')}"
        )
        return getattr(teachers, method)(address, data, content_type="application/json")

    return send


def test_a_quiz_is_corrected_closed_and_read_in_the_gradebook(call):
    turn = {"askers": [2, 3], "guesser": NUMBER["Fran"], "words_heard": 4, "reason": "Was right"}
    call("put", "@/turns/4/", turn)
    call("post", "@/attendance/", {"present": [NUMBER["Hugo"]]})
    call("put", "@/students/0/", {"mark": 2.5, "reason": "Read the term aloud"})

    closed = call("post", "@/close/").json()
    book = call("put", "gradebook/", {"policy": "best"}).json()

    expected = [2.5, 9, 8, 8, 10, 10, 5, 5]
    assert closed["final"]
    assert [student["mark"] for student in closed["students"]] == expected
    assert [student["mark"] for student in book["students"]] == expected
    assert call("put", "@/turns/4/", turn).json()["code"] == "quiz_closed"
    assert not call("post", "@/reopen/", {"reason": "A complaint"}).json()["final"]


@pytest.mark.parametrize("mark", [-1, 10.5, 1e30, 1.234, "NaN", True, []])
def test_a_bad_mark_is_refused(call, mark):
    assert call("put", "@/students/0/", {"mark": mark, "reason": "Why"}).status_code == 400


def test_a_student_reads_only_their_own(call, teachers, room, quiz):
    room.close(quiz)
    teachers.force_login(room.places["Fran"].user)

    own = call("get", "my-marks/").json()

    assert own["mark"] == 6.33
    assert own["quizzes"][0]["result"]["awards"] == [
        {"turn": 3, "term": "socket", "points": 3, "guessed": True}
    ]
    assert {call("get", path).status_code for path in ("@/", "gradebook/", "insights/")} == {404}


def test_insights_and_downloads(call):
    assert call("get", "insights/").json()["terms"][0]["name"] == "latencia"
    assert "Gil,gil@example.org,0,0,6.67,6.67" in call("get", "@/download/csv/").text
    assert call("get", "@/download/exe/").status_code == 404


def test_a_gradebook_is_previewed_and_filled(teachers, quiz):
    def send(path, **choice):
        file = SimpleUploadedFile("n.csv", b"DNI,Quiz A,Quiz B\n12345612,,\n")
        address = f"/api/v1/courses/{quiz.course_id}/quizzes/{quiz.pk}/marks/{path}"
        return teachers.post(address, {"file": file, **choice})

    assert send("template/").json()["code"] == "ambiguous_file"
    assert send("template/preview/", mark="C").json()["columns"] == ["C (Quiz B)"]
    assert send("template/", mark="Quiz B").text.endswith("12345612,,6.67\n")


def test_a_layout_is_remembered_once_a_file_is_filled(teachers, room, quiz):
    def send(quiz, text, path="", **choice):
        address = f"/api/v1/courses/{quiz.course_id}/quizzes/{quiz.pk}/marks/template/{path}"
        return teachers.post(address, {"file": SimpleUploadedFile("n.csv", text), **choice})

    blank = b"DNI,Lab,Aula /20\n12345612,,\n"
    send(quiz, blank, "preview/", mark="C")
    assert send(quiz, blank).json()["code"] == "ambiguous_file"

    filled = send(quiz, blank, mark="C").content

    assert filled.endswith(b"12345612,,13.34\n")
    assert send(quiz, blank).content == send(quiz, filled, id="DNI").content == filled
    assert "holds other marks" in send(room.worked_example(), filled).json()["detail"]


def test_an_amendment_moves_the_groups_points_and_says_whether_it_changed_anything(call):
    turn = {"askers": [0, 1], "guesser": NUMBER["Fran"], "words_heard": 4, "reason": "Sat there"}

    answers = [
        call("put", "@/turns/3/", {**turn, **more}).json()
        for more in ({}, {"guesser_group": 0}, {})
    ]

    assert [answer["changed"] for answer in answers] == [False, True, False]
    assert [group["points"] for group in answers[-1]["groups"]] == [9, 0]
    assert call("put", "@/turns/3/", {**turn, "guesser_group": 2}).status_code == 400
