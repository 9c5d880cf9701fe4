"""Making and changing an account."""

from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import passwords, tokens
from accounts.ledger import grants
from accounts.models import Registration, Role, SiteSettings, User
from accounts.moderation.models import Kind
from accounts.moderation.queries import in_force
from accounts.refusals import Forbidden, Malformed, Refused, gettext_noop
from accounts.signals import look_changed
from documents.text import one_line


def require_registration(*, with_course_code: bool) -> None:
    """Refuses if the site takes no new accounts of that kind."""
    registration = SiteSettings.load().registration
    if registration == Registration.CLOSED:
        message = gettext_noop("This site takes no new accounts. Ask your teacher for access.")
        raise Forbidden("registration_closed", message)
    if registration == Registration.BY_CODE and not with_course_code:
        message = gettext_noop("You need a course's code to make an account here.")
        raise Forbidden("course_code_needed", message)


def create_account(
    *,
    username: str,
    password: str | None,
    display_name: str = "",
    email: str = "",
    role: Role = Role.STUDENT,
    is_bot: bool = False,
) -> User:
    """Hashing takes a while, so call this before a transaction rather than inside one."""
    user = User(
        username=User.normalize_username(username.strip()),
        display_name=one_line(display_name),
        email=email.strip(),
        role=role,
        is_bot=is_bot,
    )
    _require_valid(user)
    if password is not None:
        passwords.require_sound(password, username=user.username)
    user.password = make_password(password)
    try:
        with transaction.atomic():
            user.save()
            grants.welcome(user)
    except IntegrityError:
        raise Refused("username_taken", gettext_noop("That username is taken.")) from None
    return user


def set_password(*, user: User, password: str | None) -> None:
    """Ends the user's sessions, tokens and sockets. With None, no password works."""
    if password is not None:
        passwords.require_sound(password, username=user.username)
    user.set_password(password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        tokens.revoke_all(user)


@transaction.atomic
def update_profile(user: User, **changes: Any) -> None:
    if "display_name" in changes:
        changes["display_name"] = one_line(changes["display_name"])
    changed = [field for field, value in changes.items() if getattr(user, field) != value]
    if "display_name" in changed and in_force(user).filter(kind=Kind.RENAME).exists():
        message = gettext_noop("A moderator has changed your name, and only they can free it.")
        raise Forbidden("bad_display_name", message)
    for field in changed:
        setattr(user, field, changes[field])
    _require_valid(user)
    user.save(update_fields=changed)
    if {"display_name", "is_bot"} & {*changed}:
        look_changed.send(User, user=user)


@transaction.atomic
def start_day(user: User) -> None:
    user.last_seen_on = timezone.localdate()
    unseen = User.objects.filter(pk=user.pk).exclude(last_seen_on=user.last_seen_on)
    if unseen.update(last_seen_on=user.last_seen_on):
        grants.daily_allowance(user)


def _require_valid(user: User) -> None:
    try:
        user.clean_fields(exclude=["password"])
    except ValidationError as error:
        field, [why, *_] = next(iter(error.message_dict.items()))
        raise Malformed(f"bad_{field}", "%(why)s", why=why) from None
