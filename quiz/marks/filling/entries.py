"""What there is to write about each student."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from quiz.marks.gradebook import Gradebook
from quiz.marks.results import Results


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    national_id: str
    email: str
    # By the keys of `columns.TARGETS`. None leaves the cell alone.
    values: Mapping[str, int | Decimal | None]


def of_quiz(results: Results) -> list[Entry]:
    return [
        Entry(
            line.student.name,
            line.student.national_id,
            line.student.email,
            {
                "mark": line.mark,
                "group": line.student.group,
                "points": line.points,
                "weighted": line.weighted,
            },
        )
        for line in results.lines
    ]


def of_course(book: Gradebook) -> list[Entry]:
    return [
        Entry(row.place.name, row.place.national_id, row.place.email, {"mark": row.mark})
        for row in book.rows
    ]
