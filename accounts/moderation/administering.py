"""What only an admin may do to an account. Each act goes into the staff log."""

from typing import Any

from django.db import transaction

from accounts import personal_data, recovery, signing_in, tokens, two_factor
from accounts.courses.models import Post
from accounts.courses.reach import courses_marked_by
from accounts.courses.services.changes import announce_roster, hold
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason, Transfer
from accounts.models import Role, User
from accounts.moderation import log
from live import hub
from refusals import Refused, gettext_noop


@transaction.atomic
def set_role(admin: User, user: User, *, role: str, reason: str) -> None:
    _require_another(admin, user)
    _record(admin, "accounts.role", user, reason, before=user.role, after=role)
    give_role(user, role)


def give_role(user: User, role: str) -> None:
    """Inside a transaction that logs it."""
    user.role = role
    user.save(update_fields=["role"])
    if role not in (Role.TEACHER, Role.ADMIN):
        for course in courses_marked_by(user).order_by("pk"):
            hold(course)
            course.teachers.remove(user)
            course.posts.filter(user=user, role=Post.Role.TEACHER).delete()
            announce_roster(course)
    hub.recheck_access(user.pk)


@transaction.atomic
def close(admin: User, user: User, *, reason: str) -> None:
    _require_another(admin, user)
    user.is_active = False
    user.save(update_fields=["is_active"])
    tokens.revoke_all(user)
    _record(admin, "accounts.close", user, reason)


@transaction.atomic
def reopen(admin: User, user: User, *, reason: str) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])
    _record(admin, "accounts.reopen", user, reason)


@transaction.atomic
def delete(admin: User, user: User, *, reason: str) -> None:
    _require_another(admin, user)
    _record(admin, "accounts.delete", user, reason)
    personal_data.delete_account(user)


@transaction.atomic
def unlock(admin: User, user: User, *, reason: str) -> None:
    signing_in.unlock(user)
    _record(admin, "accounts.unlock", user, reason)


def reset_link(admin: User, user: User, *, reason: str) -> str:
    _record(admin, "accounts.reset_link", user, reason)
    return recovery.link_path(user)


@transaction.atomic
def drop_second_factor(admin: User, user: User, *, reason: str) -> None:
    _require_another(admin, user)
    two_factor.turn_off(user)
    _record(admin, "accounts.drop_second_factor", user, reason)


@transaction.atomic
def adjust_credits(admin: User, user: User, *, amount: int, reason: str, key: str) -> None:
    """The same `key` again, as from a double click, changes nothing more."""
    legs = {ledger.mint(): -amount, ledger.wallet(user): amount}
    if ledger.post(legs=legs, reason=Reason.ADJUSTMENT, key=f"adjustment:{key}", note=reason):
        _record(admin, "credits.adjust", user, reason, amount=amount)


@transaction.atomic
def reverse_transfer(admin: User, transfer: Transfer, *, reason: str) -> None:
    if ledger.reverse(mistake=transfer, note=reason):
        subject = f"transfer:{transfer.pk}"
        log.record(actor=admin, action="credits.reverse", subject=subject, reason=reason)


def _require_another(admin: User, user: User) -> None:
    """This also means that the site always keeps an admin."""
    if admin == user:
        raise Refused("yourself", gettext_noop("You cannot do that to your own account."))


def _record(admin: User, action: str, user: User, reason: str, **data: Any) -> None:
    log.record(actor=admin, action=action, subject=f"user:{user.pk}", reason=reason, data=data)
