"""Ties each step of a sign-in to the browser that began it, and lets it be taken once."""

import hashlib
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from campus.models import Arrival, Handshake
from campus.models.people import STEP_LASTS, new_key
from refusals import Forbidden, gettext_noop

# Not the session, which ends when somebody else signs in.
COOKIE = "recreo_campus"


class Stale(Forbidden):
    def __init__(self) -> None:
        message = gettext_noop(
            "This sign-in has expired, has been used, or began in another browser. Go back to "
            "where you came from, and start again."
        )
        super().__init__("stale_sign_in", message)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def begin(request: HttpRequest, **fields: Any) -> Handshake:
    """Pass the response to `mark_browser`."""
    request.COOKIES.setdefault(COOKIE, new_key())
    return Handshake.objects.create(browser=_browser(request), **fields)


def mark_browser(request: HttpRequest, response: HttpResponseBase) -> None:
    response.set_cookie(
        COOKIE,
        request.COOKIES[COOKIE],
        max_age=2 * STEP_LASTS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def take_from_provider(request: HttpRequest, state: str) -> Handshake:
    return _take(current(Handshake).filter(key=state, platform=None, browser=_browser(request)))


def take_from_platform(state: str) -> Handshake:
    """A platform posts, so no cookie comes with it. The browser is checked at the next step."""
    return _take(current(Handshake).filter(key=state, provider=None))


def vouch(handshake: Handshake, **fields: Any) -> Arrival:
    """Under a new key, which whoever planted their own `state` in another's browser never sees."""
    kept = ("browser", "provider", "platform", "next_url", "frame")
    return Arrival.objects.create(**{name: getattr(handshake, name) for name in kept}, **fields)


def arrival_for(request: HttpRequest, key: str) -> Arrival:
    if found := current(Arrival).filter(key=key, browser=_browser(request)).first():
        return found
    raise Stale


def current(model: Any) -> QuerySet[Any]:
    in_use = Q(provider__is_active=True) | Q(platform__is_active=True)
    steps = model.objects.filter(in_use, expires_at__gt=timezone.now())
    return steps.select_related("provider", "platform")


def forget_expired() -> None:
    for model in (Handshake, Arrival):
        model.objects.filter(expires_at__lte=timezone.now()).delete()


def _take(found: QuerySet[Handshake]) -> Handshake:
    handshake = found.first()
    if handshake is None or not Handshake.objects.filter(pk=handshake.pk).delete()[0]:
        raise Stale
    return handshake


def _browser(request: HttpRequest) -> str:
    return digest(request.COOKIES[COOKIE]) if COOKIE in request.COOKIES else ""
