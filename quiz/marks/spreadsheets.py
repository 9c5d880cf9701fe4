"""Our own workbooks and CSV files."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from classroom.gradebook.models import Standing
from classroom.gradebook.spreadsheets import who
from documents.writing.cells import Cell
from documents.writing.delimited import csv_text
from documents.writing.workbooks import Sheet
from quiz.marks.results import Line, PlayedTurn, Results, Student


def plain_csv(results: Results) -> str:
    """What `grade` writes, the same in every language."""
    rows = [
        (line.student.national_id, line.student.group, line.points, line.weighted, line.mark)
        for line in results.lines
    ]
    return csv_text([("id", "group", "points", "weighted", "mark"), *rows])


def quiz_sheets(results: Results) -> list[Sheet]:
    group, points = _("Group"), pgettext("quiz", "Points")
    weighted = _("Weighted group points")
    marks = [*who(), group, _("Own points"), weighted, _("Participation mark"), _("Remarks")]
    groups = [group, _("Students present"), _("Turns asked"), points, weighted]
    turns = [
        *(pgettext("quiz", "Turn"), _("Topic"), pgettext("quiz", "Term")),
        *(_("Representative %(number)s") % {"number": number} for number in (1, 2)),
        *(_("Guesser"), _("Guesser's group"), _("Words heard")),
        *(_("Guesser's points"), _("Group's points"), _("Each representative's points")),
        *(_("Clues"), _("Remarks")),
    ]
    return [
        Sheet(pgettext("grades", "Marks"), marks, [_mark_row(line) for line in results.lines]),
        Sheet(_("Groups"), groups, results.groups),
        Sheet(pgettext("quiz", "Turns"), turns, [_turn_row(turn) for turn in results.turns]),
    ]


def _mark_row(line: Line) -> list[Cell]:
    student = line.student
    remark = None if student.present else pgettext("student", "Absent")
    if student.override is not None:
        remark = _("Set by the teacher: %(reason)s") % {"reason": student.override_reason}
    elif student.instead:
        remark = f"{Standing(student.instead).label}: {student.override_reason}"
    return [
        *(student.national_id, student.name, student.email, student.group),
        *(line.points, line.weighted, line.mark, remark),
    ]


def _turn_row(turn: PlayedTurn) -> list[Cell]:
    return [
        *(turn.number, turn.topic, turn.term),
        *map(_named, turn.askers),
        _named(turn.guesser) if turn.guesser else None,
        *(turn.guesser_group, turn.words_heard),
        *turn.points,
        ", ".join(turn.clues),
        pgettext("turn", "Void") if turn.void else None,
    ]


def _named(student: Student) -> str:
    """With the ID, since two students may share a name."""
    return f"{student.name} ({student.national_id})" if student.national_id else student.name
