"""Links that let somebody who has lost their password choose another."""

import logging
from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import EmailMessage
from django.core.mail.utils import DNS_NAME
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django_tasks import TaskContext, task

from accounts.courses import resets
from accounts.courses.models import Place
from accounts.limits import Limit
from accounts.models import User
from live import jobs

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
    ids = list(users.values_list("pk", flat=True)[:ACCOUNTS_IN_A_MAIL])
    places = list(resets.places_at(email).values_list("pk", flat=True)[:ACCOUNTS_IN_A_MAIL])
    _send_links.enqueue(ids, places, site_url, translation.get_language() or "en")
    jobs.hurry()


@task(takes_context=True)
def _send_links(
    context: TaskContext, user_ids: list[int], place_ids: list[int], site_url: str, language: str
) -> None:
    """The links are made only now, so that neither the queue nor a backup holds one."""
    users = list(
        User.objects.filter(pk__in=user_ids, is_active=True).exclude(email="").order_by("pk")
    )
    on_rosters = Place.objects.filter(pk__in=place_ids).exclude(email="")
    addresses = [*(user.email for user in users), *on_rosters.values_list("email", flat=True)]
    if not addresses:
        return
    address = addresses[0]
    holders = User.objects.filter(places__in=resets.places_at(address).filter(pk__in=place_ids))
    trusted = {user: resets.may_mail(user, address) for user in holders.order_by("pk")}
    trusted |= {user: True for user in users if user.email.lower() == address.lower()}
    if not trusted:
        return
    links = [(u.username, site_url + link_path(u) if yes else "") for u, yes in trusted.items()]
    with translation.override(language):
        subject = gettext("Choose a new password for Recreo")
        body = render_to_string("accounts/reset_mail.txt", {"links": links})
    # The same on every try, so that a mailbox that gets it twice can show it once.
    headers = {"Message-ID": f"<{context.task_result.id}@{DNS_NAME}>"}
    try:
        EmailMessage(subject, body, to=[address], headers=headers).send()
    except OSError as error:
        log.error("A password reset could not be mailed: %s", type(error).__name__)
        raise


def user_for(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if _keys.check_token(user, token) else None
