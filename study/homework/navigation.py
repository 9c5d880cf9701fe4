from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, Panel, add_link, add_panel, file_under, unless_archived
from study.homework import kind

__all__ = ["kind"]


add_link("course_student", Link(_("Homework"), "homework:list", 5, help="students"))
add_link("settings", Link(_("Deadlines"), "homework:deadlines", 15))
add_panel("starting", Panel("homework/start.html", 7, unless_archived))
file_under("activities:list", "homework:list")
add_panel("absences", Panel("homework/make_up.html", 0, unless_archived))
