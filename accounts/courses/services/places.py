"""Editing the roster by hand."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.courses.models import Course, Place, Slip
from accounts.courses.reach import reach_of
from accounts.courses.roster_file import MAX_STUDENTS, group_of, ids, normalise_id
from accounts.courses.services.changes import announce_roster, hold, tell_claimant
from accounts.courses.services.sections import require_standing
from accounts.models import User
from accounts.moderation import log
from documents.text import one_line
from live import hub
from refusals import Malformed, Refused, gettext_noop

LONGEST_ID = 40
MOST_EXTRA_TIME = 4


def add(*, course: Course, teacher: User, **values: Any) -> Place:
    return change(place=Place(course=course), teacher=teacher, **values)


@transaction.atomic
def change(*, place: Place, teacher: User, **values: Any) -> Place:
    """Sets any of `national_id`, `name`, `email`, `born`, `removed`, `group`, `section` and
    `extra_time`.

    A group of None goes back to the one that the ID gives.
    """
    course, is_new = place.course, place.pk is None
    hold(course)
    if is_new:
        require_room(course, 1)
    else:
        place.refresh_from_db()
    if section := values.get("section"):
        require_standing(course, [section])
    for field, value in values.items():
        setattr(place, field, one_line(value) if isinstance(value, str) else value)
    place.national_id = normalise_id(place.national_id)
    if "group" in values:
        place.moved = values["group"] is not None
    if not place.moved:
        place.group = group_of(place.national_id)
    _require_sound(place, teacher)
    place.save()
    if values.get("removed"):
        take_off(course, [place])
    # Not the extra time, which the log's readers may not see.
    moved = {"section": place.section_id} if "section" in values else {}
    log.record(
        actor=teacher,
        action="place.add" if is_new else "place.change",
        course=course,
        subject=f"place:{place.pk}",
        data={"fields": sorted(values), "group": place.group, "removed": place.removed} | moved,
    )
    announce_roster(course)
    return place


def take_off(course: Course, places: Sequence[Place]) -> None:
    """The places keep their holders and marks, for the day that they come back."""
    Place.objects.filter(pk__in=[place.pk for place in places]).update(removed=True)
    Slip.objects.filter(place__course=course, place__removed=True).delete()
    claims = course.claims.filter(place__removed=True, turned_down=False)
    for user_id in claims.values_list("user", flat=True):
        tell_claimant(user_id)
    claims.update(turned_down=True)
    for place in places:
        if place.user_id:
            hub.recheck_access(place.user_id)


def require_room(course: Course, more: int) -> None:
    if course.places.count() + more > MAX_STUDENTS:
        message = gettext_noop("A course has at most %(most)s students, past and present.")
        raise Refused("too_many_students", message, most=MAX_STUDENTS)


def _require_sound(place: Place, teacher: User) -> None:
    if not 1 <= place.extra_time <= MOST_EXTRA_TIME:
        message = gettext_noop("Extra time is a factor from 1 to %(most)s.")
        raise Malformed("bad_extra_time", message, most=MOST_EXTRA_TIME)
    if not place.name:
        raise Malformed("bad_name", gettext_noop("A student needs a name."))
    if len(place.national_id) > LONGEST_ID or ids.is_rounded(place.national_id):
        raise Malformed("bad_id", gettext_noop("That is not a whole ID."))
    place.set_keys()
    same = place.course.places.exclude(pk=place.pk).exclude(id_key="").filter(id_key=place.id_key)
    if twin := same.first():
        if not reach_of(teacher, place.course).covers(twin.section_id):
            raise Refused("id_taken", gettext_noop("A student of another section has that ID."))
        message = (
            gettext_noop("%(name)s, who was taken off the roster, has that ID. Put them back.")
            if twin.removed
            else gettext_noop("%(name)s already has that ID.")
        )
        raise Refused("id_taken", message, name=twin.name)
