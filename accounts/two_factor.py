"""An optional second factor for staff: six digits from an authenticator app."""

import time

import pyotp
from django.db import transaction
from django.utils.crypto import constant_time_compare

from accounts import tokens
from accounts.limits import Limit
from accounts.models import User
from accounts.moderation import log
from refusals import Malformed, gettext_noop

STEP_SECONDS = 30
# Only somebody who has the password gets this far, so a stranger cannot use it up.
CODES = Limit("two_factor_codes", times=10, seconds=15 * 60)


def new_secret() -> str:
    return pyotp.random_base32()


def setup_address(user: User, secret: str) -> str:
    """What the app reads from the QR code."""
    return pyotp.TOTP(secret).provisioning_uri(user.username, issuer_name="Recreo")


@transaction.atomic
def turn_on(*, user: User, secret: str, code: str) -> None:
    """Tokens that were got with the password alone stop working."""
    user.totp_step = _step_of(secret, code)
    user.totp_secret = secret
    user.save(update_fields=["totp_secret", "totp_step"])
    tokens.revoke_all(user)
    log.record_own(user, "accounts.own_second_factor_on")


@transaction.atomic
def turn_off_own(user: User) -> None:
    turn_off(user)
    log.record_own(user, "accounts.own_second_factor_off")


def turn_off(user: User) -> None:
    user.totp_secret = ""
    user.save(update_fields=["totp_secret"])


def require_code(user: User, code: str) -> None:
    CODES.spend(user.pk)
    step = _step_of(user.totp_secret, code)
    if not User.objects.filter(pk=user.pk, totp_step__lt=step).update(totp_step=step):
        message = gettext_noop("That code has been used. Wait for the next one.")
        raise Malformed("wrong_code", message)
    CODES.clear(user.pk)


def _step_of(secret: str, code: str) -> int:
    now = int(time.time()) // STEP_SECONDS
    for step in (now, now - 1, now + 1):
        if constant_time_compare(pyotp.HOTP(secret).at(step), code.replace(" ", "")):
            return step
    raise Malformed("wrong_code", gettext_noop("That is not the code that your app shows now."))
