from typing import Any

from accounts import switches
from accounts.courses.models import Course
from accounts.courses.queries import courses_of
from accounts.menus import Panel, add_panel, file_under
from accounts.models import User
from classroom.activities import news
from classroom.activities.models import State
from tournaments import queries
from tournaments.kind import SWITCH
from tournaments.models import Tournament


def _tournaments_on(user: User, course: Course | None) -> dict[str, Any] | None:
    courses = [course] if course else list(courses_of(user).filter(archived=False))
    on = Tournament.objects.filter(activity__course__in=courses, activity__state=State.OPEN)
    with_one = set(on.values_list("activity__course", flat=True))
    listed = [
        (
            each,
            news.of_activities(each.pk),
            queries.tournaments_for(user, each).filter(pk__in=on) if each.pk in with_one else (),
        )
        for each in courses
    ]
    return {"courses": listed} if courses else None


for page in ("home", "course_student", "course_teacher"):
    add_panel(page, Panel("tournaments/on.html", 2, _tournaments_on, for_all_staff=True))
file_under("activities:list", "tournaments:list")
switches.add(
    switches.Switch(SWITCH, parts=tuple(queries.games_to_contest()), package="tournaments")
)
