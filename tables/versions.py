"""Chooses the rules that a stored table is played, shown and replayed by."""

from functools import cache

from django.db.models import Q

from tables.game import Game, games
from tables.models import FORMAT, Table
from tables.rules import Refused, gettext_noop


class UnknownVersion(Refused):
    def __init__(self) -> None:
        why = gettext_noop(
            "This table needs another version of Recreo. Ask whoever runs the site to update it."
        )
        super().__init__("unknown_version", why)


def game_of(table: Table) -> Game:
    """Raises UnknownVersion, so that no table is ever read or played by the wrong rules."""
    game = games[table.game]
    if 1 <= table.format <= FORMAT:
        if table.rules_version == game.rules_version:
            return game
        if table.rules_version in game.earlier:
            return _earlier(game, table.rules_version)
    raise UnknownVersion


def known() -> Q:
    """Matches the tables that `game_of` takes."""
    rules = Q(pk__in=())
    for key, game in games.items():
        rules |= Q(game=key, rules_version__in=[game.rules_version, *game.earlier])
    return rules & Q(format__range=(1, FORMAT))


@cache
def _earlier(game: Game, version: int) -> Game:
    return game.earlier[version]()
