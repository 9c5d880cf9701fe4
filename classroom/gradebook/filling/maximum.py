"""Reads what a gradebook says that its column of marks is out of."""

import re
from collections.abc import Iterator
from decimal import Decimal

from classroom.gradebook.filling import columns
from classroom.gradebook.filling.layout import Layout
from classroom.marking import TOP_MARK
from documents.tabular import Row
from documents.text import fold
from documents.writing.patching.original import Original, number_in

# Not a year, a day such as "03", or a weight such as "20 %".
_NUMBER = r"(?P<top>(?:[1-9]\d{0,2}|1000|0)(?:[.,]\d{1,2})?)(?![.,/]?\d|\s*%)"
_STATEMENTS = [
    re.compile(pattern)
    for pattern in (
        # "Quiz 1 /20", but not the dates "12/11" and "12 / 11".
        rf"(?:(?<!\d)/|(?<!\d)(?<!\d )/ ){_NUMBER}",
        rf"\b(?:sur|sobre|out of|hasta|fins a)\s*{_NUMBER}",
        # With Brightspace's "MaxPoints:20" and Blackboard's "Total Pts: 20".
        rf"\b(?:max(?:im[oae]?|imum|imale)?\.? ?(?:points|pts)?|total pts)\s*[:=]?\s*{_NUMBER}",
        rf"(?<![\d.,/-])0 ?(?:[-–]|a|to) ?{_NUMBER}",
        rf"(?:^|[(\[]){_NUMBER}\s*(?:pts?|ptos?|points?|puntos?|punts?)\b",
    )
]
_STATISTICS = columns.labels("min, minimum, mínimo, mínima, mean, average, media, moyenne, mitjana")


def stated_maxima(original: Original, layout: Layout, first_student: int) -> list[Decimal]:
    """In the mark's heading, or in another row above line `first_student`. Several disagree."""
    column = layout.chosen["mark"]
    above = [row for row in layout.sheet.rows if row.line < first_student]
    texts = {
        *layout.headings(column),
        *(row[column] for row in above if not layout.header or row.line >= layout.header.line - 1),
    }
    found = {number_in(said["top"]) for text in texts for said in _statements_in(text)}
    found |= {number_in(row[column]) for row in _rows_of_maxima(original, layout, above)}
    return sorted(top for top in found if top and top > 0)


def unread_maximum(layout: Layout, first_student: int) -> Row | None:
    """A row that may give the maximum, though not in words or figures that we know."""
    column, keys = layout.chosen["mark"], set(layout.identifying) - set(layout.names)
    nobodys = (row for row in layout.body if not any(row[n] for n in keys))
    rows = [
        *(row for row in layout.sheet.rows if columns.is_row_of_maxima(row) and row[column]),
        *(row for row in nobodys if row.line < first_student and number_in(row[column])),
    ]
    return next((row for row in rows if number_in(row[column]) != TOP_MARK), None)


def maximum_column(layout: Layout) -> int | None:
    """Moodle's worksheet gives it on every row, beside the grade, whatever it is saved as."""
    beside = (n for n in layout.maximum if layout.is_moodle or n == layout.chosen["mark"] + 1)
    return next(beside, None)


def _statements_in(text: str) -> Iterator[re.Match[str]]:
    for statement in _STATEMENTS:
        yield from statement.finditer(fold(text))


def _rows_of_maxima(original: Original, layout: Layout, above: list[Row]) -> list[Row]:
    """A row called only "Maximum" is the class's best mark if it is worked out, or by its mean."""
    column = layout.chosen["mark"]
    stated = [row for row in layout.sheet.rows if columns.is_row_of_maxima(row)]
    # With more words on the row, "Max" is somebody's name.
    labelled = [row for row in above if sum(map(columns.has_letters, row.cells)) == 1]
    perhaps = [row for row in labelled if columns.label_of(row) in columns.PERHAPS_MAXIMA]
    if not perhaps or any(columns.label_of(row) in _STATISTICS for row in above):
        return stated
    formulas = original.obstacles(layout.sheet, {(row.line - 1, column): 0 for row in perhaps})
    return [*stated, *(row for row in perhaps if (row.line - 1, column) not in formulas)]
