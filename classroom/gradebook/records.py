"""One student's attendance and marks, and how their course mark is reached."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from accounts.courses.models import Place
from classroom.activities.kinds import Kind, Part, kind_of, marked_kinds
from classroom.activities.models import Column
from classroom.gradebook.arithmetic import Share
from classroom.gradebook.book import book_for, is_counted
from classroom.gradebook.cells import EMPTY, Cell
from classroom.gradebook.models import Standing
from classroom.marking import rounded


class Line(NamedTuple):
    column: Column
    cell: Cell
    is_final: bool
    is_dropped: bool
    credits: int
    workings: Sequence[Part]

    @property
    def day(self) -> datetime:
        """That of the student's own activity, or else of the column's first."""
        activities = self.column.activities.all()
        own = [each for each in activities if each.pk == self.cell.activity_id]
        return (
            next((each.opened_at for each in (*own, *activities)), None) or self.column.created_at
        )


class Summand(NamedTuple):
    kind: Kind
    share: Share
    # Of the course mark, once the kinds in which the student has nothing are left out.
    percent: Decimal


@dataclass(frozen=True)
class Record:
    place: Place
    mark: Decimal | None
    summands: Sequence[Summand]
    # Newest first.
    lines: Sequence[Line]

    @property
    def attendance(self) -> dict[str, int]:
        """In activities, by standing. An absence that was made up is still one."""
        cells = [line.cell for line in self.lines if line.is_final and not line.column.by_hand]
        counts = Counter(Standing.ABSENT if each.is_made_up else each.standing for each in cells)
        return {
            "present": counts[Standing.MARK],
            "absent": counts[Standing.ABSENT],
            "excused": counts[Standing.EXCUSED],
        }


def record_of(place: Place, *, with_empty: bool = False) -> Record:
    """`with_empty` is for teachers: a student is not shown other sections' columns."""
    book = book_for(place)
    [row] = book.rows
    workings = {pk: part for kind in marked_kinds() for pk, part in kind.workings(place).items()}
    visited = set(place.visits.values_list("pk", flat=True))
    dropped = {column for share in row.shares for column in share.dropped}
    paid: Counter[int] = Counter()
    for column_id, credits in place.marks.values_list("activity__column", "credits_paid"):
        paid[column_id] += credits

    lines = []
    for column in reversed(book.columns):
        cell = row.cell(column)
        shown = [workings[pk] for pk in _explaining(column, cell, visited) if pk in workings]
        if shown or cell is not EMPTY or with_empty:
            is_final = cell is not EMPTY and is_counted(column)
            lines.append(Line(column, cell, is_final, column.pk in dropped, paid[column.pk], shown))
    total = sum(share.weight for share in row.shares) or 1
    summands = [
        Summand(kind_of(share.weighting.kind), share, rounded(Fraction(100 * share.weight, total)))
        for share in row.shares
        if share.weighting.weight or share.exact is not None
    ]
    return Record(place, row.mark, summands, lines)


def _explaining(column: Column, cell: Cell, visited: set[int]) -> list[int]:
    """The activity behind the cell. Until there is one, those that are still open."""
    if cell.activity_id:
        return [cell.activity_id]
    still_open = [each.pk for each in column.activities.all() if not each.is_closed]
    return [pk for pk in still_open if pk in visited] or still_open
