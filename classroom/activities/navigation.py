from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, Panel, add_link, add_panel, unless_archived

add_link("course_teacher", Link(_("Activities"), "activities:list", order=10, help="gradebook"))
add_panel("course_teacher", Panel("activities/starts.html", 5, unless_archived, for_all_staff=True))
