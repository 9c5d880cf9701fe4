"""Importing a roster. A student keeps their place, and so their account and marks."""

from collections import Counter
from typing import Any

from django.utils.translation import gettext_lazy as _
from rapidfuzz.distance import OSA

from accounts.courses import identity, roster_file
from accounts.courses.importing.importers import Importer
from accounts.courses.importing.plans import Line, Plan, pair, plan_of, updated
from accounts.courses.models import Course, Place
from accounts.courses.services import places
from accounts.courses.services.changes import announce_roster

# An ID that differs by no more than this, under the same name, has been corrected.
SLIPS_IN_AN_ID = 1

_LABELS = {
    "national_id": _("DNI, NIE or other ID"),
    "name": _("Full name"),
    "email": _("E-mail"),
    "born": _("Date of birth"),
    "group": _("Group"),
}


def plan(course: Course, roster: roster_file.Roster) -> Plan[Place]:
    known = list(course.places.order_by("pk"))
    read = [_place(course, student) for student in roster.students]
    keys = [
        lambda place: place.id_key,
        lambda place: place.email_key,
        lambda place: (identity.name_key(place.name), place.national_id),
        lambda place: identity.name_key(place.name),
    ]
    lines = [
        updated(old, _news(old, new), _LABELS) if old and not _namesakes(old, new) else Line(new)
        for old, new in zip(pair(known, read, keys), read, strict=True)
    ]
    return plan_of(known, lines, roster.remarks)


def apply(course: Course, plan: Plan[Place], remove_missing: bool) -> None:
    places.require_room(course, len(plan.new))
    for place in plan.altered:
        place.set_keys()
    written = [*_LABELS, "id_key", "email_key", "removed"]
    Place.objects.bulk_create(
        plan.altered, update_conflicts=True, unique_fields=["pk"], update_fields=written
    )
    Place.objects.bulk_create(plan.new)
    if remove_missing:
        places.take_off(course, plan.missing)
    announce_roster(course)


def summary(plan: Plan[Place]) -> dict[str, int]:
    groups = Counter(line.item.group for line in plan.lines)
    return {"group_0": groups[0], "group_1": groups[1], "no_group": groups[None]}


def _place(course: Course, student: roster_file.Student) -> Place:
    place = Place(course=course, **{field: getattr(student, field) for field in _LABELS})
    place.set_keys()
    return place


def _namesakes(old: Place, new: Place) -> bool:
    """Two whole IDs that are far apart, with no address in common, are two people."""
    if not old.id_key or not new.id_key or (old.email_key and old.email_key == new.email_key):
        return False
    return OSA.distance(old.id_key, new.id_key) > SLIPS_IN_AN_ID


def _news(old: Place, new: Place) -> dict[str, Any]:
    """What the file leaves out or masks stays, and so does a group that a teacher chose."""
    values = {field: getattr(new, field) for field in _LABELS}
    if old.id_key and not new.id_key:
        del values["national_id"]
    if old.moved:
        del values["group"]
    return {field: value for field, value in values.items() if value not in ("", None)}


ROSTER = Importer(
    kind="roster",
    title=_("Roster"),
    help=_(
        "The class list as it comes from Moodle, the registry or a spreadsheet, with each "
        "student's name and DNI, NIE or other ID."
    ),
    example=_("DNI; Name; E-mail\n00000010X; Ana García; ana@example.org"),
    fields=roster_file.FIELDS,
    read=roster_file.read_roster,
    plan=plan,
    apply=apply,
    template="courses/import/roster.html",
    summary=summary,
    list_page="courses:roster",
    upload_page="courses:import",
    preview_page="courses:preview",
    next_page="courses:course",
)
