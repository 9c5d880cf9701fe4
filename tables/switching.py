"""Each game's switch, and what switching one off does to its tables."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts import switches
from accounts.courses.models import Course
from accounts.switches import Switch
from tables import queries, services
from tables.game import Seating, games
from tables.models import Seat, Table


def connect() -> None:
    """Once every game is registered. A game's routes go with it if its package has its name."""
    for key, game in queries.lobby_games().items():
        switches.add(Switch(key, game.title, package=key))
    switches.add(Switch("games", parts=tuple(queries.lobby_games())))
    switches.add(Switch("chat", _("Chat")))
    switches.switched.connect(_clear_tables)


def _clear_tables(course: Course | None, **_signal: Any) -> None:
    off = switches.off_in(course) if course else switches.off_on_the_site()
    closing = Table.objects.filter(status__in=queries.OPEN, game__in=off & set(games))
    if course is None:
        for table_id in closing.values_list("pk", flat=True):
            services.close(table_id)
        return
    students = course.places.filter(removed=False).values("user")
    seats = Seat.objects.filter(table__in=closing, user__in=students, left=False)
    # Leaving a table with stakes would forfeit them, so it is closed for everybody.
    with_stakes = [key for key, game in games.items() if game.seating is Seating.DROP_IN]
    theirs = Q(course=course) | Q(game__in=with_stakes, pk__in=seats.values("table"))
    for table_id in closing.filter(theirs).values_list("pk", flat=True):
        services.close(table_id)
    for seat in seats.select_related("user"):
        if seat.user:
            services.remove(seat.table_id, seat.user)
