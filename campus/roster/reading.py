"""Takes note of what the platform says of its students: in its list, or as each one arrives."""

from django.db import transaction
from django.utils import timezone

from accounts.courses.services.changes import require_active
from campus import connections
from campus.lti.messages import Person
from campus.lti.services import Services
from campus.models import Connection, Member
from campus.models.courses import as_problem
from campus.roster import groups, saving
from live import hub
from refusals import Refused, gettext_noop

_TOLD = ["name", "email", "national_id"]


def read(connection: Connection) -> None:
    """A list that breaks off half-way changes nothing. The cause is kept for the teacher."""
    require_active(connection.course)
    if not connection.members_url or not connection.platform.is_active:
        message = gettext_noop("%(site)s does not share this course's list with Recreo.")
        raise Refused("no_list", message, site=connection.platform.name)
    try:
        with Services(connection.platform) as services:
            names = services.group_names(connection.groups_url) if connection.groups_url else {}
            people = services.learners(connection.members_url, with_groups=bool(names))
        _note_list(connection, people, names)
    except Refused as refusal:
        Connection.objects.filter(pk=connection.pk).update(roster_problem=as_problem(refusal))
        hub.nudge(connection.news)
        raise


@transaction.atomic
def note_arrival(connection: Connection, person: Person) -> Member:
    connections.hold(connection)
    member = connection.members.filter(subject=person.subject).first()
    member = member or Member(connection=connection, subject=person.subject)
    # A launch and a list may spell a name differently. Where there is a list, it counts.
    is_told = member.pk is None or not connection.roster_read_at
    regrouped = [member] if _regroups(member, person.groups) else []
    if (
        _hears(member, person if is_told else None) or regrouped
    ) and not connection.course.archived:
        member.save()
        groups.note(connection, dict.fromkeys(member.groups, ""))
    if member.pk and (regrouped or member.is_changed or not member.place_id):
        saving.settle(connection, regrouped)
        member.refresh_from_db()
    return member


@transaction.atomic
def _note_list(connection: Connection, people: list[Person], names: dict[str, str]) -> None:
    connections.hold(connection)
    known = {member.subject: member for member in connection.members.all()}
    new: list[Member] = []
    changed: list[Member] = []
    regrouped = []
    for person in people:
        member = known.pop(person.subject, None)
        member = member or Member(connection=connection, subject=person.subject)
        has_moved = _regroups(member, person.groups if names else None)
        if _hears(member, person) or has_moved:
            (changed if member.pk else new).append(member)
        if has_moved:
            regrouped.append(member)
    Member.objects.bulk_create(new, batch_size=500)
    Member.objects.bulk_update(changed, [*_TOLD, "groups", "is_listed", "is_changed"], 200)
    gone = connection.members.filter(pk__in=[m.pk for m in known.values() if m.is_listed])
    gone.update(is_listed=False, is_changed=True)
    connection.members.filter(is_listed=False, place=None).delete()
    connection.roster_read_at, connection.roster_problem = timezone.now(), {}
    connection.save(update_fields=["roster_read_at", "roster_problem"])
    groups.note(connection, names)
    saving.settle(connection, regrouped)


def _hears(member: Member, person: Person | None) -> bool:
    """Whether that is news. What the platform leaves out stays as it was."""
    before = [member.is_listed, *(getattr(member, field) for field in _TOLD)]
    member.is_listed = True
    for field in _TOLD:
        setattr(member, field, getattr(person, field, "") or getattr(member, field))
    is_news = member.pk is None or before != [True, *(getattr(member, field) for field in _TOLD)]
    member.is_changed |= is_news
    return is_news


def _regroups(member: Member, keys: list[str] | None) -> bool:
    if keys is None or keys == member.groups:
        return False
    member.groups = keys
    return True
