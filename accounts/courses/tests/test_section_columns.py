"""Sections as they come with a roster's file."""

import io
from functools import partial

import pytest
from django.core.management import call_command
from openpyxl import Workbook

from accounts.courses.importing.roster import ROSTER
from accounts.courses.services import sections
from accounts.courses.tests.classroom import ANA, BRUNO, CARLA, WEI, import_roster, place, url
from accounts.courses.tests.test_api import caller
from accounts.heavy import parcels
from documents.tabular import ALL_SHEETS, AmbiguousColumns, Choice

PEOPLE = {ANA: "Ana Abad", BRUNO: "Bruno Bravo", CARLA: "Carla Cano", WEI: "Wei Wang"}
MOODLE = ["Theory A, Lab 1", "Theory A, Lab 2", "Theory B, Lab 3", "Theory B, Lab 4"]


def listing(cells, heading="Grupos"):
    rows = [f'{dni},{name},"{c}"' for (dni, name), c in zip(PEOPLE.items(), cells, strict=True)]
    return "\n".join([f"DNI,Name,{heading}", *rows])


def sorted_as(course):
    return [str(each.section or "-") for each in course.places.order_by("pk")]


@pytest.mark.parametrize(
    "heading",
    [
        "Grupos",
        "Groups",
        "Section",
        "Unidad",
        "Classe",
        "Grupo de prácticas",
        "Groupe(s)",
        "Secció",
    ],
)
def test_the_headings_of_a_column_of_sections(course, teacher, heading):
    import_roster(course, teacher, listing("AABB", heading))

    assert sorted_as(course) == list("AABB")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Group", "0101"),
        ("Grupos", ["", "No groups", "-", ""]),
        ("Grupo sanguíneo", "AABB"),
        ("Puntos de grupo", "4747"),
    ],
)
def test_what_is_no_column_of_sections(course, teacher, heading, cells):
    plan = import_roster(course, teacher, listing(cells, heading))

    assert (plan.sections, course.sections.count()) == ([], 0)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("AAAA", "AAAA"),
        ("1122", "1122"),
        (["A", "a", "B", ""], "AAB-"),
        (["All, A", "All, A", "All, B", "All, B"], "AABB"),
        (["Team, A", "A", "A", "B, Team"], "AAAB"),
        (["A", "A and B", "B", "B"], "AABB"),
        (["R and D"] * 2 + ["B"] * 2, ["R and D"] * 2 + ["B"] * 2),
        (MOODLE, ["Theory A"] * 2 + ["Theory B"] * 2),
    ],
)
def test_the_names_that_are_presumed_to_be_sections(course, teacher, cells, expected):
    import_roster(course, teacher, listing(cells))

    assert sorted_as(course) == list(expected)


def test_two_columns_of_groups_raise_no_doubt_and_the_command_prints_neither(tmp_path, capsys):
    text = f"DNI,Name,Group,Classe,Unidad\n{ANA},Ana Abad,1,x,1ºA\n"
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")

    call_command("read_roster", tmp_path / "class.csv")

    assert tuple(capsys.readouterr()) == (f"id,name,email,group\n{ANA},Ana Abad,,0\n", "")
    assert ROSTER.read(text.encode(), "class.csv", Choice()).students[0].sections == ("1ºA",)


@pytest.mark.parametrize(
    ("titles", "expected"), [("AB", "AABB"), (["Hoja1", "Hoja 2"], "----")], ids=["named", "not"]
)
def test_a_sheet_for_each(course, teacher, titles, expected):
    book, file, people = Workbook(), io.BytesIO(), list(PEOPLE.items())
    book.remove(book.active)
    for title, own in zip(titles, (people[:2], people[2:]), strict=True):
        sheet = book.create_sheet(title)
        for row in [("DNI", "Name"), *own]:
            sheet.append(row)
    book.save(file)

    read = ROSTER.read(file.getvalue(), "class.xlsx", Choice(sheet=ALL_SHEETS))
    ROSTER.save(course=course, teacher=teacher, read=read, remove_missing=True)

    assert sorted_as(course) == list(expected)


def test_importing_again_shows_and_makes_the_moves(course, teacher):
    import_roster(course, teacher, listing("AABB"))

    plan = import_roster(course, teacher, listing(["A", "C", "", "B, A"]))

    changes = [(d.was, d.becomes) for line in plan.lines for d in line.differences]
    assert (changes, sorted_as(course)) == ([("A", "C")], list("ACBB"))
    assert "“Wei Wang” is in several sections (B, A), and goes to “B”." in str(plan.remarks[0])


def test_importing_again_undoes_no_renaming_and_no_choice_of_names(course, teacher):
    labs = [f"Lab {number}" for number in range(1, 5)]
    read = ROSTER.read(listing(MOODLE).encode(), "class.csv", Choice(), sections=labs)
    ROSTER.save(course=course, teacher=teacher, read=read, remove_missing=True)
    for name in ("Monday", "Mondays"):
        sections.rename(section=place(course, ANA).section, teacher=teacher, name=name)

    plan = import_roster(course, teacher, listing(MOODLE))

    assert len(plan.by_status["unchanged"]) == 4
    assert sorted_as(course) == ["Mondays", *labs[1:]]


def test_more_groups_than_a_course_can_have_are_left_to_the_teacher(course, teacher):
    rows = [
        f"AB{number:05},Student Number{chr(65 + number % 26)},Pair {number}"
        for number in range(101)
    ]

    plan = import_roster(course, teacher, "\n".join(["DNI,Name,Groups", *rows]))

    assert (len(plan.sections), course.sections.count()) == (101, 0)
    assert "at most 100 sections" in str(plan.remarks[-1])


def test_a_question_about_the_columns_keeps_the_sections_and_crosses_processes():
    content = b"DNI,Who,Grupos\n00000010X,Ana Abad,A\n"
    call = parcels.pack(partial(ROSTER.read, content, "class.csv", Choice(header_row=1)))

    with pytest.raises(AmbiguousColumns) as doubt:
        parcels.unpack(parcels.carry_out(call))

    assert doubt.value.guess["section"] == 2
    assert "section" in [field.key for field in doubt.value.fields]


def test_the_teacher_ticks_other_names_and_sees_them_before_saving(desk, course, teacher):
    import_roster(course, teacher, listing(["Theory A", "Theory A", "", ""]))
    page = desk.post(url("import", course), {"text": listing(MOODLE)}, follow=True)
    at, seen = page.request["PATH_INFO"], page.context["plan"].fingerprint
    sent = {"sections_asked": "", "sections": ["Lab 1", "Lab 4"]}

    again = desk.post(at, {**sent, "seen": seen})
    assert "The preview has changed" in again.text
    seen = again.context["plan"].fingerprint
    desk.post(at, {**sent, "seen": seen, "look_again": ""})
    assert sorted_as(course) == ["Theory A", "Theory A", "-", "-"]
    desk.post(at, {**sent, "seen": seen})

    assert sorted_as(course) == ["Lab 1", "Theory A", "-", "Lab 4"]


def test_a_program_is_told_the_names_and_may_choose_among_them(course, teacher):
    marta, at = caller(teacher), f"/api/v1/courses/{course.pk}/places/"
    sent = {"text": listing(MOODLE)}

    offered = marta.post(f"{at}import/", sent).json()["sections"]
    assert offered[-2:] == [
        {"name": name, "students": 2, "is_section": True} for name in ("Theory A", "Theory B")
    ]
    wrong = marta.post(f"{at}import/", {**sent, "sections": ["Lab 9"], "apply": True})
    assert (wrong.status_code, wrong.json()["code"]) == (400, "no_such_section")
    marta.post(f"{at}import/", {**sent, "sections": [""], "apply": True}, format="multipart")
    assert not course.sections.exists()
    marta.post(f"{at}import/", {**sent, "sections": ["lab 1"], "apply": True})

    assert [each["section"] for each in marta.get(at).json()["results"]] == ["Lab 1", *[None] * 3]
