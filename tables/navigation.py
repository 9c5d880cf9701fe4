from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts import menus
from accounts.models import User
from tables import lobby, queries, switching


def _own_tables(user: User, _course: None) -> dict[str, Any] | None:
    own = lobby.listings(queries.with_seats(queries.tables_awaiting(user)), user)
    return {"own": own} if own else None


def _games(user: User, _course: None) -> dict[str, Any] | None:
    return {"games": games} if (games := lobby.games_with_counts(user)) else None


menus.add_link("site", menus.Link(_("Games"), "tables:lobby", 20, switch="games"))
menus.add_panel("home", menus.Panel("tables/own_tables.html", 8, _own_tables))
menus.add_panel("home", menus.Panel("tables/home_games.html", 50, _games))
switching.connect()
