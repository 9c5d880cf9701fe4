"""A pot moves credits between accounts, so a day's gain from pots has the prizes' cap."""

from collections.abc import Mapping

from django.utils import timezone

from accounts.ledger import services as ledger
from accounts.models import User
from casino.models import GameKey, PotDay
from refusals import Refused, gettext_noop
from tables import snapshots
from tables.models import Seat, Status
from tables.payments import PRIZES_A_DAY


def may_gain(user: User, table_id: int) -> int:
    """Refuses while they have a stake in another pot, which was promised the same room."""
    ledger.lock(ledger.wallet(user))
    elsewhere = Seat.objects.filter(
        user=user,
        table__game=GameKey.ROULETTE,
        table__status=Status.PLAYING,
        table__options__variant="pot",
    )
    for seat in elsewhere.exclude(table=table_id).select_related("table"):
        player = snapshots.of(seat.table).state.player_at(seat.number)
        if player and player.staked:
            raise Refused("one_pot", gettext_noop("You can bet in only one pot at a time."))
    today = PotDay.objects.filter(user=user, day=timezone.localdate()).first()
    return max(0, PRIZES_A_DAY - (today.net if today else 0))


def note(gains: Mapping[int, int]) -> None:
    """By user."""
    today = timezone.localdate()
    for user_id, gain in sorted(gains.items()):
        row, _new = PotDay.objects.get_or_create(user_id=user_id, defaults={"day": today})
        row.day, row.net = today, gain + (row.net if row.day == today else 0)
        row.save()
