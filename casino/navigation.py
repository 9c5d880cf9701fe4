from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, Tab, add_link

add_link("site", Link(_("Casino"), "casino:home", order=30))
add_link(
    "course_teacher", Link(_("Casino"), "casino:limits", order=95, tab=Tab.SETTINGS, help="casino")
)
