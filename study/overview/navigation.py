from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course
from accounts.courses.queries import roster
from accounts.courses.reach import reach_of
from accounts.menus import Link, Panel, Tab, add_link, add_panel
from accounts.models import User
from classroom.activities.kinds import kind_of
from study.overview import queries
from study.overview.views import kinds_to_go_over_it


def _at_a_glance(user: User, course: Course) -> dict[str, Any] | None:
    """It waits for the first activity, so that a new course opens on how to start one."""
    reach = reach_of(user, course)
    if course.archived or not course.activities.exists():
        return None
    coming = [(each, kind_of(each.kind)) for each in queries.coming_up(course, reach)]
    values: dict[str, Any] = {"coming": coming, "reach": reach}
    if reach.sees_marks:
        places = reach.narrow(roster(course))
        behind = [each for each in queries.students_of(course, places) if each.worries]
        values |= {
            "troubles": queries.not_understood(places),
            "kinds": kinds_to_go_over_it(),
            "behind": behind[: queries.LISTED],
            "more_behind": max(0, len(behind) - queries.LISTED),
        }
    return values


add_link(
    "course_teacher", Link(_("Progress"), "overview:progress", 42, tab=Tab.MARKS, help="homework")
)
add_panel("course_teacher", Panel("overview/glance.html", 10, _at_a_glance, for_all_staff=True))
