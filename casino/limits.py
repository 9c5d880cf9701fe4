"""How much a player may stake now. A student of several courses gets the strictest limits."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db.models import F
from django.utils import timezone

from accounts.ledger import queries as ledger
from accounts.ledger.models import Account, Reason
from casino.models import ClosedHours, Limits
from live import statements
from refusals import Refused, gettext_noop
from tables import memo

GAMBLING = (Reason.STAKE, Reason.PAYOUT, Reason.REFUND)


@dataclass
class Leeway:
    credits: int = 0
    closure: Refused | None = None
    daily_loss_cap: int | None = None
    # Stakes still on a table count as lost, so that no outcome can pass the cap.
    lost_today: int = 0

    @property
    def left_under_cap(self) -> int | None:
        cap = self.daily_loss_cap
        return None if cap is None else max(0, cap - self.lost_today)

    @property
    def spendable(self) -> int:
        if self.closure:
            return 0
        left = self.left_under_cap
        return self.credits if left is None else min(self.credits, left)

    def refusal(self, amount: int) -> Refused | None:
        """Why a teacher's limits forbid this stake. The ledger itself guards the balance."""
        left = self.left_under_cap
        if self.closure or left is None or amount <= left:
            return self.closure
        message = gettext_noop(
            "Your course caps a day's losses at %(cap)s credits. Left to bet today: %(left)s."
        )
        return Refused("daily_loss_cap", message, cap=self.daily_loss_cap or 0, left=left)


def leeway(user_id: int) -> Leeway:
    return leeways([user_id])[user_id]


def leeways(user_ids: Sequence[int]) -> dict[int, Leeway]:
    found = restrictions(user_ids)
    for wallet in _wallets(*user_ids):
        student = found[wallet.user_id or 0]
        student.credits = wallet.balance or 0
        if student.daily_loss_cap is not None:
            student.lost_today = -ledger.net_today(wallet, GAMBLING)
    return found


def restrictions(user_ids: Sequence[int]) -> dict[int, Leeway]:
    """Closures and caps, without the wallets. A move reads them once."""
    known = memo.of("casino.restrictions")
    known |= _read_restrictions([user_id for user_id in user_ids if user_id not in known])
    return {user_id: replace(known[user_id]) for user_id in user_ids}


def _read_restrictions(user_ids: Sequence[int]) -> dict[int, Leeway]:
    found = {user_id: Leeway() for user_id in user_ids}
    now = timezone.localtime().replace(tzinfo=None)
    weeks = defaultdict(list)
    for hours in _closed_hours(*user_ids):
        weeks[hours.student].append(hours)
    for user_id, week in weeks.items():
        found[user_id].closure = _closure(week, now)
    for limits in _limits(*user_ids):
        student = found[limits.student]
        if limits.closed:
            student.closure = _closed_at_all_hours()
        caps = (student.daily_loss_cap, limits.daily_loss_cap)
        student.daily_loss_cap = min((cap for cap in caps if cap is not None), default=None)
    return found


def _closure(week: Sequence[ClosedHours], now: datetime) -> Refused | None:
    """Periods that touch or overlap are one closure, which lasts until the last of them ends."""
    opens = now
    while ends := [end for hours in week if (end := hours.end_after(opens))]:
        opens = max(ends)
        if opens - now > timedelta(weeks=1):
            return _closed_at_all_hours()
    if opens == now:
        return None
    days, time = (opens.date() - now.date()).days, f"{opens:%H:%M}"
    if days == 0:
        message = gettext_noop("The casino is closed for your course until %(time)s.")
    elif days == 1:
        message = gettext_noop("The casino is closed for your course until tomorrow at %(time)s.")
    else:
        message = gettext_noop(
            "The casino is closed for your course. It opens in %(days)s days, at %(time)s."
        )
    return Refused("casino_closed", message, days=days, time=time)


def _closed_at_all_hours() -> Refused:
    message = gettext_noop("Your teacher has closed the casino for your course.")
    return Refused("casino_closed", message)


def _binding(model: type[Limits | ClosedHours], user_ids: Sequence[int]) -> Any:
    """The rows of these people's running courses, once for each `student`."""
    return model.objects.filter(
        course__archived=False, course__places__user__in=user_ids, course__places__removed=False
    ).annotate(student=F("course__places__user"))


_closed_hours = statements.prepared(partial(_binding, ClosedHours))
_limits = statements.prepared(partial(_binding, Limits))
_wallets = statements.prepared(lambda user_ids: Account.objects.filter(user__in=user_ids))
