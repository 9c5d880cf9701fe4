"""The credits that a place has earned go with it, as its marks do.

A holder who loses the place gives back as many of them as they still have. The next holder is
paid all of them, so nobody is short for what another has spent.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from accounts.courses.models import Handover, Place
from accounts.ledger import services as ledger
from accounts.ledger.models import Leg, Reason, Transfer
from accounts.models import User


def _awarded(place: Place) -> int:
    awards = Leg.objects.filter(
        transfer__key__startswith=f"award:{place.course_id}:{place.pk}:", amount__gt=0
    )
    by_reversal = {f"reversal:{leg.transfer_id}": leg.amount for leg in awards}
    undone = set(Transfer.objects.filter(key__in=by_reversal).values_list("key", flat=True))
    return sum(amount for key, amount in by_reversal.items() if key not in undone)


_sources: list[Callable[[Place], int]] = [_awarded]


def also_count(paid_for: Callable[[Place], int]) -> None:
    """For an app that pays places. `paid_for` gives all that it has paid a place's holders."""
    _sources.append(paid_for)


def take_back(place: Place, user_id: int) -> None:
    [wallet] = ledger.lock(ledger.wallet(user_id))
    taken = min(_earned(place), wallet.balance or 0)
    handover = _begin(place, user_id, taken)
    if taken:
        key = f"handover:{handover.pk}:out"
        ledger.transfer(
            source=wallet, target=ledger.mint(), amount=taken, reason=Reason.HANDOVER, key=key
        )


def leave(place: Place) -> None:
    """For a holder who gives the place up through no fault, and keeps the credits."""
    _begin(place, place.user_id, taken=0)


def pay(pairs: Sequence[tuple[Place, User]]) -> None:
    """Pays new holders. One who had been released by mistake gets back just what was taken."""
    holders = {place.pk: (place, user) for place, user in pairs}
    waiting = list(Handover.objects.filter(place__in=holders).order_by("pk"))
    if not waiting:
        return
    owed: Counter[int] = Counter()
    for handover in waiting:
        place, user = holders[handover.place_id]
        owed[user.pk] += handover.taken if handover.user_id == user.pk else _earned(place)
    if legs := {ledger.wallet(user_id): amount for user_id, amount in owed.items() if amount}:
        legs[ledger.mint()] = -owed.total()
        ledger.post(legs=legs, reason=Reason.HANDOVER, key=f"handover:{waiting[0].pk}:in")
    Handover.objects.filter(place__in=holders).delete()


def _begin(place: Place, user_id: int | None, taken: int) -> Handover:
    Handover.objects.filter(place=place).delete()
    return Handover.objects.create(place=place, user_id=user_id, taken=taken)


def _earned(place: Place) -> int:
    return sum(paid_for(place) for paid_for in _sources)
