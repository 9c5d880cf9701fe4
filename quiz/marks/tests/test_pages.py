import io
import re
from datetime import timedelta
from decimal import Decimal

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.courses.models import Course, Place, Upload
from quiz.marks.tests.classroom import NUMBER, TURNS

GRADEBOOK = "DNI;Alumno;Quiz 1;Quiz 2\n12345612;Gil;{};\n99999999;Zoe Zeta;;\n"
MOODLE = "Identifier,Email address,Grade,Maximum Grade\nParticipant 7,gil@example.org,,10.00\n"


def url(name, quiz, *more):
    return reverse(f"marks:{name}", args=[quiz.course_id, quiz.pk, *more])


def uploaded(client, address, text):
    file = SimpleUploadedFile("Notas junio.csv", text.encode())
    return client.post(address, {"file": file}, follow=True)


def submitted(client, preview, **changes):
    shown = {field.name: field.value() for field in preview.context["form"]}
    data = {name: "" if value is None else value for name, value in shown.items()}
    address = "{PATH_INFO}?{QUERY_STRING}".format_map(preview.request)
    return client.post(address, {**data, "download": "", **changes})


def test_a_closed_quiz_suggests_opening_the_topics_that_it_played(teachers, room, quiz):
    room.close(quiz)
    assert "Choose the topics to open" in teachers.get(url("quiz", quiz)).text

    room.course.topics.update(is_open=True)

    assert "Choose the topics to open" not in teachers.get(url("quiz", quiz)).text


def test_the_workbook_has_a_sensible_name_and_keeps_names_as_text(teachers, room, quiz):
    Place.objects.filter(name="Ana").update(name="=HYPERLINK(1)")
    room.close(quiz)

    response = teachers.get(url("download", quiz, "xlsx"), headers={"Accept-Language": "es"})

    assert 'filename="Redes 2oB - manana - Quiz 1.xlsx"' in response["Content-Disposition"]
    book = openpyxl.load_workbook(io.BytesIO(response.content))
    assert book.sheetnames == ["Notas", "Grupos", "Turnos"]
    assert (book["Notas"]["B2"].data_type, book["Notas"]["G8"].value) == ("s", 6.67)
    assert book["Notas"]["G9"].value is None


def test_the_marks_column_is_headed_in_the_readers_language(teachers, quiz):
    assert ">Nota</th>" in teachers.get(url("quiz", quiz), headers={"Accept-Language": "es"}).text


def test_a_student_sees_their_own_marks_and_nobody_elses(client, room, quiz):
    room.override(quiz, "Fran", Decimal("7.25"), "<b>Well argued</b>")
    room.worked_example(title="In play", ended_at=None)
    client.force_login(room.places["Fran"].user)

    page = client.get(reverse("marks:mine", args=[room.course.pk])).text

    assert all(text in page for text in ("7.25", "socket", "&lt;b&gt;Well", "Provisional"))
    assert not any(text in page for text in ("Eva", "123456", "In play"))
    assert client.get(url("quiz", quiz)).status_code == 404


def test_a_quiz_is_found_only_through_its_own_course(teachers, room, quiz):
    other = Course.objects.create(name="Other")
    other.teachers.add(room.teacher)

    assert teachers.get(reverse("marks:quiz", args=[other.pk, quiz.pk])).status_code == 404


def test_saving_attendance_keeps_a_check_in_that_came_meanwhile(teachers, room, quiz):
    was = teachers.get(url("attendance", quiz)).context["was_present"]
    room.attend(quiz, present=[NUMBER["Hugo"]])

    teachers.post(url("attendance", quiz), {"was_present": was, "present": range(6)})

    assert room.marks(quiz).endswith("6.33 - 3.33")


def test_amending_a_turn_that_was_undone_leaves_its_successor_alone(teachers, quiz):
    form = teachers.get(url("turn", quiz, 1)).context["form"]
    sent = {name: form[name].value() for name in form.fields if form[name].value() is not None}
    sent |= {"void": "on", "reason": "Overheard"}

    stale = teachers.post(url("turn", quiz, 1), sent | {"term": "The undone turn's term"})
    assert "another has its number" in stale.text
    assert not quiz.turns.get(number=1).void

    teachers.post(url("turn", quiz, 1), sent)
    assert quiz.turns.get(number=1).void


def test_the_page_points_out_a_scorer_who_is_marked_absent(teachers, room):
    quiz = room.worked_example(absent=["Eva", "Hugo"])

    page = teachers.get(url("quiz", quiz)).text

    assert "Eva scored, but is marked absent" in page
    assert "Hugo scored" not in page


def test_a_latecomer_to_the_roster_is_added_given_a_group_and_marked(teachers, room, quiz):
    Place.objects.create(course=room.course, name="Iris")
    teachers.post(url("enrol", quiz))

    refused = teachers.post(url("attendance", quiz), {"everyone": ""})
    teachers.post(url("attendance", quiz), {"everyone": "", "group8": "0"})

    assert "Iris has no group" in refused.text
    assert room.marks(quiz).endswith("6.67 3.33 6.67")


@pytest.mark.parametrize(("language", "typed"), [("es", "7,5"), ("es", "7.5"), ("en", "7.5")])
def test_a_mark_is_typed_as_the_language_has_it(teachers, room, quiz, language, typed):
    data = {"mark": typed, "reason": "Excused"}

    teachers.post(url("student", quiz, 7), data, headers={"Accept-Language": language})

    assert room.marks(quiz).endswith(" 7.50")


def test_a_changed_choice_is_previewed_before_it_is_downloaded(teachers, quiz):
    preview = uploaded(teachers, url("upload", quiz), GRADEBOOK.format(""))
    assert all(text in preview.text for text in ("could go in any of", "Zoe Zeta", "Carlos"))

    second = submitted(teachers, preview, mark=3)
    assert "preview of your new choice" in second.text

    filled = submitted(teachers, second)
    assert "12345612;Gil;;6,67\n" in filled.text
    assert 'filename="Notas junio.csv"' in filled["Content-Disposition"]


def test_the_choice_is_remembered_by_heading_but_not_over_another_quizs_marks(teachers, room, quiz):
    def proposed(quiz, text):
        return uploaded(teachers, url("upload", quiz), text).context["layout"].chosen.get("mark")

    preview = uploaded(teachers, url("upload", quiz), "DNI;Lab;Aula\n12345612;;\n")
    submitted(teachers, submitted(teachers, preview, mark=2))

    assert proposed(quiz, "DNI;New;Lab;Aula\n12345612;;;5\n") == 3
    assert proposed(room.worked_example(), "DNI;Lab;Aula\n12345612;;\n") == 2
    assert proposed(room.worked_example(), "DNI;Lab;Aula\n12345612;;6,67\n") is None


def test_other_files_filled_meanwhile_do_not_free_a_quizs_column(teachers, room, quiz):
    def preview(quiz, text):
        return uploaded(teachers, url("upload", quiz), text)

    own = submitted(teachers, preview(quiz, "DNI;Participación\n12345612;\n")).text
    submitted(teachers, preview(quiz, MOODLE))
    submitted(teachers, preview(quiz, "Correo;Quiz\ngil@example.org;\n"))

    next_quizs = preview(room.worked_example(), own)

    assert next_quizs.context["plan"] is None
    assert "B (Participación) holds other marks" in next_quizs.text
    assert preview(quiz, own).context["layout"].chosen["mark"] == 1


def test_each_quiz_returns_to_its_own_column(teachers, room, quiz):
    second, text = room.worked_example(), "DNI;Lunes\n12345612;\n"
    for each, column in ((quiz, 1), (second, 2)):
        preview = uploaded(teachers, url("upload", each), text)
        text = submitted(teachers, submitted(teachers, preview, mark=column)).text

    previews = [uploaded(teachers, url("upload", each), text) for each in (quiz, second)]

    assert [preview.context["layout"].chosen["mark"] for preview in previews] == [1, 2]


@pytest.mark.parametrize(
    ("language", "box"),
    [
        ("en", "Allow updating records that have been modified more recently"),
        ("es", "Permitir la actualización de los registros que se han modificado recientemente"),
        ("fr", "Autorise la modification de données modifiées plus récemment"),
    ],
)
def test_moodles_worksheet_comes_with_the_box_to_tick(teachers, quiz, language, box):
    teachers.defaults["HTTP_ACCEPT_LANGUAGE"] = language

    assert box in uploaded(teachers, url("upload", quiz), MOODLE).text


def test_the_preview_shows_marks_on_the_columns_scale(teachers, quiz):
    preview = uploaded(teachers, url("upload", quiz), "DNI;Participation\n;/20\n12345612;\n")

    assert all(text in preview.text for text in ("is out of 20", "13.34"))


def test_a_gradebooks_assumed_encoding_can_be_changed(teachers, quiz):
    text = "DNI;Ad;Nota\n12345612;Ayşe Yılmaz;{}\n"
    file = SimpleUploadedFile("n.csv", text.format("").encode("cp1254"))
    preview = teachers.post(url("upload", quiz), {"file": file}, follow=True)
    assert "its encoding was assumed" in preview.text
    assert "Turkish (Windows 1254): Ayşe Yılmaz" in preview.text

    again = teachers.get(preview.request["PATH_INFO"], {"encoding": "cp1254"})

    assert "its encoding was assumed" not in again.text
    assert submitted(teachers, again).content == text.format("6,67").encode("cp1254")


def test_the_courses_marks_fill_a_gradebook_too(teachers, room, quiz):
    room.close(quiz)

    address = reverse("marks:upload", args=[room.course.pk])
    preview = uploaded(teachers, address, "DNI,Grupo,Nota\n12345612,,\n")

    assert submitted(teachers, preview).text == "DNI,Grupo,Nota\n12345612,,6.67\n"


def test_a_bad_upload_says_why_and_is_not_kept(teachers, quiz):
    assert "this is a PDF file" in uploaded(teachers, url("upload", quiz), "%PDF-1.7").text
    assert not Upload.objects.exists()


def test_an_upload_that_has_expired_must_be_sent_again(teachers, quiz):
    preview = uploaded(teachers, url("upload", quiz), GRADEBOOK.format(""))
    Upload.objects.update(expires_at=timezone.now() - timedelta(minutes=1))

    assert "Upload it again" in teachers.get(preview.request["PATH_INFO"], follow=True).text


def test_one_click_makes_a_quiz_of_the_weakest_terms(teachers, room, quiz):
    address = reverse("marks:insights", args=[room.course.pk])

    teachers.post(address, {"term": teachers.get(address).context["weakest"]})

    made = room.course.quizzes.latest("pk")
    assert {term.text for term in made.terms.all()} == {"latencia", "trama", "socket"}


def test_one_click_makes_a_modulopoly_edition_of_them(teachers, room, quiz):
    page = teachers.get(reverse("marks:insights", args=[room.course.pk]))
    [address] = re.findall(r'formaction="([^"]+)"', page.text)

    made = teachers.post(address, {"term": page.context["weakest"]}, follow=True)

    assert made.context["edition"].questions.count() == 3


@pytest.mark.parametrize("page", ["gradebook", "insights"])
def test_an_empty_page_leads_to_the_activities(teachers, room, page):
    assert (
        "Go to the activities" in teachers.get(reverse(f"marks:{page}", args=[room.course.pk])).text
    )


def test_an_unfinished_quiz_leads_back_to_its_console(teachers, room):
    assert (
        "Back to the console" in teachers.get(url("quiz", room.worked_example(ended_at=None))).text
    )


def test_pages_cost_the_same_queries_whatever_the_history(client, room, quiz):
    def queries(shown):
        course = [room.course.pk]
        pages = [
            (room.teacher, url("quiz", shown)),
            (room.teacher, url("attendance", shown)),
            (room.teacher, reverse("marks:gradebook", args=course)),
            (room.teacher, reverse("marks:insights", args=course)),
            (room.places["Eva"].user, reverse("marks:mine", args=course)),
        ]
        counts = []
        for user, address in pages:
            client.force_login(user)
            client.get(address)
            with CaptureQueriesContext(connection) as made:
                assert client.get(address).status_code == 200
            counts.append(len(made))
        return counts

    room.close(quiz)
    few = queries(quiz)
    room.places |= {n: Place.objects.create(course=room.course, name=n, group=0) for n in "XYZ"}
    for _ in range(3):
        room.close(later := room.worked_example(turns=TURNS * 3))

    assert queries(later) == few
