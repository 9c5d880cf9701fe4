from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts import switches
from accounts.courses.models import Course
from accounts.courses.queries import courses_of
from accounts.menus import Panel, add_panel, file_under, unless_archived
from accounts.models import User
from classroom.activities import news
from classroom.check_in import live
from polls import guests, kind, queries

__all__ = ["kind"]


def _polls_on(user: User, course: Course | None) -> dict[str, Any] | None:
    courses = [course] if course else list(courses_of(user).filter(archived=False))
    running = queries.running().filter(course__in=courses).exclude(activity=None)
    on = list(running.select_related("activity").order_by("-pk"))
    listed = []
    for each in courses:
        theirs = [poll for poll in on if poll.course_id == each.pk]
        own = set(queries.polls_for(user, each).filter(pk__in=running)) if theirs else set()
        listed.append((each, news.of_activities(each.pk), [p for p in theirs if p in own]))
    return {"courses": listed} if courses else None


for page in ("home", "course_student", "course_teacher"):
    add_panel(page, Panel("polls/panels/running.html", 1, _polls_on, for_all_staff=True))
add_panel("starting", Panel("polls/panels/start.html", 6, unless_archived))
file_under("activities:list", "polls:list")
live.register(live.LiveKind(queries.running, "polls:try_phone", guests.page_for_guest))
switches.add(switches.Switch("guests", _("Guests in polls")))
