"""A game's finishing order."""

from tables.models import Seat
from tables.snapshots import Snapshot


def store_places(snapshot: Snapshot) -> None:
    """Whoever is not there at the end comes last, however well a bot has played for them."""
    if not (standing := snapshot.game.standing(snapshot.state)):
        return
    keys = {s.number: (1,) if s.covered else (0, standing[s.number]) for s in snapshot.seats}
    seats = list(Seat.objects.filter(table=snapshot.table))
    for seat in seats:
        seat.place = 1 + sum(other < keys[seat.number] for other in keys.values())
    Seat.objects.bulk_update(seats, ["place"])
