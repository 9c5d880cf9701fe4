"""Checks a password, in such a way that guessing under somebody's name cannot keep them out.

Strangers share one allowance of wrong passwords for each account. A browser that has signed in
to the account before carries a cookie that gives it an allowance of its own.
"""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.core import signing
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation

from accounts import services, visitors
from accounts.courses.queries import accounts_known_by
from accounts.limits import Limit
from accounts.models import User
from refusals import Forbidden, Malformed, gettext_noop

# However somebody has shown who they are, this is the one that finds their session's account.
BACKEND = "django.contrib.auth.backends.ModelBackend"
DEVICE_COOKIE = "recreo_device"
DEVICE_COOKIE_SECONDS = 365 * 24 * 3600
ACCOUNTS_FOR_A_DEVICE = 8

WRONG_BY_STRANGERS = Limit(
    "wrong_by_strangers",
    times=10,
    seconds=15 * 60,
    message=gettext_noop(
        "Too many wrong passwords for this account. Use a device that you have signed in on "
        "before, ask your teacher to unlock it, or wait %(minutes)s min."
    ),
)
WRONG_ON_KNOWN_DEVICE = Limit("wrong_on_known_device", times=10, seconds=15 * 60)
WRONG_WHILE_SIGNED_IN = Limit("wrong_while_signed_in", times=10, seconds=15 * 60)


def check_password(request: HttpRequest, *, username: str, password: str) -> User:
    """In place of a username, one may give an e-mail, or the DNI of a place on a roster."""
    named = User.objects.named(username).first()
    meant = dict.fromkeys(
        [*filter(None, [named]), *accounts_known_by(username), *_with_email(username)]
    )
    tried = [user for user in meant if not _is_locked_here(request, user)]
    if not tried:
        make_password(password)  # So that the time taken does not tell who has an account.
    for user in tried:
        # Guesses that were sent all at once have been counted while this one waited its turn.
        if user.check_password(password) and not _is_locked_here(request, user):
            require_welcome(request, user)
            return user
    for user in tried:
        limit, who = _allowance(request, user)
        limit.count(who)
    if named and _is_locked_here(request, named):
        WRONG_BY_STRANGERS.check(named.pk)
    elif not named:
        # The answer depends on what was typed alone, so it does not tell whose DNI that is.
        WRONG_BY_STRANGERS.count("typed", username.strip().lower())
        WRONG_BY_STRANGERS.check("typed", username.strip().lower())
    raise Malformed("wrong_password", gettext_noop("Wrong username or password."))


def require_open(user: User) -> None:
    if not user.is_active:
        raise Forbidden("account_closed", gettext_noop("An admin has closed this account."))


def require_welcome(request: HttpRequest, user: User) -> None:
    require_open(user)
    if kept_to_loopback(user) and not visitors.is_loopback(request):
        message = gettext_noop(
            "This network can be overheard, so staff sign in on the computer that runs Recreo, "
            "at localhost. You can change that there, in your settings."
        )
        raise Forbidden("staff_on_loopback_only", message)


def kept_to_loopback(user: User) -> bool:
    return settings.STAFF_ON_LOOPBACK_ONLY and not user.is_student and not user.trusts_network


def start_session(request: HttpRequest, user: User) -> None:
    """Signs in somebody whose right to the account has been checked."""
    require_welcome(request, user)
    login(request, user, backend=BACKEND)
    known = _known_accounts(request)
    device = known.pop(str(user.pk), None) or secrets.token_urlsafe(9)
    kept = [*known.items(), (str(user.pk), device)][-ACCOUNTS_FOR_A_DEVICE:]
    request.META[DEVICE_COOKIE] = signing.dumps(dict(kept), salt=DEVICE_COOKIE)


def receive(request: HttpRequest, user: User) -> None:
    """What every request of a signed-in user goes through, by session or by token."""
    require_welcome(request, user)
    if user.language:
        translation.activate(user.language)
        request.LANGUAGE_CODE = user.language
    if user.last_seen_on != timezone.localdate():
        services.start_day(user)


def confirm_password(user: User, password: str) -> None:
    """Asked before a change that would let a passer-by keep or destroy the account."""
    WRONG_WHILE_SIGNED_IN.spend(user.pk)
    if not user.check_password(password):
        raise Malformed("wrong_current_password", gettext_noop("That is not your password."))
    WRONG_WHILE_SIGNED_IN.clear(user.pk)


def remember_device(request: HttpRequest, response: HttpResponseBase) -> None:
    if cookie := request.META.get(DEVICE_COOKIE):
        response.set_cookie(
            DEVICE_COOKIE,
            cookie,
            max_age=DEVICE_COOKIE_SECONDS,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def is_locked(user: User) -> bool:
    return WRONG_BY_STRANGERS.is_used_up(user.pk)


def unlock(user: User) -> None:
    WRONG_BY_STRANGERS.clear(user.pk)


def _with_email(typed: str) -> list[User]:
    """The oldest, since anybody may claim any address as theirs."""
    holders = User.objects.filter(email__iexact=typed.strip()).order_by("pk")
    return list(holders[:2]) if "@" in typed else []


def _is_locked_here(request: HttpRequest, user: User) -> bool:
    limit, who = _allowance(request, user)
    return limit.is_used_up(who)


def _allowance(request: HttpRequest, user: User) -> tuple[Limit, object]:
    device = _known_accounts(request).get(str(user.pk))
    if device and not WRONG_ON_KNOWN_DEVICE.is_used_up(device):
        return WRONG_ON_KNOWN_DEVICE, device
    return WRONG_BY_STRANGERS, user.pk


def _known_accounts(request: HttpRequest) -> dict[str, str]:
    try:
        return signing.loads(request.COOKIES.get(DEVICE_COOKIE, ""), salt=DEVICE_COOKIE)
    except signing.BadSignature:
        return {}
