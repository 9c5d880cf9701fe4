"""What each student has in each column, out of the activities' marks and the teacher's rulings."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.courses.models import Place
from classroom.activities.models import Activity, Column, Mark
from classroom.gradebook.models import Ruling, Standing

MISSED = (Standing.ABSENT, Standing.EXCUSED)


class Cell(NamedTuple):
    standing: Standing = Standing.NOTHING
    value: Decimal | None = None
    # The activity that gave it, or whose result a ruling has replaced.
    activity_id: int | None = None
    reason: str = ""
    is_ruled: bool = False
    is_made_up: bool = False


EMPTY = Cell()
# By place, then by column.
Cells = dict[int, dict[int, Cell]]


def cells_of(columns: Iterable[Column], places: QuerySet[Place]) -> Cells:
    """In three queries, for columns that have their activities prefetched."""
    columns = list(columns)
    activities = {each.pk: each for column in columns for each in column.activities.all()}
    cells, made_up = _given(activities, places)
    _forgive_visitors(cells, activities, places)
    rulings = Ruling.objects.filter(column__in=columns, place__in=places)
    for place, column, standing, value, reason in rulings.values_list(
        "place", "column", "standing", "value", "reason"
    ):
        given = cells[place].get(column, EMPTY)
        cells[place][column] = Cell(Standing(standing), value, given.activity_id, reason, True)
    for place, own in made_up.items():
        for column, cell in own.items():
            there = cells[place].get(column)
            if there is None or there.standing in MISSED:
                cells[place][column] = cell
    return cells


def _given(activities: dict[int, Activity], places: QuerySet[Place]) -> tuple[Cells, Cells]:
    """By ordinary activities and by make-ups. Of two in a column, the better one counts."""
    ordinary: Cells = defaultdict(dict)
    made_up: Cells = defaultdict(dict)
    closed = [pk for pk, activity in activities.items() if activity.is_closed]
    marks = Mark.objects.filter(activity__in=closed, place__in=places, counts=True)
    for place, pk, value, reason in marks.order_by("activity").values_list(
        "place", "activity", "value", "reason"
    ):
        activity = activities[pk]
        if activity.is_make_up and value is None:
            continue
        own = (made_up if activity.is_make_up else ordinary)[place]
        there = own.get(activity.column_id)
        if there is None or (value is not None and (there.value is None or value > there.value)):
            standing = Standing.ABSENT if value is None else Standing.MARK
            own[activity.column_id] = Cell(standing, value, pk, reason, False, activity.is_make_up)
    return ordinary, made_up


def _forgive_visitors(
    cells: Cells, activities: dict[int, Activity], places: QuerySet[Place]
) -> None:
    """Whoever is visiting another section is not absent from their own in the meantime."""
    pending = [pk for pk, each in activities.items() if not (each.is_closed or each.is_make_up)]
    visits = Activity.visitors.through.objects.filter(activity__in=pending, place__in=places)
    for place, pk in visits.values_list("place", "activity"):
        column = activities[pk].column_id
        if cells[place].get(column, EMPTY).standing == Standing.ABSENT:
            del cells[place][column]
