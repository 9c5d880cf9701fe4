"""What there is to write about each student."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from classroom.activities.models import Column
from classroom.gradebook.book import Book, Row, is_counted


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    national_id: str
    email: str
    # By the keys of `columns.TARGETS`. None leaves the cell alone.
    values: Mapping[str, int | Decimal | None]


def of_course(book: Book) -> list[Entry]:
    return [_entry(row, row.mark) for row in book.rows]


def of_column(book: Book, column: Column) -> list[Entry]:
    counts = is_counted(column)
    return [_entry(row, row.cell(column).value if counts else None) for row in book.rows]


def _entry(row: Row, mark: Decimal | None) -> Entry:
    return Entry(row.place.name, row.place.national_id, row.place.email, {"mark": mark})
