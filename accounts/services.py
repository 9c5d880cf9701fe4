"""Making and changing an account."""

from importlib import import_module
from importlib.util import find_spec

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts import names, passwords
from accounts.models import Registration, Role, SiteSettings, User
from accounts.refusals import Forbidden, Malformed, Refused, gettext_noop
from live import hub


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
        display_name=names.on_one_line(display_name),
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
            if find_spec("accounts.ledger.grants"):
                import_module("accounts.ledger.grants").welcome(user)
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
        user.auth_token_set.all().delete()
        hub.recheck_access(user.pk)


def _require_valid(user: User) -> None:
    try:
        user.clean_fields(exclude=["password"])
    except ValidationError as error:
        field, [why, *_] = next(iter(error.message_dict.items()))
        raise Malformed(f"bad_{field}", "%(why)s", why=why) from None
