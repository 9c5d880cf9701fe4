"""A copy of a course has each activity as a draft, in its column. Its kind brings the rest."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec import Meta

from accounts.courses.models import Course, Section
from classroom.activities.kinds import Elsewhere, all_kinds
from classroom.activities.models import LONGEST_TITLE, Activity, Column, State
from classroom.activities.services.planning import MOST_ACTIVITIES
from classroom.copies.parts import Arrival, Value, contradictory

Title = Annotated[str, Meta(min_length=1, max_length=LONGEST_TITLE)]


class PackedColumn(Value, frozen=True):
    id: int
    kind: str
    title: Title
    by_hand: bool = False


class PackedActivity(Value, frozen=True):
    id: int
    column: int
    title: Title
    sections: frozenset[int] = frozenset()
    day: date | None = None


class Packed(Value, frozen=True):
    columns: Annotated[tuple[PackedColumn, ...], Meta(max_length=2 * MOST_ACTIVITIES)] = ()
    activities: Annotated[tuple[PackedActivity, ...], Meta(max_length=MOST_ACTIVITIES)] = ()


def travelling(course: Course) -> QuerySet[Activity]:
    """A make-up was for those who missed something, so it stays behind."""
    return course.activities.filter(is_make_up=False)


def pack(course: Course) -> Packed:
    activities = travelling(course).order_by("pk").prefetch_related("sections")
    columns = course.columns.filter(Q(by_hand=True) | Q(pk__in=activities.values("column")))
    described = columns.order_by("pk").values_list("pk", "kind", "title", "by_hand")
    return Packed(
        tuple(PackedColumn(*column) for column in described),
        tuple(
            PackedActivity(a.pk, a.column_id, a.title, frozenset(a.section_ids), _day_of(a))
            for a in activities
        ),
    )


def _day_of(activity: Activity) -> date | None:
    return timezone.localdate(activity.opened_at) if activity.opened_at else activity.planned_on


def unpack(packed: Packed, into: Arrival) -> None:
    if {each.kind for each in packed.columns} - {kind.key for kind in all_kinds()}:
        raise contradictory()
    columns = [
        (
            each.id,
            Column(course=into.course, kind=each.kind, title=each.title, by_hand=each.by_hand),
        )
        for each in packed.columns
    ]
    Column.objects.bulk_create(column for _, column in columns)
    into.know(columns)
    into.save([(each.id, _draft(each, into)) for each in packed.activities])
    link = Activity.sections.through
    link.objects.bulk_create(
        link(activity=into.find(Activity, each.id), section=into.find(Section, section))
        for each in packed.activities
        for section in each.sections
    )


def _draft(packed: PackedActivity, into: Arrival) -> Activity:
    column = into.find(Column, packed.column)
    if column.by_hand or column.kind == Elsewhere.key:
        raise contradictory()
    return Activity(
        course=into.course,
        kind=column.kind,
        title=packed.title,
        column=column,
        whole_course=not packed.sections,
        state=State.DRAFT,
        planned_on=packed.day and packed.day + into.later_by,
    )


def drafts_of(kind: str, ids: Sequence[int], into: Arrival) -> list[Activity]:
    """The new drafts that those old ids name, which must be all of that kind's."""
    own = {old: draft for old, draft in into.all_of(Activity).items() if draft.kind == kind}
    if sorted(ids) != sorted(own):
        raise contradictory()
    return [own[old] for old in ids]
