"""Making and changing an account."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import passwords, tokens
from accounts.ledger import grants
from accounts.models import Registration, Role, SiteSettings, User
from accounts.moderation import log
from accounts.moderation.models import Kind
from accounts.moderation.queries import in_force
from accounts.signals import becoming_a_program, look_changed
from documents.text import one_line
from refusals import Forbidden, Malformed, Refused, gettext_noop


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
    """Hashing takes a while. For a transaction, call `draft_account` before it instead."""
    draft = draft_account(
        username=username,
        password=password,
        display_name=display_name,
        email=email,
        role=role,
        is_bot=is_bot,
    )
    return save_draft(draft)


def draft_account(
    *,
    username: str,
    password: str | None,
    display_name: str = "",
    email: str = "",
    known_by: Iterable[str] = (),
    **fields: Any,
) -> User:
    """Checked, with its password hashed, and not saved."""
    user = User(
        username=User.normalize_username(username.strip()),
        display_name=one_line(display_name),
        email=email.strip(),
        **fields,
    )
    _require_valid(user)
    user.password = _hashed(user, password, known_by)
    return user


def save_draft(user: User) -> User:
    try:
        with transaction.atomic():
            user.save()
            grants.welcome(user)
    except IntegrityError:
        raise Refused("username_taken", gettext_noop("That username is taken.")) from None
    return user


def set_password(*, user: User, password: str | None) -> None:
    """Ends the user's sessions, tokens and sockets. With None, no password works."""
    save_password(user=user, hashed=hash_password(user=user, password=password))


def hash_password(*, user: User, password: str | None) -> str:
    """The slow half of `set_password`, for a caller to do before its transaction."""
    # Not a claimed place, whose ID the claimant could then guess at.
    return _hashed(user, password, chain(*user.places.values_list("national_id", "email")))


@transaction.atomic
def save_password(*, user: User, hashed: str) -> None:
    user.password = hashed
    user.save(update_fields=["password"])
    tokens.revoke_all(user)
    log.record_own(user, "accounts.own_password")


@transaction.atomic
def update_profile(user: User, **changes: Any) -> None:
    if "display_name" in changes:
        changes["display_name"] = one_line(changes["display_name"])
    changed = [field for field, value in changes.items() if getattr(user, field) != value]
    if "display_name" in changed and in_force(user).filter(kind=Kind.RENAME).exists():
        message = gettext_noop("A moderator has changed your name, and only they can free it.")
        raise Forbidden("bad_display_name", message)
    if "is_bot" in changed and changes["is_bot"]:
        becoming_a_program.send(User, user=user)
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


def _hashed(user: User, password: str | None, known_by: Iterable[str]) -> str:
    if password is not None:
        passwords.require_sound(password, username=user.username, known_by=[user.email, *known_by])
    return make_password(password)


def _require_valid(user: User) -> None:
    try:
        user.clean_fields(exclude=["password"])
    except ValidationError as error:
        field, [why, *_] = next(iter(error.message_dict.items()))
        raise Malformed(f"bad_{field}", "%(why)s", why=why) from None
