"""Links with which an admin makes a teacher, a moderator or another admin."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts import services
from accounts.models import Invitation, User
from accounts.moderation import log
from refusals import Refused, gettext_noop

LIFETIME = timedelta(days=7)


@transaction.atomic
def issue(*, admin: User, invitation: Invitation) -> str:
    """Saves it and gives its link's path, which is not kept."""
    key = secrets.token_urlsafe(24)
    invitation.digest = _digest(key)
    invitation.expires_at = timezone.now() + LIFETIME
    invitation.save()
    subject, data = f"invitation:{invitation.pk}", {"role": invitation.role}
    log.record(actor=admin, action="accounts.invite", subject=subject, data=data)
    return reverse("accounts:invitation", args=[key])


def find(key: str) -> Invitation | None:
    unused = Invitation.objects.filter(used_by=None, expires_at__gt=timezone.now())
    return unused.filter(digest=_digest(key)).first()


@transaction.atomic
def accept(*, invitation: Invitation, user: User) -> None:
    if not user.is_student:
        message = gettext_noop("You are already staff. Sign out to use this invitation.")
        raise Refused("already_staff", message)
    if not Invitation.objects.filter(pk=invitation.pk, used_by=None).update(used_by=user):
        raise Refused("link_used", gettext_noop("This link has been used, or has expired."))
    user.role = invitation.role
    user.save(update_fields=["role"])
    data = {"role": user.role, "invitation": invitation.pk}
    log.record(actor=user, action="accounts.accept", subject=f"user:{user.pk}", data=data)


def accept_as_newcomer(
    *, invitation: Invitation, username: str, display_name: str, password: str
) -> User:
    user = services.draft_account(username=username, display_name=display_name, password=password)
    with transaction.atomic():
        accept(invitation=invitation, user=services.save_draft(user))
    return user


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
