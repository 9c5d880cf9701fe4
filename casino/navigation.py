from django.utils.translation import gettext_lazy as _

from accounts import switches
from accounts.menus import Link, Tab, add_link
from casino.models import GameKey

add_link("site", Link(_("Casino"), "casino:home", order=30, switch="casino"))
add_link(
    "course_teacher",
    Link(_("Casino"), "casino:limits", order=95, tab=Tab.SETTINGS, help="casino", switch="casino"),
)
switches.add(switches.Switch("casino", _("Casino"), tuple(GameKey.values), package="casino"))
