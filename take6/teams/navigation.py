from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, Tab, add_link
from take6.teams.queries import sizes_of

_TEAMS, _PAGE = _("Teams"), "teams:list"

add_link("course_teacher", Link(_TEAMS, _PAGE, 66, tab=Tab.CLASS, help="league", switch="take6"))
add_link(
    "course_student",
    Link(_TEAMS, _PAGE, 28, tab=Tab.GAMES, help="league", switch="take6", only_if=sizes_of),
)
