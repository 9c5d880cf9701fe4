"""The staff's list of a course's activities."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Case, F, QuerySet, When

from accounts.courses.models import Course, Section
from accounts.courses.queries import sections_of
from accounts.courses.reach import reach_of
from accounts.models import User
from classroom.activities.kinds import Kind, Part, all_kinds, kind_of
from classroom.activities.models import Activity, State
from classroom.activities.queries import run_within

MOST_SECTIONS_OFFERED = 3


class Listed(NamedTuple):
    activity: Activity
    kind: Kind
    details: Part | None
    # Sections that have not had it yet.
    waiting: Sequence[Section]

    @property
    def url(self) -> str:
        return self.kind.url(self.activity)


def in_order(user: User, course: Course) -> QuerySet[Activity]:
    """What is open, then what is coming, then the past from its end."""
    stage = Case(When(state=State.OPEN, then=0), When(state=State.DRAFT, then=1), default=2)
    planned = Case(When(state=State.DRAFT, then=F("planned_on"))).asc(nulls_last=True)
    own = run_within(reach_of(user, course), course)
    ordered = own.order_by(stage, planned, F("opened_at").desc(), "pk")
    return ordered.prefetch_related("sections", "column__activities__sections")


def listed(activities: Sequence[Activity], user: User, course: Course) -> list[Listed]:
    details: dict[int, Part] = {}
    for kind in all_kinds():
        if own := [each for each in activities if each.kind == kind.key]:
            details |= kind.details(own, user)
    sections = [] if course.archived else list(sections_of(course, reach_of(user, course)))
    return [
        Listed(each, kind_of(each.kind), details.get(each.pk), _waiting(each, sections))
        for each in activities
    ]


def _waiting(activity: Activity, sections: Sequence[Section]) -> list[Section]:
    if activity.whole_course or activity.is_make_up or not kind_of(activity.kind).repeats:
        return []
    had = {pk for each in activity.column.activities.all() for pk in each.section_ids}
    return [section for section in sections if section.pk not in had][:MOST_SECTIONS_OFFERED]
