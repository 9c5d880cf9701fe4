"""Links that let somebody who has lost their password choose another."""

import logging
import threading
from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext

from accounts.limits import Limit
from accounts.models import User

# Whoever uses this up under another's address has only sent them links that work.
MAILS = Limit("reset_mails", times=3, seconds=3600)
ACCOUNTS_IN_A_MAIL = 20

log = logging.getLogger(__name__)


class _Keys(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # So that a link made for a student does not open the teacher whom they have become.
        return super()._make_hash_value(user, timestamp) + user.role


_keys = _Keys()


def link_path(user: User) -> str:
    """Works once, within `PASSWORD_RESET_TIMEOUT`, and even while the account is locked."""
    return reverse("accounts:reset", args=[user.pk, _keys.make_token(user)])


def mail_links(*, email: str, site_url: str) -> None:
    """Takes as long whether or not anybody has that address."""
    MAILS.spend(email.lower())
    users = User.objects.filter(email__iexact=email, is_active=True).order_by("pk")
    links = [(user.username, site_url + link_path(user)) for user in users[:ACCOUNTS_IN_A_MAIL]]
    if links:
        body = render_to_string("accounts/reset_mail.txt", {"links": links})
        message = EmailMessage(gettext("Choose a new password for Recreo"), body, to=[email])
        threading.Thread(target=_send, args=[message], name="reset-mail").start()


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except OSError as error:
        log.error("A password reset could not be mailed: %s", type(error).__name__)


def user_for(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if _keys.check_token(user, token) else None
