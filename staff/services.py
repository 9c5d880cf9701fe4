"""What a moderator does. Sanctions cover games and chat; none keeps a student from a quiz."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.moderation import log
from accounts.moderation.models import Kind, Report, Sanction
from accounts.moderation.queries import in_force
from accounts.signals import look_changed
from live import hub
from refusals import Forbidden, Malformed, gettext_noop
from tables import chat, queries
from tables import services as tables
from tables.models import ChatMessage, Table


@transaction.atomic
def sanction(
    moderator: User,
    player: User,
    *,
    kind: Kind,
    reason: str,
    lasting: timedelta | None = None,
    message: ChatMessage | None = None,
    table: Table | None = None,
) -> Sanction:
    _require_authority(moderator, player)
    if kind == Kind.SUSPEND and lasting is None:
        why = gettext_noop("A suspension lasts for a set time. With no end, it is a ban.")
        raise Malformed("no_end", why)
    if (kind == Kind.HIDE and message is None) or (kind == Kind.REMOVE and table is None):
        raise Malformed("no_target", gettext_noop("That message or table is no longer there."))
    given = Sanction.objects.create(
        player=player,
        moderator=moderator,
        kind=kind,
        reason=reason,
        until=timezone.now() + lasting if lasting and kind in (Kind.MUTE, Kind.SUSPEND) else None,
        message_id=message.pk if message and kind == Kind.HIDE else None,
        table_id=table.pk if table and kind == Kind.REMOVE else None,
        former_name=player.display_name if kind == Kind.RENAME else "",
    )
    if given.message_id:
        chat.hide(given.message_id, True)
    elif kind == Kind.RENAME:
        _rename(player, f"#{player.pk}")
    elif kind in (Kind.REMOVE, Kind.SUSPEND, Kind.BAN):
        unseat(player, given.table_id)
    _announce(moderator, f"moderation.{kind}", given, reason)
    return given


@transaction.atomic
def undo(moderator: User, given: Sanction, *, reason: str) -> None:
    _require_authority(moderator, given.player)
    if not Sanction.objects.filter(pk=given.pk, undone_at=None).update(undone_at=timezone.now()):
        return
    alike = in_force(given.player).filter(kind=given.kind, message_id=given.message_id)
    if given.kind == Kind.RENAME:
        # Of two renamings, the later took away only the number that the earlier had given.
        if not alike.exists():
            names = given.player.sanctions.filter(kind=Kind.RENAME).order_by("pk")
            former = names.exclude(former_name=f"#{given.player_id}").last()
            _rename(given.player, former.former_name if former else "")
    elif not alike.exists():
        for message in ChatMessage.objects.filter(pk=given.message_id or 0):
            chat.hide(message.pk, False)
    _announce(moderator, "moderation.undo", given, reason)


@transaction.atomic
def close_report(moderator: User, report: Report, *, reason: str) -> None:
    """Closes with it every other report on the same message."""
    _require_authority(moderator, report.player)
    same = {"message_id": report.message_id} if report.message_id else {"pk": report.pk}
    if Report.objects.filter(closed_at=None, **same).update(closed_at=timezone.now()):
        subject = f"report:{report.pk}"
        log.record(
            actor=moderator, action="moderation.close_report", subject=subject, reason=reason
        )


@transaction.atomic
def reopen_report(moderator: User, report: Report, *, reason: str) -> None:
    Report.objects.filter(pk=report.pk).update(closed_at=None)
    subject = f"report:{report.pk}"
    log.record(actor=moderator, action="moderation.reopen_report", subject=subject, reason=reason)


@transaction.atomic
def close_table(moderator: User, table: Table, *, reason: str) -> None:
    if not moderator.is_superuser and table.seats.filter(user=moderator, left=False).exists():
        why = gettext_noop("You are playing at this table, so somebody else must close it.")
        raise Forbidden("yourself", why)
    tables.close(table.pk)
    subject = f"table:{table.pk}"
    log.record(actor=moderator, action="moderation.close_table", subject=subject, reason=reason)


def acknowledge(player: User) -> None:
    player.sanctions.filter(read_at=None).update(read_at=timezone.now())


def unseat(player: User, table_id: int | None = None) -> None:
    """From one table, or from all but quizzes."""
    seated = queries.tables_of(player).filter(game__in=list(queries.lobby_games()))
    for table in seated.filter(pk=table_id) if table_id else seated:
        tables.remove(table.pk, player)


def _require_authority(moderator: User, player: User) -> None:
    if player.is_staff and not moderator.is_superuser:
        why = gettext_noop("Only an admin can deal with a moderator or an admin.")
        raise Forbidden("above_you", why)


def _rename(player: User, name: str) -> None:
    player.display_name = name
    player.save(update_fields=["display_name"])
    look_changed.send(User, user=player)


def _announce(moderator: User, action: str, given: Sanction, reason: str) -> None:
    data = {"sanction": given.pk, "kind": given.kind, "until": given.until}
    subject = f"user:{given.player_id}"
    log.record(actor=moderator, action=action, subject=subject, reason=reason, data=data)
    hub.recheck_access(given.player_id)
    hub.nudge(f"notices.{given.player_id}")
