"""Makes sections of the platform's groups, and deals the quiz's two groups where no DNI does."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.courses.models import GROUPS, LONGEST_SECTION, Place, Section
from accounts.courses.queries import name_order, roster
from accounts.courses.services import sections
from accounts.courses.services.changes import announce_roster
from accounts.models import User
from campus import connections
from campus.models import Connection, Group
from documents.text import one_line
from live import hub
from refusals import Malformed, gettext_noop

MOST_GROUPS = 500


class Listed(NamedTuple):
    group: Group
    students: list[str]


def listed(connection: Connection) -> list[Listed]:
    students = defaultdict(list)
    for name, keys in connection.members.filter(is_listed=True).values_list("name", "groups"):
        for key in keys:
            students[key].append(name)
    groups = sorted(connection.groups.select_related("section"), key=lambda g: name_order(str(g)))
    return [Listed(group, sorted(students[group.key])) for group in groups]


def dealt(connection: Connection) -> QuerySet[Place]:
    """Those whose group in the quiz comes neither from an ID nor from the teacher."""
    return roster(connection.course).filter(member__isnull=False, national_id="", moved=False)


def note(connection: Connection, names: Mapping[str, str]) -> None:
    """Named groups that share no student are taken for sections. The teacher says of the rest."""
    known = set(connection.groups.values_list("key", flat=True))
    new = [Group(connection=connection, key=k, name=n) for k, n in names.items() if k not in known]
    Group.objects.bulk_create(new[: max(0, MOST_GROUPS - len(known))])
    if not new or not all(group.name for group in new) or len(known) + len(new) > MOST_GROUPS:
        return
    members = connection.members.filter(is_listed=True)
    is_shared = any(len(keys) > 1 for keys in members.values_list("groups", flat=True))
    if is_shared or connection.course.sections.count() + len(new) > sections.MOST_SECTIONS:
        return
    own = {section.name.casefold(): section for section in connection.course.sections.all()}
    for group in new:
        name = group.name[:LONGEST_SECTION].strip()
        if name.casefold() not in own:
            own[name.casefold()] = Section.objects.create(course=connection.course, name=name)
        _settle(group, own[name.casefold()])


@transaction.atomic
def choose(*, connection: Connection, teacher: User, names: Mapping[int, str]) -> None:
    """By group, the name of its section, which is made if need be. Empty for none."""
    course = connection.course
    connections.hold(connection)
    groups = connection.groups.in_bulk()
    if not names.keys() <= groups.keys():
        raise Malformed("no_such_group", gettext_noop("That group is not one of this course's."))
    own = {section.name.casefold(): section for section in course.sections.all()}
    changed = set()
    for pk, typed in names.items():
        name = one_line(typed)
        if name and name.casefold() not in own:
            own[name.casefold()] = sections.add(course=course, teacher=teacher, name=name)
        if groups[pk].section != own.get(name.casefold()):
            changed.add(groups[pk].key)
        _settle(groups[pk], own.get(name.casefold()))
    members = connection.members.values_list("pk", "groups")
    sort(connection, [pk for pk, keys in members if changed.intersection(keys)])
    hub.nudge(connection.news)


def sort(connection: Connection, member_ids: Collection[int]) -> None:
    """Only these are moved, so that a student whom the teacher has moved stays moved."""
    section_of = dict(connection.groups.exclude(section=None).values_list("key", "section"))
    moving, asked = defaultdict(list), set(member_ids)
    paired = connection.members.exclude(place=None)
    for pk, place, now, keys in paired.values_list("pk", "place", "place__section", "groups"):
        own = {section_of[key] for key in keys if key in section_of}
        if pk in asked and len(own) == 1 and now not in own:
            moving[own.pop()].append(place)
    for section_id, place_ids in moving.items():
        Place.objects.filter(pk__in=place_ids).update(section=section_id)
        dealt(connection).filter(pk__in=place_ids).update(group=None)
    if _deal(connection) or moving:
        announce_roster(connection.course)


def _settle(group: Group, section: Section | None) -> None:
    group.section, group.is_settled = section, True
    group.save(update_fields=["section", "is_settled"])


def _deal(connection: Connection) -> bool:
    """Each goes to the smaller group of their section."""
    sizes = Counter(roster(connection.course).values_list("section", "group"))
    given = defaultdict(list)
    for pk, section in dealt(connection).filter(group=None).values_list("pk", "section"):
        group = min(GROUPS, key=lambda each: sizes[section, each])
        sizes[section, group] += 1
        given[group].append(pk)
    for group, place_ids in given.items():
        Place.objects.filter(pk__in=place_ids).update(group=group)
    return bool(given)
