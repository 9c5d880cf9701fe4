"""Who is behind a socket's handshake. A whole hall may be asking at once."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone, translation
from django.utils.crypto import constant_time_compare

from accounts import signing_in, tokens, visitors
from accounts.models import User


class Handshake(NamedTuple):
    """The little of it that a connection keeps."""

    is_from_our_site: bool
    token: str | None
    session_key: str
    address: str
    language: str


def read(scope: dict[str, Any]) -> Handshake:
    headers = {name.decode("latin-1"): text.decode("latin-1") for name, text in scope["headers"]}
    scheme, _, token = headers.get("authorization", "").partition(" ")
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return Handshake(
        is_from_our_site=_is_from_our_site(headers),
        token=token.strip() if scheme.lower() == "token" else None,
        session_key=session_key if session_key.isalnum() else "",
        address=(scope.get("client") or [""])[0],
        language=translation.get_language_from_request(request),
    )


def users_behind(handshakes: list[Handshake]) -> list[User | None]:
    by_session = _users_by_session([each.session_key for each in handshakes if each.token is None])
    users = [
        by_session.get(each.session_key) if each.token is None else tokens.user_for(each.token)
        for each in handshakes
    ]
    return [
        user if user and _may_come_from(user, each.address) else None
        for user, each in zip(users, handshakes, strict=True)
    ]


def _is_from_our_site(headers: dict[str, str]) -> bool:
    """Browsers always name the page's origin. Programs need not."""
    host = headers.get("host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    try:
        return "origin" not in headers or urlsplit(headers["origin"]).netloc == host
    except ValueError:
        return False


def _users_by_session(keys: list[str]) -> dict[str, User]:
    """The checks of Django's `get_user`, with two queries for all."""
    current = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in current.values_list("pk", "session_data")}
    ids = {key: int(held.get(auth.SESSION_KEY, 0)) for key, held in sessions.items()}
    users = User.objects.filter(is_active=True).in_bulk(ids.values())
    return {
        key: user
        for key, held in sessions.items()
        if (user := users.get(ids[key]))
        and constant_time_compare(held.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    }


def _may_come_from(user: User, address: str) -> bool:
    if not signing_in.kept_to_loopback(user):
        return True
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = address
    return visitors.is_loopback(request)
