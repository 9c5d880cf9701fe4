from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, Panel, Tab, add_link, add_panel
from accounts.models import User
from tournaments.kind import SWITCH
from tournaments.ratings import queries


def _own_ratings(user: User, _course: None) -> dict[str, Any] | None:
    return {"ratings": own} if (own := queries.ratings_of(user, user)) else None


for menu, order, tab in (("course_teacher", 64, Tab.CLASS), ("course_student", 26, Tab.GAMES)):
    link = Link(
        _("Standings"), "ratings:standings", order, tab=tab, help="tournaments", switch=SWITCH
    )
    add_link(menu, link)
add_panel("games", Panel("ratings/own.html", 10, _own_ratings))
