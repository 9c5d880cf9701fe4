"""Who an activity is for, who may run it, and what to call the next one."""

from collections.abc import Callable, Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.courses.models import Course, Place, Section
from accounts.courses.queries import place_of, roster
from accounts.courses.reach import Reach, reach_of, staff_of
from accounts.models import User
from classroom.activities.models import Activity, State


def audience(activity: Activity) -> QuerySet[Place]:
    """Nobody else is invited to it, absent from it or marked for it."""
    places = roster(activity.course)
    if activity.is_make_up:
        return places.filter(visits=activity)
    if activity.whole_course:
        return places
    visitors = activity.visitors.values("pk")
    return places.filter(Q(section__in=activity.sections.values("pk")) | Q(pk__in=visitors))


def activities_for(place: Place) -> QuerySet[Activity]:
    """Those that are for the place, or that gave it a mark before it changed section."""
    of_the_section = Activity.objects.filter(sections=place.section_id or 0).values("pk")
    own = (
        (Q(is_make_up=False) & (Q(whole_course=True) | Q(pk__in=of_the_section)))
        | Q(pk__in=place.visits.values("pk"))
        | Q(pk__in=place.marks.filter(counts=True).values("activity"))
    )
    return Activity.objects.filter(own, course=place.course_id).exclude(state=State.DRAFT)


def run_within(reach: Reach, course: Course) -> QuerySet[Activity]:
    """Whoever has only some sections runs what is for none but those."""
    if reach.section_ids is None:
        return course.activities.all()
    sections = Section.objects.filter(activities=OuterRef("pk"))
    own, others = (
        sections.filter(pk__in=reach.section_ids),
        sections.exclude(pk__in=reach.section_ids),
    )
    return course.activities.filter(Exists(own), ~Exists(others))


def visible_to(user: User, course: Course) -> QuerySet[Activity]:
    """What a member of staff runs, or what is a student's."""
    if (reach := reach_of(user, course)).is_staff:
        return run_within(reach, course)
    place = place_of(user, course)
    return activities_for(place) if place else course.activities.none()


def staff_running(activity: Activity) -> dict[int, Reach]:
    """By their accounts' ids."""
    section_ids = activity.section_ids
    everyone = staff_of(activity.course).items()
    return {user_id: reach for user_id, reach in everyone if reach.covers_all(section_ids)}


def shared_with(course: Course, sections: Collection[Section]) -> QuerySet[Activity]:
    """Those that any of these sections has. No sections mean the whole course."""
    if not sections:
        return course.activities.all()
    theirs = Activity.objects.filter(sections__in=sections).values("pk")
    return course.activities.filter(Q(whole_course=True) | Q(pk__in=theirs))


def next_title(
    course: Course, kind: str, sections: Collection[Section], numbered: Callable[[int], str]
) -> str:
    """Each section counts its own, so that the same week's have one title and share a column."""
    had = shared_with(course, sections).filter(kind=kind, is_make_up=False)
    return numbered(had.values("column").distinct().count() + 1)
