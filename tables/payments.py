"""Posts to the ledger what a game's rules say is owed."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db import transaction

from accounts.ledger import services as ledger
from accounts.ledger.models import Account, Reason
from tables.models import Seat, Table
from tables.rules import HOUSE, Payment
from tables.snapshots import Snapshot

PRIZES_A_DAY = 300


def post(table: Table, occasion: int | str, payments: Sequence[Payment]) -> None:
    """One transfer for each reason and direction, all or none."""
    if not (payments := [payment for payment in payments if payment.amount]):
        return
    with transaction.atomic():
        own = ledger.table_account(table.pk)
        accounts = _accounts(table, {payment.seat for payment in payments})
        ledger.lock(own, *accounts.values())
        transfers: dict[tuple[bool, str], Counter[Account]] = defaultdict(Counter)
        for payment in payments:
            legs = transfers[payment.amount > 0, payment.reason]
            legs[accounts[payment.seat]] += payment.amount
            legs[own] -= payment.amount
        # What comes in goes first, so that the table never owes.
        for (pays_out, reason), legs in sorted(transfers.items()):
            key = f"table:{table.pk}:{occasion}:{reason}:{'out' if pays_out else 'in'}"
            ledger.post(legs=legs, reason=Reason(reason), key=key, note=table.game)


def _accounts(table: Table, seats: set[int]) -> dict[int, Account]:
    users = dict(Seat.objects.filter(table=table, number__in=seats).values_list("number", "user"))
    # What is owed to an account that has since been deleted goes to the house.
    return {
        seat: ledger.wallet(users[seat]) if seat != HOUSE and users[seat] else ledger.house()
        for seat in seats
    }


def reward(snapshot: Snapshot, winners: Sequence[int]) -> None:
    """Pays for beating people who played to the end. Bots and programs count for nothing."""
    table = snapshot.table
    Seat.objects.filter(table=table, number__in=winners).update(won=True)
    people = {
        seat.number: seat.user
        for seat in snapshot.seats
        if seat.user and not (seat.played_by_bot or seat.program or seat.guest)
    }
    beaten = len(people.keys() - set(winners))
    for user, number in sorted((people[number], number) for number in winners if number in people):
        paid = ledger.earn(
            user=user,
            amount=snapshot.game.prize * beaten,
            reason=Reason.PRIZE,
            key=f"prize:{table.pk}:{user}",
            note=table.game,
            daily_cap=PRIZES_A_DAY,
        )
        Seat.objects.filter(table=table, number=number).update(prize=paid)
