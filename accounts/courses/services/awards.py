"""A teacher gives credits. They are play money, and change no mark."""

from collections.abc import Sequence

from django.db import transaction

from accounts.courses.models import Course, Place
from accounts.courses.services.changes import hold, require_active
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from accounts.models import User
from accounts.moderation import log
from documents.text import one_line
from refusals import Malformed, Refused, gettext_noop

LARGEST_AWARD = 1000
MOST_IN_A_DAY = 2000


@transaction.atomic
def award(
    *, course: Course, teacher: User, places: Sequence[Place], amount: int, reason: str, key: str
) -> dict[int, int]:
    """Gives what each place's holder was paid. The same `key` again pays nobody twice."""
    if not 0 < amount <= LARGEST_AWARD:
        message = gettext_noop("An award is from 1 to %(most)s credits.")
        raise Malformed("bad_amount", message, most=LARGEST_AWARD)
    hold(course)
    require_active(course)
    # In the order in which the ledger locks wallets.
    holders = sorted((ledger.wallet(p.user_id).pk, p.user_id, p.pk) for p in places if p.user_id)
    if not holders:
        message = gettext_noop("Only students who have joined the course can be given credits.")
        raise Refused("nobody_to_award", message)
    paid = {
        place_id: ledger.earn(
            user=user_id,
            amount=amount,
            reason=Reason.AWARD,
            key=f"award:{course.pk}:{place_id}:{key}",
            daily_cap=MOST_IN_A_DAY,
        )
        for _, user_id, place_id in holders
    }
    if any(paid.values()):
        log.record(
            actor=teacher,
            action="course.award",
            course=course,
            reason=one_line(reason),
            data={"places": paid},
        )
    return paid
