import os
import threading
from collections.abc import Iterable

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.core.exceptions import ValidationError

from accounts.courses import identity
from accounts.courses.roster_file import ids
from refusals import Malformed, gettext_noop

LONGEST = 256

# Each request has a thread and each hash takes 19 MiB. One core is left for the quiz under way.
_hashing = threading.BoundedSemaphore(min(4, max(1, (os.cpu_count() or 1) - 1)))


class Argon2idHasher(Argon2PasswordHasher):
    """OWASP's first choice of costs, which lets a whole hall sign in at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _hashing:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _hashing:
            return super().verify(password, encoded)


def require_sound(password: str, *, username: str = "", known_by: Iterable[str] = ()) -> None:
    """`known_by` are the IDs and addresses with which its owner signs in."""
    if len(password) > LONGEST:
        message = gettext_noop("A password has at most %(longest)s characters.")
        raise Malformed("weak_password", message, longest=LONGEST)
    if password.casefold() == username.casefold():
        raise Malformed("weak_password", gettext_noop("The password cannot be the username."))
    try:
        password_validation.validate_password(password)
    except ValidationError as error:
        raise Malformed("weak_password", "%(why)s", why=error.messages[0]) from None
    # Anybody's DNI, since the account may claim a place later, and so that no answer tells whose.
    if ids.is_spanish(ids.normalise_id(password)):
        message = gettext_noop("The password cannot be a DNI, an NIE or a number like them.")
        raise Malformed("weak_password", message)
    if _spelling(password) in map(_spelling, filter(None, known_by)):
        message = gettext_noop("The password cannot be your ID or your e-mail address.")
        raise Malformed("weak_password", message)


def _spelling(text: str) -> str:
    return identity.email_key(text) if "@" in text else ids.normalise_id(text)
