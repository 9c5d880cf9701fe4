"""Shows that the account's owner is the one asking, before a change that a passer-by could abuse.

An account with a password gives it. One that has none must have just signed in.
"""

import time
from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from knox.models import AuthToken

from accounts import signing_in
from accounts.models import User
from refusals import Forbidden, gettext_noop

FRESH_FOR = timedelta(minutes=10)
SIGNED_IN_AT = "signed_in_at"


def note_sign_in(request: HttpRequest, **_: Any) -> None:
    request.session[SIGNED_IN_AT] = time.time()


def is_fresh(request: Any) -> bool:
    """A token counts as a sign-in, since an account with no password needs one to make it."""
    if isinstance(token := getattr(request, "auth", None), AuthToken):
        return timezone.now() - token.created < FRESH_FOR
    return time.time() - request.session.get(SIGNED_IN_AT, 0) < FRESH_FOR.total_seconds()


def require_owner(request: Any, password: str | None) -> None:
    """For a page's request or the API's."""
    user: User = request.user
    if password or user.has_usable_password():
        signing_in.confirm_password(user, password or "")
    elif not is_fresh(request):
        message = gettext_noop(
            "Your account has no password, so this can only be done within %(minutes)s min of "
            "signing in. Sign in again, the way you usually do."
        )
        raise Forbidden("sign_in_again", message, minutes=FRESH_FOR.seconds // 60)
