import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.courses.services import posts
from classroom.gradebook.services import columns
from testing.semester import add_activities, add_students

OWN = "DNI;Week 2;Lab /20\n12345600;;\n12345602;;\n"


def url(term, name, *more):
    return reverse(f"gradebook:{name}", args=[term.course.pk, *more])


def put(client, address, **body):
    return client.put(address, body, content_type="application/json")


def file(text=OWN):
    return SimpleUploadedFile("own.csv", text.encode())


def submitted(client, preview, **changes):
    shown = {field.name: field.value() for field in preview.context["form"]}
    data = {name: "" if value is None else value for name, value in shown.items()}
    address = "{PATH_INFO}?{QUERY_STRING}".format_map(preview.request)
    return client.post(address, {**data, "download": "", **changes})


@pytest.fixture
def weeks(term):
    term.played("Week 1", "A", Ana=9)
    first = term.played("Week 1", "B", Carlos=5)
    return [first.column, term.played("Week 2", Ana=6, Carlos=8).column]


def test_a_column_by_hand_is_pasted_checked_and_saved(teachers, term):
    made = teachers.post(url(term, "new_column"), {"title": "Lab", "kind": "talks"})

    page = teachers.post(made.url, {"paste": "", "pasted": "Bea\t14\nZoe\t3", "out_of": 20})
    assert "“Zoe” is not one student" in page.text
    assert term.row("Bea") == "- = None"
    teachers.post(made.url, {f"mark{b.row.place.pk}": b.text for b in page.context["form"].boxes()})

    assert term.row("Bea") == "7.00 = 7.00"


def test_typing_saves_only_what_was_changed_and_nothing_if_one_is_wrong(teachers, term, weeks):
    ana, bea = (term.places[name].pk for name in ("Ana", "Bea"))
    address = url(term, "column", weeks[1].pk)
    sent = {f"was{ana}": "6.00", f"mark{ana}": "6.00", f"was{bea}": "Absent", "reason": "Oral"}
    term.rule(weeks[1], "Ana", "10")  # by a colleague, meanwhile

    assert "“77” is not a mark" in teachers.post(address, {**sent, f"mark{bea}": "77"}).text
    assert term.row("Bea") == "absent absent = None"
    teachers.post(address, {**sent, f"mark{bea}": "7"})

    assert [term.row(name).split()[1] for name in ("Ana", "Bea")] == ["10.00", "7.00"]


def test_a_cell_needs_a_reason_and_the_student_reads_it(teachers, term, weeks):
    address = url(term, "cell", weeks[0].pk, term.places["Bea"].pk)
    assert "Give a reason" in teachers.post(address, {"standing": "excused"}).text
    assert "A mark goes" in teachers.post(address, {"standing": "mark", "reason": "Why"}).text
    teachers.post(address, {"standing": "excused", "reason": "<b>Flu</b>"})

    teachers.force_login(term.places["Bea"].user)
    page = teachers.get(url(term, "mine")).text

    assert all(text in page for text in ("Excused", "&lt;b&gt;Flu", "Absent"))
    assert "9.00" not in page


def test_the_weights_page_saves_every_kind(teachers, term, weeks):
    forms = teachers.get(url(term, "weights")).context["forms"]
    sent = {field.html_name: field.value() for form in forms for field in form}

    teachers.post(url(term, "weights"), {**sent, "talks-drop": 1})

    assert term.row("Ana") == "9.00 6.00 = 9.00"


def test_the_workbook_has_numbers_and_says_why(teachers, term, weeks):
    term.rule(weeks[0], "Bea", "excused", "Flu")

    reply = teachers.get(url(term, "download", "xlsx"), {"section": term.sections["A"].pk})

    marks, remarks, _weights = (
        list(s.values) for s in openpyxl.load_workbook(io.BytesIO(reply.content))
    )
    assert [row[3:] for row in marks] == [
        ("Section", "Week 1", "Week 2", "Course mark"),
        ("A", 9, 6, 7.5),
        ("A", None, None, None),
    ]
    assert [row[4:] for row in remarks[1:]] == [
        ("Week 1", "Excused", "Flu"),
        ("Week 2", "Absent", None),
    ]


def test_a_column_fills_the_one_that_has_its_title(teachers, term, weeks):
    preview = teachers.post(
        url(term, "upload"), {"file": file(), "marks": weeks[1].pk}, follow=True
    )

    assert (
        submitted(teachers, preview).text == "DNI;Week 2;Lab /20\n12345600;6,00;\n12345602;8,00;\n"
    )


def test_several_fill_one_file_and_return_to_their_columns(teachers, term, weeks):
    def preview():
        marks = [weeks[0].pk, weeks[1].pk, "course"]
        return teachers.post(url(term, "upload"), {"file": file(), "marks": marks}, follow=True)

    assert submitted(teachers, preview()).text.splitlines() == [
        "DNI;Week 2;Lab /20;Week 1;Course mark",
        "12345600;6,00;;9,00;7,50",
        "12345602;8,00;;5,00;6,50",
    ]
    assert "already used" in submitted(teachers, preview(), mark0=1).text
    moved = submitted(teachers, submitted(teachers, preview(), mark0=2)).text
    assert moved.splitlines()[1] == "12345600;6,00;18,00;7,50"
    assert submitted(teachers, preview()).text == moved


def test_a_program_fills_several_but_not_into_moodles_worksheet(teachers, term, weeks):
    address = f"{term.api}gradebook/template/"
    asked = {"marks": [weeks[0].pk, "course"], "into": ["B", ""]}
    moodle = "Identifier,Email address,Grade,Maximum Grade\nParticipant 7,ana@example.org,,10\n"

    assert "12345600;9,00;;7,50" in teachers.post(address, {"file": file(), **asked}).text
    assert "takes one mark" in teachers.post(address, {"file": file(moodle), **asked}).text


def test_a_program_keeps_the_whole_gradebook(teachers, term, weeks):
    at, ana = f"{term.api}gradebook/", term.places["Ana"].pk
    lab = teachers.post(f"{at}columns/", {"title": "Lab"}, "application/json").json()["id"]
    put(teachers, f"{at}weights/other/", weight=100)
    entered = put(teachers, f"{at}columns/{lab}/marks/", students=[{"place": ana, "mark": 4}])
    cell = f"{at}columns/{weeks[1].pk}/students/{ana}/"
    ruled = put(teachers, cell, standing="excused", reason="Flu")

    [row, _bea] = teachers.get(f"{at}table/", {"section": "A"}).json()["students"]

    assert (entered.json(), ruled.json()["mark"]) == ({"changed": 1}, 6.5)
    assert [each["mark"] for each in row["cells"]] == [9, None, 4]
    assert (row["kinds"], row["section"]) == ({"talks": 9, "other": 4}, "A")
    assert put(teachers, cell, standing="absent", mark=3, reason="Both").status_code == 400
    assert put(teachers, cell, standing=None).json()["mark"] == 5.75


def test_a_sections_teacher_has_its_students_alone(client, term, weeks, make_user):
    client.force_login(make_user("own", role="teacher"))
    posts.appoint(**term.by, username="own", role="teacher", sections=[term.sections["A"]])
    term.played("Only theirs", "B")
    lab = columns.add(**term.by, title="Lab")
    at = f"{term.api}gradebook/"
    pages = [url(term, "book"), url(term, "download", "csv"), url(term, "column", lab.pk)]

    for address in (*pages, at, f"{at}table/"):
        text = client.get(address).text
        assert "Ana" in text
        assert not any(theirs in text for theirs in ("Carlos", "12345602", "Only theirs"))
    assert "12345602;;" in client.post(f"{at}template/", {"file": file(), "mark": "B"}).text
    carlos = [{"place": term.places["Carlos"].pk, "mark": 1}]
    assert put(client, f"{at}columns/{lab.pk}/marks/", students=carlos).status_code == 400
    assert put(client, at, policy="best").status_code == 404
    assert client.post(url(term, "book"), {"policy": "best"}).status_code == 404


@pytest.mark.slow
def test_300_students_and_200_activities_cost_the_queries_of_a_few(teachers, term, weeks):
    ana = term.places["Ana"].pk
    pages = [
        *(url(term, "book"), url(term, "download", "csv"), url(term, "student", ana)),
        *(url(term, "column", weeks[0].pk), url(term, "row", ana)),
        *(f"{term.api}gradebook/table/", reverse("activities:list", args=[term.course.pk])),
    ]

    def queries(mark):
        counts = []
        for address in pages:
            with CaptureQueriesContext(connection) as made:
                assert teachers.get(address).status_code == 200
            counts.append(len(made))
        with CaptureQueriesContext(connection) as made:
            term.rule(weeks[0], "Ana", mark)
        return [*counts, len(made)]

    queries("1")
    few = queries("2")
    add_students(term.course, 296)
    add_activities(term.course, "talks", 197)

    assert queries("3") == few
