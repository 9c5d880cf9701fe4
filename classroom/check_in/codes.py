"""Proof of being in the room: the projector's changing code, and the ticket that it earns."""

from collections.abc import Callable

from django.core import signing
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.courses.codes import tidy
from live import clock
from refusals import Refused, gettext_noop
from tables.rules import Milliseconds

# With no vowel, nor a digit that passes for one, it spells nothing on the big screen.
ALPHABET = "256789BCDFGHJKMNPQRSTVWXZ"
LENGTH = 6
# A code is shown for this long, and accepted for as long again.
SHOWN_FOR = 20_000
# After scanning the code: time to sign in, to be approved, or to be given a group.
PASS_SECONDS = 15 * 60
# How long reloading the activity's page still earns a ticket.
TICKET_SECONDS = 2 * 60
WRONG = gettext_noop("That code is wrong or has expired. Type the one on the screen now.")


def code_at(table_id: int, now: Milliseconds) -> str:
    digest = salted_hmac("quiz code", f"{table_id}:{now // SHOWN_FOR}", algorithm="sha256").digest()
    number, base = int.from_bytes(digest), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))


def changes_at(now: Milliseconds) -> Milliseconds:
    return (now // SHOWN_FOR + 1) * SHOWN_FOR


def is_current(table_id: int, typed: str, now: Milliseconds) -> bool:
    shown = (code_at(table_id, now), code_at(table_id, now - SHOWN_FOR))
    return any(constant_time_compare(tidy(typed), code) for code in shown)


def ticket(table_id: int, user_id: int, scanned: Milliseconds | None = None) -> str:
    """Stands for the code, for this account alone."""
    return signing.dumps([table_id, user_id, scanned or clock.now()], salt="quiz ticket")


def is_ticket(table_id: int, user_id: int, text: str, scanned_after: Milliseconds = 0) -> bool:
    try:
        *holder, scanned = signing.loads(text, salt="quiz ticket", max_age=PASS_SECONDS)
    except signing.BadSignature:
        return False
    return holder == [table_id, user_id] and scanned > scanned_after


def require(
    table_id: int, user_id: int, sent: str, unticked_at: Callable[[], Milliseconds]
) -> None:
    """The code of now, or a ticket from after the teacher last marked this student absent."""
    if is_current(table_id, sent, clock.now()):
        return
    if not is_ticket(table_id, user_id, sent, scanned_after=unticked_at()):
        raise Refused("wrong_code", WRONG)
