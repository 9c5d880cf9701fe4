"""Importing a roster. A student keeps their place, and so their account and marks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.courses import identity, roster_file
from accounts.courses.importing import pairing
from accounts.courses.importing.importers import Importer
from accounts.courses.importing.plans import Candidate, Doubt, Line, Plan, plan_of, updated
from accounts.courses.importing.sections import Sorting
from accounts.courses.models import Course, Place, Section
from accounts.courses.roster_file.sections import SECTION, section_column
from accounts.courses.services import places, sections
from accounts.courses.services.changes import announce_roster
from documents.tabular import AmbiguousColumns, Choice
from live import bulk

SLIPS_IN_AN_ID = pairing.SLIPS_IN_AN_ID

LABELS = {
    "national_id": _("DNI, NIE or other ID"),
    "name": _("Full name"),
    "email": _("E-mail"),
    "born": _("Date of birth"),
    "group": _("Group"),
}
_FIELDS = (*roster_file.FIELDS, SECTION)


def read(
    content: bytes, name: str, choice: Choice, sections: Sequence[str] | None = None
) -> roster_file.Roster:
    try:
        roster = roster_file.read_roster(content, name, choice)
    except AmbiguousColumns as doubt:
        doubt.fields = _FIELDS
        if doubt.header_row is not None and SECTION.key not in choice.columns:
            column = section_column(doubt.rows[0], doubt.rows[1:], list(doubt.guess.values()))
            doubt.guess = doubt.guess if column is None else {**doubt.guess, SECTION.key: column}
        raise
    return roster if sections is None else replace(roster, sections=tuple(sections))


def plan(course: Course, roster: roster_file.Roster) -> Plan[Place]:
    known = list(course.places.select_related("user").order_by("pk"))
    sorting = Sorting(course, roster)
    for place in known:
        if place.section_id:
            place.section = sorting.known[place.section_id]
    listed = [_place(course, student, sorting) for student in roster.students]
    pairings = pairing.pair([*map(_person, known)], [*map(_person, listed)])
    lines, doubts = [], []
    for number, (new, found) in enumerate(zip(listed, pairings, strict=True)):
        student = roster.students[number]
        line_of = partial(_line, new=new, student=student, sorting=sorting)
        lines.append(Line(new) if found.partner is None else line_of(known[found.partner]))
        sorting.note_several(student, lines[-1].item.section)
        if candidates := [Candidate(known[n], line_of(known[n])) for n in found.candidates]:
            doubts.append(Doubt(number, new, candidates, found.presumed_new))
    planned = plan_of(known, lines, roster.remarks + sorting.remarks, doubts)
    return replace(planned, sections=sorting.offered)


def apply(course: Course, plan: Plan[Place], remove_missing: bool) -> None:
    places.require_room(course, len(plan.new))
    _make_sections(course, plan.new + plan.altered)
    for place in plan.altered:
        place.set_keys()
    written = [*LABELS, "id_key", "email_key", "removed", "section"]
    bulk.update(plan.altered, written)
    _take_back_ids(course, plan)
    bulk.insert(plan.new)
    if remove_missing:
        places.take_off(course, plan.missing)
    announce_roster(course)


def summary(plan: Plan[Place]) -> dict[str, int]:
    groups = Counter(line.item.group for line in plan.lines)
    sizes = {"group_0": groups[0], "group_1": groups[1], "no_group": groups[None]}
    if in_sections := sum(line.item.section is not None for line in plan.lines):
        sizes |= {"in_sections": in_sections, "no_section": len(plan.lines) - in_sections}
    return sizes


def _rows(course: Course) -> list[QuerySet[Any]]:
    return [course.places.all(), course.sections.all()]


def _place(course: Course, student: roster_file.Student, sorting: Sorting) -> Place:
    place = Place(course=course, **{field: getattr(student, field) for field in LABELS})
    place.section = sorting.section_of(student)
    place.set_keys()
    return place


def _person(place: Place) -> pairing.Person:
    return pairing.Person(place.national_id, place.name, place.email, place.born, place.removed)


def _line(old: Place, new: Place, student: roster_file.Student, sorting: Sorting) -> Line[Place]:
    """What the file leaves out or masks stays, and so does a group that a teacher chose."""
    values = {field: getattr(new, field) for field in LABELS}
    if identity.id_key(old.national_id) and not new.id_key:
        del values["national_id"]
    if old.moved:
        del values["group"]
    values["section"] = sorting.section_of(student, old.section)
    given = {field: value for field, value in values.items() if value not in ("", None)}
    return updated(old, given, {**LABELS, "section": SECTION.label})


def _make_sections(course: Course, saved: list[Place]) -> None:
    joining = [(place, place.section) for place in saved if not place.section_id and place.section]
    new = {section.name: section for _joiner, section in joining}
    if new:
        sections.require_room(course, len(new))
        Section.objects.bulk_create(new.values())
    for place, section in joining:
        place.section = new[section.name]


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
    fields=_FIELDS,
    read=read,
    plan=plan,
    apply=apply,
    template="courses/import/roster.html",
    summary=summary,
    list_page="courses:roster",
    upload_page="courses:import",
    preview_page="courses:preview",
    next_page="courses:course",
    rows=_rows,
    has_sections=True,
)
