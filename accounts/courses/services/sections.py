"""Making a course's sections, and putting students in them."""

from collections.abc import Sequence

from django.db import transaction

from accounts.courses import queries
from accounts.courses.models import LONGEST_SECTION, Course, Place, Section
from accounts.courses.services.changes import announce_roster, hold
from accounts.courses.signals import section_removing
from accounts.models import User
from accounts.moderation import log
from documents.text import one_line
from refusals import Malformed, Refused, gettext_noop

MOST_SECTIONS = 100


@transaction.atomic
def add(*, course: Course, teacher: User, name: str) -> Section:
    hold(course)
    require_room(course, 1)
    section = course.sections.create(name=_free_name(course, name))
    _note(section, teacher, "section.add")
    return section


@transaction.atomic
def rename(*, section: Section, teacher: User, name: str) -> None:
    hold(section.course)
    require_standing(section.course, [section])
    section.refresh_from_db()
    section.listed_as = section.listed_as or section.name
    section.name = _free_name(section.course, name, but=section)
    section.save(update_fields=["name", "listed_as"])
    _note(section, teacher, "section.rename")


@transaction.atomic
def remove(*, section: Section, teacher: User) -> None:
    """Its students stay on the roster, in no section, with their marks."""
    hold(section.course)
    require_standing(section.course, [section])
    section_removing.send(Section, section=section)
    Section.objects.filter(pk=section.pk).delete()
    _note(section, teacher, "section.remove")


@transaction.atomic
def move(*, course: Course, teacher: User, places: Sequence[Place], section: Section | None) -> int:
    """Gives how many have changed section. They keep their marks."""
    hold(course)
    require_standing(course, [section] if section else [])
    moving = course.places.filter(pk__in=[place.pk for place in places]).exclude(section=section)
    if ids := sorted(moving.values_list("pk", flat=True)):
        moving.update(section=section)
        data = {"places": ids, "section": section and section.pk}
        log.record(actor=teacher, action="section.move", course=course, data=data)
        announce_roster(course)
    return len(ids)


def require_room(course: Course, more: int) -> None:
    if course.sections.count() + more > MOST_SECTIONS:
        message = gettext_noop("A course has at most %(most)s sections.")
        raise Refused("too_many_sections", message, most=MOST_SECTIONS)


def require_standing(course: Course, sections: Sequence[Section]) -> None:
    """For sections that were found before the course was held."""
    standing = set(course.sections.values_list("pk", flat=True)) if sections else set()
    for section in sections:
        if section.pk not in standing:
            raise queries.NoSuchSection(section.name)


def _free_name(course: Course, name: str, but: Section | None = None) -> str:
    name = one_line(name)
    if not 0 < len(name) <= LONGEST_SECTION:
        message = gettext_noop("A section needs a name of at most %(most)s characters.")
        raise Malformed("bad_name", message, most=LONGEST_SECTION)
    if name.casefold() in {each.name.casefold() for each in course.sections.all() if each != but}:
        raise Refused("section_name_taken", gettext_noop("Another section has that name."))
    return name


def _note(section: Section, teacher: User, action: str) -> None:
    log.record(actor=teacher, action=action, course=section.course, subject=f"section:{section.pk}")
    announce_roster(section.course)
