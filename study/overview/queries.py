"""Each takes the same few queries, whatever the class and however long its history."""

from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.courses.models import Course, Place
from accounts.courses.reach import Reach
from classroom.activities.models import Activity, Column, State
from classroom.activities.queries import run_within
from classroom.gradebook.book import book_of
from classroom.gradebook.models import Standing
from classroom.learning import queries as learning
from classroom.learning.queries import Effort, Trouble

LATELY = timedelta(weeks=4)
LISTED = 5
# Falling behind is missing so many of one's latest activities, or less than half marks.
LATEST, MOST_MISSED = 4, 2
PASS_MARK = 5
LEAST_ANSWERS_TO_TELL = 8


class Student(NamedTuple):
    place: Place
    mark: Decimal | None
    missed: list[Column]  # of their latest activities
    effort: Effort

    @property
    def percent_right(self) -> int | None:
        return None if self.effort.mean is None else round(100 * self.effort.mean)

    @property
    def is_missing_out(self) -> bool:
        return len(self.missed) >= MOST_MISSED

    @property
    def is_failing(self) -> bool:
        return self.mark is not None and self.mark < PASS_MARK

    @property
    def is_struggling(self) -> bool:
        return self.effort.answers >= LEAST_ANSWERS_TO_TELL and (self.effort.mean or 0) < 0.5

    @property
    def worries(self) -> int:
        return 2 * self.is_missing_out + self.is_failing + self.is_struggling


def coming_up(course: Course, reach: Reach) -> QuerySet[Activity]:
    """Open homework by its date, and then drafts by theirs."""
    own = run_within(reach, course).filter(
        Q(state=State.DRAFT) | Q(state=State.OPEN, homework__isnull=False)
    )
    handed_in = Q(homework__attempts__handed_in_at__isnull=False)
    counted = own.annotate(done=Count("homework__attempts__place", filter=handed_in, distinct=True))
    dated = (F(date).asc(nulls_last=True) for date in ("planned_on", "homework__due"))
    in_order = counted.order_by("-state", *dated, "pk")
    return in_order.select_related("homework").prefetch_related("sections")[:LISTED]


def not_understood(places: QuerySet[Place], most: int = LISTED) -> list[Trouble]:
    return learning.troubles(places, since=timezone.now() - LATELY, most=most)


def students_of(course: Course, places: QuerySet[Place]) -> list[Student]:
    """Those who are furthest behind first."""
    book = book_of(course, places)
    efforts = learning.efforts(places, since=timezone.now() - LATELY)
    students = []
    for row in book.rows:
        own = [each for each in book.columns if row.cell(each).standing != Standing.NOTHING]
        missed = [each for each in own[-LATEST:] if row.cell(each).standing == Standing.ABSENT]
        students.append(Student(row.place, row.mark, missed, efforts.get(row.place.pk, Effort())))
    return sorted(students, key=lambda each: (-each.worries, -len(each.missed), each.place.name))
