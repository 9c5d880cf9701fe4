"""Tables and games as the lobby's pages list them."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from django.db.models import Count

from accounts.models import User
from tables import queries, snapshots
from tables.game import Game, games
from tables.models import Table
from tables.snapshots import Sitter


class Listing(NamedTuple):
    table: Table
    game: Game
    url: str
    description: str
    seats: list[Sitter]
    free: range
    mine: bool
    won: bool


def listings(tables: Iterable[Table], user: User) -> list[Listing]:
    """For tables that came `with_seats`."""
    tables, lines = list(tables), dict[Table, str]()
    for key in {table.game for table in tables}:
        own = [table for table in tables if table.game == key]
        options = [msgspec.convert(table.options, games[key].options_type) for table in own]
        lines.update(zip(own, games[key].describe_all(options), strict=True))
    return [_listing(table, lines[table], user) for table in tables]


def _listing(table: Table, description: str, user: User) -> Listing:
    game = games[table.game]
    seats = [snapshots.sitter(seat) for seat in table.seats.all()]
    own = [seat for seat in seats if seat.user == user.pk]
    return Listing(
        table=table,
        game=game,
        url=game.url(table),
        description=description,
        seats=seats,
        free=range(game.max_seats - len(seats) if queries.has_room(table) else 0),
        mine=bool(own),
        won=any(seat.won and not seat.covered for seat in own),
    )


def games_with_counts(user: User) -> list[tuple[Game, int]]:
    rooms = queries.rooms_for(user).prefetch_related(None)
    counts = dict(rooms.values_list("game").annotate(Count("pk")))
    return [(game, counts.get(key, 0)) for key, game in queries.games_for(user).items()]
