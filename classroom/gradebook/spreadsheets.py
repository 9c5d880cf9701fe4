"""Our own workbooks and CSV files."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from classroom.activities.kinds import kind_of
from classroom.activities.models import Policy
from classroom.gradebook.book import Book, Row, is_counted
from classroom.gradebook.models import Standing
from documents.writing.cells import Cell
from documents.writing.delimited import csv_for_spreadsheets
from documents.writing.workbooks import Sheet, workbook


def as_file(sheets: Sequence[Sheet], extension: str) -> bytes:
    """A workbook of all the sheets, or a CSV of the first."""
    if extension == "csv":
        return csv_for_spreadsheets([sheets[0].header, *sheets[0].rows])
    return workbook(sheets)


def who() -> list[str]:
    return [_("ID"), _("Name"), _("E-mail")]


def book_sheets(book: Book) -> list[Sheet]:
    """The first holds only numbers, for formulas. The second says why a cell is as it is."""
    columns = [column for column in book.columns if is_counted(column)]
    has_sections = any(row.place.section for row in book.rows)
    has_kinds = len(book.weightings) > 1
    kinds = [str(kind_of(each.kind).title) for each in book.weightings]

    def student(row: Row) -> list[Cell]:
        place = row.place
        section = [place.section.name if place.section else None] if has_sections else []
        return [place.national_id, place.name, place.email, *section]

    students = [*who(), *([_("Section")] if has_sections else [])]
    header = [*students, *(each.title for each in columns), *kinds * has_kinds, _("Course mark")]
    marks = [
        [
            *student(row),
            *(row.cell(column).value for column in columns),
            *(share.mark for share in row.shares if has_kinds),
            row.mark,
        ]
        for row in book.rows
    ]
    remarks = [
        [*student(row), column.title, _shown(cell.standing, cell.is_made_up), cell.reason or None]
        for row in book.rows
        for column in columns
        if (cell := row.cell(column)).reason
        or cell.is_made_up
        or cell.standing in (Standing.ABSENT, Standing.EXCUSED)
    ]
    weights: list[list[Cell]] = [
        [kind, each.weight, str(Policy(each.policy).label), each.drop]
        for kind, each in zip(kinds, book.weightings, strict=True)
    ]
    why = [*students, _("Activity"), _("Remarks"), pgettext("correction", "Reason")]
    how = [_("Kind of activity"), _("Weight"), _("How they add up"), _("Worst marks dropped")]
    return [
        Sheet(_("Gradebook"), header, marks),
        Sheet(_("Remarks"), why, remarks),
        Sheet(_("Weights"), how, weights),
    ]


def _shown(standing: Standing, is_made_up: bool) -> str:
    if is_made_up:
        return _("Made up")
    return _("set by hand") if standing == Standing.MARK else str(standing.label)
