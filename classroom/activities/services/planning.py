"""Making an activity, changing its draft, opening it and deleting it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.courses.models import Course, Section
from accounts.courses.reach import reach_of
from accounts.courses.services import changes
from accounts.models import User
from accounts.moderation import log
from classroom.activities import news, queries
from classroom.activities.kinds import kind_of
from classroom.activities.models import LONGEST_TITLE, Activity, Column, State
from classroom.activities.services.holding import hold
from documents.text import fold, one_line
from live import hub
from refusals import Forbidden, Malformed, Refused, gettext_noop

MOST_ACTIVITIES = 2000


@dataclass(frozen=True, kw_only=True)
class Heading:
    """What `ActivityForm` and `ActivityStart` ask. A kind's plan adds the rest."""

    title: str = ""
    sections: Collection[Section] = ()
    planned_on: date | None = None


@transaction.atomic
def create(
    *,
    course: Course,
    teacher: User,
    kind: str,
    title: str,
    sections: Collection[Section] = (),
    draft: bool = False,
    planned_on: date | None = None,
    makes_up: Column | None = None,
) -> Activity:
    """No sections mean all that the teacher has. A make-up is for those who are let in to it."""
    changes.hold(course)
    changes.require_active(course)
    if course.activities.count() >= MOST_ACTIVITIES:
        message = gettext_noop("A course has at most %(most)s activities.")
        raise Refused("too_many_activities", message, most=MOST_ACTIVITIES)
    title, sections = titled(title), sections_for(teacher, course, sections)
    activity = course.activities.create(
        kind=kind,
        title=title,
        column=makes_up or _column_for(course, kind, title, sections),
        is_make_up=makes_up is not None,
        whole_course=not sections,
        state=State.DRAFT if draft else State.OPEN,
        planned_on=planned_on,
        opened_at=None if draft else timezone.now(),
    )
    activity.sections.set(sections)
    hub.nudge(news.of_activities(course.pk))
    return activity


@transaction.atomic
def change(
    *,
    activity: Activity,
    teacher: User,
    title: str,
    sections: Collection[Section] = (),
    planned_on: date | None = None,
) -> None:
    """For a draft. With another title or other sections, it is given its column afresh."""
    course = activity.course
    changes.hold(course)
    hold(activity)
    if not activity.is_draft:
        raise Refused("not_a_draft", gettext_noop("That activity has already been opened."))
    title, sections = titled(title), sections_for(teacher, course, sections)
    former = activity.column
    is_same = title == activity.title and set(sections) == set(activity.sections.all())
    if not is_same and not activity.is_make_up:
        activity.column = _column_for(course, activity.kind, title, sections)
    activity.title, activity.whole_course, activity.planned_on = title, not sections, planned_on
    activity.save()
    activity.sections.set(sections)
    _drop_if_empty(former)
    hub.nudge(news.of_activities(course.pk))


def draft(
    *,
    course: Course,
    teacher: User,
    kind: str,
    heading: Heading,
    numbered: str,
    was: Activity | None = None,
) -> Activity:
    """A new draft, or `was` changed. Without a title it gets `numbered`, with its %(number)s."""
    sections = sections_for(teacher, course, heading.sections)
    title = (
        heading.title
        or (was and was.title)
        or queries.next_title(course, kind, sections, lambda n: numbered % {"number": n})
    )
    own: dict[str, Any] = {"title": title, "sections": sections, "planned_on": heading.planned_on}
    if was is None:
        return create(course=course, teacher=teacher, kind=kind, draft=True, **own)
    change(activity=was, teacher=teacher, **own)
    return was


@transaction.atomic
def open_draft(*, activity: Activity, teacher: User) -> None:
    """Opening what is not a draft does nothing."""
    hold(activity)
    if activity.is_draft:
        changes.require_active(activity.course)
        activity.state, activity.opened_at = State.OPEN, timezone.now()
        activity.save(update_fields=["state", "opened_at"])
        kind_of(activity.kind).begin(activity, teacher)
        hub.nudge(news.of_activities(activity.course_id))


@transaction.atomic
def delete(*, activity: Activity, teacher: User | None = None) -> None:
    """For a draft, or one that was started by mistake and has paid nothing."""
    kind_of(activity.kind).discard(activity)
    hold(activity)
    if activity.is_closed or activity.marks.filter(credits_paid__gt=0).exists():
        raise Refused("has_marks", gettext_noop("An activity that has marks cannot be deleted."))
    course, column = activity.course, activity.column
    column_id, subject = column.pk, f"activity:{activity.pk}"
    log.record(actor=teacher, action="activity.delete", course=course, subject=subject)
    activity.delete()
    _drop_if_empty(column)
    news.announce_marks(course, [column_id])
    hub.nudge(news.of_activities(course.pk))


def keep_last_section(section: Section, **_signal: Any) -> None:
    """A closed activity keeps its marks without it. An unfinished one would be for nobody."""
    for activity in section.activities.exclude(state=State.CLOSED):
        if activity.sections.count() == 1:
            message = gettext_noop(
                "“%(title)s” is for that section alone. Close or delete it first."
            )
            raise Refused("section_in_use", message, title=activity.title)


def titled(title: str) -> str:
    if not 0 < len(title := one_line(title)) <= LONGEST_TITLE:
        message = gettext_noop("Give a title, in at most %(most)s characters.")
        raise Malformed("bad_title", message, most=LONGEST_TITLE)
    return title


def sections_for(teacher: User, course: Course, chosen: Collection[Section]) -> list[Section]:
    """Those that an activity of theirs will have. None mean the whole course."""
    reach = reach_of(teacher, course)
    if not reach.is_staff or not reach.is_limited:
        return list(chosen)
    sections = list(chosen or reach.narrow(course.sections.all(), by="pk"))
    if not reach.covers_all([section.pk for section in sections]):
        raise Forbidden("not_your_section", gettext_noop("Choose among your own sections."))
    return sections


def _column_for(course: Course, kind: str, title: str, sections: Collection[Section]) -> Column:
    """That of the same activity in other sections, or a new one."""
    theirs = queries.shared_with(course, sections).filter(is_make_up=False).values("column")
    free = course.columns.filter(kind=kind, by_hand=False).exclude(pk__in=theirs).order_by("pk")
    for column in free.prefetch_related("activities"):
        if fold(title) in map(fold, [column.title, *(a.title for a in column.activities.all())]):
            return column
    return course.columns.create(kind=kind, title=title)


def _drop_if_empty(column: Column) -> None:
    if not column.by_hand and not column.activities.exists():
        column.delete()
