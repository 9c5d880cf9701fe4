"""Tokens for programs. Only their hashes are stored."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from knox.auth import TokenAuthentication
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from accounts.models import User
from live import hub

MOST_FOR_A_USER = 50


@transaction.atomic
def issue(user: User) -> tuple[AuthToken, str]:
    """Also gives the token's text. Past the limit, the oldest token gives way."""
    for oldest in of(user)[MOST_FOR_A_USER - 1 :]:
        revoke(oldest)
    return AuthToken.objects.create(user)


def of(user: User) -> QuerySet[AuthToken]:
    return AuthToken.objects.filter(user=user, expiry__gt=timezone.now()).order_by("-created")


def revoke(token: AuthToken) -> None:
    token.delete()
    hub.recheck_access(token.user_id)


def revoke_all(user: User) -> None:
    AuthToken.objects.filter(user=user).delete()
    hub.recheck_access(user.pk)


def user_for(text: str) -> User | None:
    if not (text.isascii() and text.isalnum()):
        return None
    try:
        return TokenAuthentication().authenticate_credentials(text.encode())[0]
    except AuthenticationFailed:
        return None
