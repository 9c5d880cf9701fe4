"""Tables with no host, which the site seats and starts for an occasion such as a tournament."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction

from accounts.courses.models import Course
from live import hub
from tables.dealer import dealing
from tables.game import games
from tables.models import Seat, Table, Visibility


class Arrival(NamedTuple):
    user_id: int | None = None
    bot: str = ""
    # A bot plays for them from the start, until they take the seat.
    is_away: bool = False


@transaction.atomic(savepoint=False)
def arrange(
    *,
    game: str,
    options: dict[str, Any],
    course: Course,
    occasion: str,
    arrivals: Sequence[Arrival],
    grace_ms: int = 0,
    lasts_ms: int | None = None,
) -> Table:
    """A table in play, with the arrivals in seats 0 to n-1. Its clocks start after `grace_ms`.

    It never waits, idles or has a rematch. After `lasts_ms` it is closed, and ranked as it stands.
    """
    table = Table.objects.create(
        game=game,
        options=options,
        rules_version=games[game].rules_version,
        course=course,
        visibility=Visibility.COURSE,
        occasion=occasion,
    )
    Seat.objects.bulk_create(
        Seat(table=table, number=number, user_id=user_id, bot=bot, covered=is_away)
        for number, (user_id, bot, is_away) in enumerate(arrivals)
    )
    with dealing(table.pk) as dealer:
        dealer.set_up(range(len(arrivals)))
        dealer.table.ends_at = lasts_ms and dealer.now + lasts_ms
        dealer.give_back(grace_ms)
    for user_id in filter(None, (each.user_id for each in arrivals)):
        hub.publish(hub.user_topic(user_id), {"about": "seat", "at": table.pk, "for": occasion})
    return dealer.table
