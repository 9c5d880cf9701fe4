"""Writes a review into the roster: its certain part unasked, and the rest when the teacher says."""

from collections.abc import Sequence

from django.db import transaction

from accounts.courses.importing import roster
from accounts.courses.importing.plans import Answers, Line, Plan
from accounts.courses.models import Place
from accounts.courses.services import claims
from accounts.courses.services.changes import announce_roster, require_active
from accounts.models import User
from accounts.moderation import log
from campus import connections, identities, jobs
from campus.models import Connection, Member
from campus.roster import groups
from campus.roster.review import review
from live import hub
from refusals import Refused, gettext_noop


def settle(connection: Connection, regrouped: Sequence[Member] = ()) -> None:
    """The caller holds the connection. `regrouped` are those whose groups have just changed."""
    if connection.course.archived:
        return
    found = review(connection)
    pairs = [(found.members[number], found.lines[number]) for number in sorted(found.certain)]
    if any(line.status != "unchanged" for _member, line in pairs):
        roster.apply(connection.course, Plan([line for _member, line in pairs], [], []), False)
    _pair(connection, pairs, regrouped)


@transaction.atomic
def save(
    *, connection: Connection, teacher: User, seen: str, answers: Answers, remove_missing: bool
) -> None:
    """`seen` is the fingerprint of the review that the teacher has agreed to."""
    course = connection.course
    connections.hold(connection)
    require_active(course)
    found = review(connection)
    if seen != found.fingerprint:
        message = gettext_noop("The course has changed since that preview. Look again.")
        raise Refused("preview_stale", message)
    plan = found.settled(answers)
    roster.apply(course, plan, remove_missing)
    former = connection.members.filter(is_listed=False)
    former.filter(place__in=[line.item.pk for line in plan.lines]).delete()
    former.update(is_changed=False)
    _pair(connection, list(zip(found.members, plan.lines, strict=True)))
    counts = {status: len(lines) for status, lines in plan.by_status.items()}
    counts["removed"] = len(plan.missing) if remove_missing else 0
    log.record(actor=teacher, action="roster.import", course=course, data=counts)


@transaction.atomic
def unpair(*, connection: Connection, teacher: User, place_id: int) -> None:
    """They are not that student. The place keeps its marks, and they wait for the next review."""
    connections.hold(connection)
    member = connection.members.filter(place=place_id).select_related("place").first()
    if member is None or member.place is None:
        raise Refused("not_paired", gettext_noop("That student is paired with nobody."))
    identity = identities.find(connection.platform, member.subject)
    if identity and identity.user_id == member.place.user_id:
        claims.vacate(member.place, teacher)
    member.place, member.is_disputed = None, True
    member.save()
    course = connection.course
    log.record(actor=teacher, action="campus.unpair", course=course, subject=f"place:{place_id}")
    announce_roster(course)
    jobs.send_marks_soon(connection)


def _pair(
    connection: Connection,
    pairs: list[tuple[Member, Line[Place]]],
    regrouped: Sequence[Member] = (),
) -> None:
    newly = [member for member, _line in pairs if not member.place_id]
    changed = [member for member, _line in pairs if member.is_changed or not member.place_id]
    for member, line in pairs:
        member.place_id, member.is_changed, member.is_disputed = line.item.pk, False, False
    Member.objects.bulk_update(changed, ["place", "is_changed", "is_disputed"], batch_size=200)
    groups.sort(connection, [each.pk for each in (*newly, *regrouped)])
    hub.nudge(connection.news)
    if changed:
        jobs.send_marks_soon(connection)
