"""What the rules give."""

import pytest

from accounts.courses.services import sections
from classroom.gradebook.book import missed_by
from classroom.gradebook.records import record_of
from classroom.gradebook.services import columns
from refusals import Refused


def test_the_worked_example(term):
    term.weigh("talks", 50, "absent_is_zero", drop=1)
    term.weigh("votes", 20, "mean")
    term.weigh("essays", 30, "absent_is_zero")
    term.course.places.filter(name="Bea").update(removed=True)  # She joins late.
    term.played("Quiz 1", Ana=9)
    term.played("Quiz 2")
    term.played("Quiz 3", Ana=6)
    term.played("Poll 1", kind="votes", Ana=8)
    term.played("Poll 2", kind="votes")
    term.played("Homework 1", kind="essays", Ana=10)
    term.course.places.update(removed=False)
    term.rule(term.played("Quiz 4", Bea=7).column, "Ana", "excused")
    term.played("Homework 2", kind="essays", Bea=4)

    assert term.row("Ana") == "9.00 absent 6.00 8.00 absent 10.00 excused absent = 6.85"
    assert term.row("Bea") == "- - - - - - 7.00 4.00 = 5.88"
    ana, bea = (record_of(term.places[name]) for name in ("Ana", "Bea"))
    assert [line.column.title for line in ana.lines if line.is_dropped] == ["Quiz 2"]
    assert ana.attendance == {"present": 4, "absent": 3, "excused": 1}
    assert {each.kind.key: str(each.percent) for each in bea.summands} == {
        "talks": "62.50",
        "votes": "0.00",
        "essays": "37.50",
    }


def test_only_the_course_mark_is_rounded(term):
    """Rounding the mean of 6.665 first would give 3.34."""
    term.weigh("votes", 100)
    for title, mark in (("1", 6.66), ("2", 6.67)):
        term.played(title, Ana=mark)
    term.played("3", kind="votes", Ana=0)

    assert term.row("Ana").endswith("= 3.33")


@pytest.mark.parametrize(
    ("policy", "drop", "marks"),
    [
        ("mean", 0, ["6.00", "None"]),
        ("mean", 1, ["8.00", "None"]),
        ("mean", 5, ["8.00", "None"]),
        ("best", 5, ["8.00", "None"]),
        ("absent_is_zero", 0, ["4.00", "0.00"]),
        ("absent_is_zero", 1, ["6.00", "0.00"]),
        ("absent_is_zero", 5, ["8.00", "0.00"]),
    ],
)
def test_each_policy_and_never_the_last_mark(term, policy, drop, marks):
    term.weigh("talks", 1, policy, drop)
    for title, given in (("1", {"Ana": 4}), ("2", {}), ("3", {"Ana": 8})):
        term.played(title, **given)

    assert [term.row(name).split()[-1] for name in ("Ana", "Bea")] == marks


def test_a_kind_with_no_weight_changes_nothing(term):
    term.played("1", Ana=9)
    term.played("2", kind="votes", Ana=1, Bea=1)

    assert [term.row(name) for name in ("Ana", "Bea")] == ["9.00 1.00 = 9.00", "absent 1.00 = None"]


def test_a_visitor_is_never_absent_from_their_own_sections(term):
    term.weigh("talks", 1, "absent_is_zero")
    term.played("Week 1", "A", Ana=9)
    tuesdays = term.open("Week 1", "B")
    assert [term.row(name) for name in ("Bea", "Dani")] == ["absent = 0.00", "- = None"]

    term.let_in(tuesdays, "Bea")
    assert term.row("Bea") == "- = None"
    term.close(tuesdays, Bea=7, Dani=5)

    assert [term.row(name) for name in ("Ana", "Bea")] == ["9.00 = 9.00", "7.00 = 7.00"]


def test_a_student_who_changes_section_keeps_their_marks(term):
    term.weigh("talks", 1, "absent_is_zero")
    term.played("Week 1", "A", Ana=9)
    sections.move(**term.by, places=[term.places["Ana"]], section=term.sections["B"])

    term.played("Week 1", "B")
    term.played("Week 2", "A")

    assert term.row("Ana") == "9.00 - = 9.00"


def test_a_make_up_takes_the_place_of_an_absence_and_of_nothing_else(term):
    column = term.played("Week 1", Ana=3).column
    term.rule(column, "Carlos", "excused")
    assert [place.name for place in missed_by(column)] == ["Bea", "Carlos", "Dani"]
    make_up = term.open("Again", kind="essays", makes_up=column)
    for name in term.places:
        term.let_in(make_up, name)

    term.close(make_up, Ana=10, Bea=6, Carlos=7)

    assert [term.row(name).split()[0] for name in term.places] == ["3.00", "6.00", "7.00", "absent"]


def test_a_ruling_stands_until_it_is_undone_and_moves_no_credit(term):
    column = term.played("Week 1", Ana=6).column

    for text, row in (("7,5", "7.50 = 7.50"), ("Does not count", "- = None"), ("", "6.00 = 6.00")):
        assert term.rule(column, "Ana", text)
        assert not term.rule(column, "Ana", text)
        assert term.row("Ana") == row
    assert term.credits("Ana") == 60
    with pytest.raises(Refused, match="no_reason"):
        term.rule(column, "Ana", "9", reason=" ")


def test_a_ruling_waits_for_its_activity_to_close(term):
    talk = term.open()
    term.rule(talk.column, "Ana", "4")
    assert term.row("Ana") == "4.00 = None"

    term.close(talk, Ana=9)

    assert term.row("Ana") == "4.00 = 4.00"


def test_columns_are_joined_and_parted_with_their_rulings(term):
    mondays, tuesdays = term.played("Monday", "A", Ana=9), term.played("Tuesday", "B", Carlos=5)
    term.rule(mondays.column, "Bea", "excused")
    term.rule(tuesdays.column, "Dani", "2")
    apart = [term.row(name) for name in term.places]

    columns.join(column=mondays.column, other=tuesdays.column, teacher=term.teacher)
    assert [term.row(name).split()[0] for name in term.places] == [
        "9.00",
        "excused",
        "5.00",
        "2.00",
    ]

    columns.part(activity=tuesdays, teacher=term.teacher)
    assert [term.row(name) for name in term.places] == apart


def test_one_sections_two_weeks_cannot_be_joined(term):
    first, second = (term.played(title, "A").column for title in "12")

    with pytest.raises(Refused, match="cannot_join"):
        columns.join(column=first, other=second, teacher=term.teacher)
