"""Adding, renaming, joining and parting columns."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.courses.models import Course
from accounts.courses.services import changes
from accounts.models import User
from accounts.moderation import log
from classroom.activities import news
from classroom.activities.kinds import Elsewhere, marked_kinds
from classroom.activities.models import Activity, Column, Mark
from classroom.activities.queries import audience
from classroom.activities.services.planning import titled
from refusals import Malformed, Refused, gettext_noop

MOST_BY_HAND = 500


def hold(column: Column) -> None:
    try:
        column.refresh_from_db(from_queryset=Column.objects.select_for_update(no_key=True))
    except Column.DoesNotExist:
        raise Refused("column_gone", gettext_noop("That column no longer exists.")) from None


def record(column: Column, teacher: User, action: str, reason: str = "", **data: Any) -> None:
    log.record(
        actor=teacher,
        action=action,
        course=column.course,
        subject=f"column:{column.pk}",
        reason=reason,
        data=data,
    )


def require_marked(kind: str) -> None:
    if kind not in [each.key for each in marked_kinds()]:
        raise Malformed("no_such_kind", gettext_noop("No such kind of activity gives marks."))


@transaction.atomic
def add(*, course: Course, teacher: User, title: str, kind: str = Elsewhere.key) -> Column:
    """A column by hand, which counts among that kind's."""
    require_marked(kind)
    changes.hold(course)
    if course.columns.filter(by_hand=True).count() >= MOST_BY_HAND:
        message = gettext_noop("A gradebook has at most %(most)s columns by hand.")
        raise Refused("too_many_columns", message, most=MOST_BY_HAND)
    column = course.columns.create(kind=kind, title=titled(title), by_hand=True)
    record(column, teacher, "column.add")
    news.announce_marks(course, [column.pk], [])
    return column


@transaction.atomic
def change(
    *, column: Column, teacher: User, title: str | None = None, kind: str | None = None
) -> None:
    hold(column)
    if kind and kind != column.kind:
        require_marked(kind)
        _require_by_hand(column)
        column.kind = kind
    column.title = column.title if title is None else titled(title)
    column.save(update_fields=["title", "kind"])
    record(column, teacher, "column.change")
    news.announce_marks(column.course, [column.pk])


@transaction.atomic
def delete(*, column: Column, teacher: User) -> None:
    hold(column)
    _require_by_hand(column)
    if column.activities.exists():
        raise Refused("made_up", gettext_noop("An activity makes up for that column."))
    record(column, teacher, "column.delete", count=column.rulings.count())
    column_id = column.pk
    column.delete()
    news.announce_marks(column.course, [column_id])


def _require_by_hand(column: Column) -> None:
    if not column.by_hand:
        raise Refused("not_by_hand", gettext_noop("That column belongs to an activity."))


def can_join(column: Column, other: Column) -> bool:
    """Only what different sections have played, or a student's two marks would become one."""
    if column == other or column.kind != other.kind or column.by_hand or other.by_hand:
        return False
    ours, theirs = (
        [activity for activity in each.activities.all() if not activity.is_make_up]
        for each in (column, other)
    )
    taken = {section for activity in ours for section in activity.section_ids}
    return not any(each.whole_course for each in (*ours, *theirs)) and not any(
        taken.intersection(activity.section_ids) for activity in theirs
    )


@transaction.atomic
def join(*, column: Column, other: Column, teacher: User) -> None:
    """`other` goes, and `column` takes its activities and rulings."""
    changes.hold(column.course)
    for each in sorted([column, other], key=lambda each: each.pk):
        hold(each)
    if not can_join(column, other):
        message = gettext_noop("Only columns of one kind and of different sections can be joined.")
        raise Refused("cannot_join", message)
    if twice := other.rulings.filter(place__in=column.rulings.values("place")).first():
        message = gettext_noop("%(name)s has a cell set by hand in both. Undo one of them first.")
        raise Refused("ruled_twice", message, name=twice.place.name)
    other.activities.update(column=column)
    other.rulings.update(column=column)
    both = [column.pk, other.pk]
    other.delete()
    record(column, teacher, "column.join")
    news.announce_marks(column.course, both)


@transaction.atomic
def part(*, activity: Activity, teacher: User) -> Column:
    """Gives it a column of its own, with the rulings on those who have only it."""
    changes.hold(course := activity.course)
    activity.refresh_from_db()
    hold(former := activity.column)
    others = former.activities.exclude(pk=activity.pk).filter(is_make_up=False)
    if activity.is_make_up or not others.exists():
        raise Refused("cannot_part", gettext_noop("That activity shares its column with no other."))
    column = course.columns.create(kind=activity.kind, title=activity.title)
    Activity.objects.filter(pk=activity.pk).update(column=column)
    marks = Mark.objects.filter(counts=True)
    theirs = Q(place__in=marks.filter(activity=activity).values("place"))
    theirs |= Q(place__in=audience(activity).values("pk"))
    marked_elsewhere = marks.filter(activity__in=others, value__isnull=False).values("place")
    former.rulings.filter(theirs).exclude(place__in=marked_elsewhere).update(column=column)
    record(column, teacher, "column.part")
    news.announce_marks(course, [former.pk, column.pk])
    return column
