from typing import Any

from accounts.courses.models import Course
from accounts.menus import Panel, add_panel, file_under
from accounts.models import User
from take6.league import kind, queries

__all__ = ["kind"]


def _leagues(user: User, course: Course) -> dict[str, Any] | None:
    own = list(queries.leagues_for(user, course).order_by("-pk"))
    return {"leagues": own} if own else None


add_panel("teams", Panel("league/listed.html", 10, _leagues))
file_under("teams:list", "league:list")
