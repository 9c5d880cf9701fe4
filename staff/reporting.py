"""Reporting a message, a name or a player."""

from dataclasses import dataclass

from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.courses.queries import courses_of
from accounts.limits import Limit
from accounts.models import User
from accounts.moderation.models import Report
from refusals import Malformed, Refused, gettext_noop
from tables import queries
from tables.models import ChatMessage, Seat, Table, Visibility

REPORTS = Limit("reports", times=20, seconds=3600)


@dataclass(frozen=True)
class Target:
    player: User
    message: ChatMessage | None = None
    table: Table | None = None


def target_for(
    reader: User, *, message: int | None = None, user: int | None = None, table: int | None = None
) -> Target:
    """Only what the reader has been able to see, since ids are easy to count through."""
    if message is not None:
        said = get_object_or_404(ChatMessage, pk=message, hidden=False)
        if place := queries.table_for(reader, said.table_id):
            return Target(said.author, said, place)
        raise Http404
    player = get_object_or_404(User, pk=user)
    place = queries.table_for(reader, table) if table else None
    if place and (place.seats.filter(user=player) or place.chat.filter(author=player)[:1]):
        return Target(player, table=place)
    shared = Seat.objects.filter(user=player, table__seats__user=reader).order_by("pk").last()
    if shared:
        return Target(player, table=shared.table)
    if _is_in_sight(reader, player):
        return Target(player)
    raise Http404


def report(*, reporter: User, target: Target, about: str, comment: str) -> Report:
    """The same report twice is kept once."""
    if target.player == reporter:
        raise Refused("yourself", gettext_noop("You cannot do that to your own account."))
    message = target.message if about == Report.About.MESSAGE else None
    if about == Report.About.MESSAGE and message is None:
        raise Malformed("no_target", gettext_noop("That message or table is no longer there."))
    REPORTS.spend(reporter.pk)
    same = {"player": target.player, "about": about, "message_id": message and message.pk}
    earlier = reporter.reports_made.filter(closed_at=None, comment=comment, **same).first()
    return earlier or reporter.reports_made.create(
        quote=message.text if message else target.player.name,
        comment=comment,
        table_id=target.table.pk if target.table else None,
        **same,
    )


def _is_in_sight(reader: User, player: User) -> bool:
    courses = courses_of(reader)
    seen = Q(table__visibility=Visibility.PUBLIC) | Q(table__course__in=courses)
    return (
        player.seats.filter(seen).exists()
        or player.chat.filter(seen | Q(table__seats__user=reader)).exists()
        or courses_of(player).filter(pk__in=courses).exists()
    )
