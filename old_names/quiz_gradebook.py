"""The gradebook's sheet as released, when it had a column for each quiz."""

from django.utils.translation import gettext as _

from classroom.gradebook.spreadsheets import who
from documents.writing.cells import Cell
from documents.writing.workbooks import Sheet
from quiz.marks.gradebook import Gradebook


def gradebook_sheets(book: Gradebook) -> list[Sheet]:
    header = [*who(), *(quiz.title for quiz in book.closed), _("Course mark")]
    rows: list[list[Cell]] = [
        [
            *(row.place.national_id, row.place.name, row.place.email),
            *(entry.mark for entry in row.entries),
            row.mark,
        ]
        for row in book.rows
    ]
    return [Sheet(_("Gradebook"), header, rows)]
