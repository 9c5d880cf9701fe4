"""Reads the gradebook, in the same few queries whatever its size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.courses.models import Course, Place
from classroom.activities.kinds import Kind, marked_kinds
from classroom.activities.models import Activity, Column, State
from classroom.gradebook.arithmetic import Share, course_mark, share_of
from classroom.gradebook.cells import EMPTY, MISSED, Cell, cells_of
from classroom.gradebook.models import Weighting


class Row(NamedTuple):
    place: Place
    # By column. One in which the student has nothing may be missing.
    cells: Mapping[int, Cell]
    # For each kind that the gradebook has a column of.
    shares: Sequence[Share]
    mark: Decimal | None

    def cell(self, column: Column) -> Cell:
        return self.cells.get(column.pk, EMPTY)

    @property
    def is_listed(self) -> bool:
        """Whoever has left the roster stays only if they have a mark."""
        return not self.place.removed or any(c.value is not None for c in self.cells.values())


@dataclass(frozen=True)
class Book:
    columns: Sequence[Column]
    # In the order of each row's `shares`.
    weightings: Sequence[Weighting]
    rows: Sequence[Row]


def columns_of(course: Course) -> QuerySet[Column]:
    """With their activities, and no sign of a draft."""
    begun = Activity.objects.exclude(state=State.DRAFT).order_by("pk")
    columns = course.columns.filter(
        Q(by_hand=True) | Exists(begun.filter(column=OuterRef("pk"))),
        kind__in=[kind.key for kind in marked_kinds()],
    )
    return columns.order_by("pk").prefetch_related(Prefetch("activities", begun))


def is_counted(column: Column) -> bool:
    """Not even a ruling counts until some of the column's activities are closed."""
    return column.by_hand or any(activity.is_closed for activity in column.activities.all())


def weightings_of(course: Course) -> dict[str, Weighting]:
    """For every kind that gives marks. Those that the teacher has not set are not stored."""
    chosen = {each.kind: each for each in course.weightings.all()}
    return {
        kind.key: chosen.get(kind.key)
        or Weighting(course=course, kind=kind.key, weight=kind.weight, policy=kind.policy)
        for kind in marked_kinds()
    }


def leading_kind() -> Kind:
    """The one whose policy is the course's, as long as the teacher weighs no other."""
    return max(marked_kinds(), key=lambda kind: kind.weight)


def book_of(course: Course, places: QuerySet[Place] | None = None) -> Book:
    book = _read(course, course.places.all() if places is None else places)
    return Book(book.columns, book.weightings, [row for row in book.rows if row.is_listed])


def book_for(place: Place) -> Book:
    """With that one row."""
    return _read(place.course, Place.objects.filter(pk=place.pk))


def rows_in(column: Column, places: QuerySet[Place], *, with_leavers: bool = False) -> list[Row]:
    """With that column's cells alone, and no course mark."""
    cells = cells_of(columns_of(column.course).filter(pk=column.pk), places)
    listed = places.select_related("section").order_by("pk")
    rows = [Row(place, cells[place.pk], (), None) for place in listed]
    return [row for row in rows if with_leavers or row.is_listed]


def missed_by(column: Column) -> list[Place]:
    """Those who were absent, excused or not: whom a make-up is for."""
    rows = rows_in(column, column.course.places.filter(removed=False))
    return [row.place for row in rows if row.cell(column).standing in MISSED]


def _read(course: Course, places: QuerySet[Place]) -> Book:
    columns = list(columns_of(course))
    cells = cells_of(columns, places)
    kinds = {column.kind for column in columns}
    weightings = [each for each in weightings_of(course).values() if each.kind in kinds]
    counted = [
        (each, [column.pk for column in columns if column.kind == each.kind and is_counted(column)])
        for each in weightings
    ]
    rows = []
    for place in places.select_related("section").order_by("pk"):
        own = cells[place.pk]
        shares = [share_of({pk: own[pk] for pk in pks if pk in own}, each) for each, pks in counted]
        rows.append(Row(place, own, shares, course_mark(shares)))
    return Book(columns, weightings, rows)
