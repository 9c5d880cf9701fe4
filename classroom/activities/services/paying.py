"""Credits for marks. A place that nobody holds is owed them until somebody does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet, Sum

from accounts.courses.models import Course, Place
from accounts.ledger import services as ledger
from accounts.ledger.models import Account, Reason
from classroom.activities.kinds import kind_of
from classroom.activities.models import Mark, State
from classroom.activities.signals import credits_paid


def paid_for(place: Place) -> int:
    return place.marks.aggregate(paid=Sum("credits_paid", default=0))["paid"]


def pay_new_holders(course: Course, seated: Sequence[Place] | None = None, **_signal: Any) -> None:
    marks = Mark.objects.filter(activity__course=course)
    pay(marks if seated is None else marks.filter(place__in=seated))


@transaction.atomic
def pay(marks: QuerySet[Mark]) -> None:
    """Whatever of these is owed and has somebody to take it."""
    owed = marks.filter(
        activity__state=State.CLOSED,
        counts=True,
        place__user__isnull=False,
        credits_paid__lt=F("credits_earned"),
    )
    by_reason = defaultdict(list)
    with_holders = owed.annotate(holder=F("place__user"), kind=F("activity__kind"))
    for mark in with_holders.select_for_update(of=["self"]).order_by("pk"):
        by_reason[kind_of(mark.kind).pays_as].append((mark, mark.holder))
    for reason, due in by_reason.items():
        _transfer(due, reason)


def _transfer(due: Sequence[tuple[Mark, int]], reason: Reason) -> None:
    """One for the whole class: one each would keep a large hall's database waiting."""
    holders = {holder for _mark, holder in due}
    wallets = {wallet.user_id: wallet for wallet in Account.objects.filter(user__in=holders)}
    legs: Counter[Account] = Counter()
    for mark, holder in due:
        wallet = wallets.get(holder) or ledger.wallet(holder)
        legs[wallet] += mark.credits_earned - mark.credits_paid
    # No mark is paid up to the same sum twice, so the first one names the transfer.
    first = due[0][0]
    key = f"mark:{first.pk}:up-to:{first.credits_earned}"
    ledger.post(legs={**legs, ledger.mint(): -legs.total()}, reason=reason, key=key)
    paid = Mark.objects.filter(pk__in=[mark.pk for mark, _holder in due])
    paid.update(credits_paid=F("credits_earned"))
    credits_paid.send(Mark, marks=paid)
