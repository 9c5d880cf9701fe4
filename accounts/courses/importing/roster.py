"""Importing a roster. A student keeps their place, and so their account and marks."""

from collections import Counter

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.courses import identity, roster_file
from accounts.courses.importing import pairing
from accounts.courses.importing.importers import Importer
from accounts.courses.importing.plans import Candidate, Doubt, Line, Plan, plan_of, updated
from accounts.courses.models import Course, Place
from accounts.courses.services import places
from accounts.courses.services.changes import announce_roster
from live import bulk

SLIPS_IN_AN_ID = pairing.SLIPS_IN_AN_ID

_LABELS = {
    "national_id": _("DNI, NIE or other ID"),
    "name": _("Full name"),
    "email": _("E-mail"),
    "born": _("Date of birth"),
    "group": _("Group"),
}


def plan(course: Course, roster: roster_file.Roster) -> Plan[Place]:
    known = list(course.places.select_related("user").order_by("pk"))
    read = [_place(course, student) for student in roster.students]
    pairings = pairing.pair([*map(_person, known)], [*map(_person, read)])
    lines, doubts = [], []
    for number, (new, found) in enumerate(zip(read, pairings, strict=True)):
        lines.append(Line(new) if found.partner is None else _line(known[found.partner], new))
        if candidates := [Candidate(known[n], _line(known[n], new)) for n in found.candidates]:
            doubts.append(Doubt(number, new, candidates, found.presumed_new))
    return plan_of(known, lines, roster.remarks, doubts)


def apply(course: Course, plan: Plan[Place], remove_missing: bool) -> None:
    places.require_room(course, len(plan.new))
    for place in plan.altered:
        place.set_keys()
    written = [*_LABELS, "id_key", "email_key", "removed"]
    bulk.update(plan.altered, written)
    _take_back_ids(course, plan)
    bulk.insert(plan.new)
    if remove_missing:
        places.take_off(course, plan.missing)
    announce_roster(course)


def summary(plan: Plan[Place]) -> dict[str, int]:
    groups = Counter(line.item.group for line in plan.lines)
    return {"group_0": groups[0], "group_1": groups[1], "no_group": groups[None]}


def _rows(course: Course) -> list[QuerySet[Place]]:
    return [course.places.all()]


def _place(course: Course, student: roster_file.Student) -> Place:
    place = Place(course=course, **{field: getattr(student, field) for field in _LABELS})
    place.set_keys()
    return place


def _person(place: Place) -> pairing.Person:
    return pairing.Person(place.national_id, place.name, place.email, place.born, place.removed)


def _line(old: Place, new: Place) -> Line[Place]:
    """What the file leaves out or masks stays, and so does a group that a teacher chose."""
    values = {field: getattr(new, field) for field in _LABELS}
    if identity.id_key(old.national_id) and not new.id_key:
        del values["national_id"]
    if old.moved:
        del values["group"]
    return updated(old, {f: v for f, v in values.items() if v not in ("", None)}, _LABELS)


def _take_back_ids(course: Course, plan: Plan[Place]) -> None:
    """An ID that the teacher has given to one student no longer signs in another."""
    given = plan.new + [
        line.item
        for line in plan.lines
        if any(each.field == "national_id" for each in line.differences)
    ]
    owners = {place.id_key: place.pk for place in given if place.id_key}
    held = course.places.values_list("pk", "id_key")
    former = [pk for pk, key in held if owners.get(key, pk) != pk]
    course.places.filter(pk__in=former).update(national_id="", id_key="")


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
    rows=_rows,
)
