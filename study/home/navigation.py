from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.courses.models import Course, Place
from accounts.menus import Panel, add_panel
from accounts.models import User
from classroom.activities.models import Activity, State
from study.homework.queries import places_in_play, tasks_of
from study.practice import week
from study.practice.queries import progress

A_MARK_IS_NEW_FOR = timedelta(days=4)
MOST_NEW_MARKS = 2


def _now(user: User, course: Course | None) -> dict[str, Any] | None:
    own = places_in_play(user)
    if not (places := list(own.filter(course=course) if course else own)):
        return None
    practice = [(place.course, progress(user, place.course)) for place in places]
    practice = [(where, own) for where, own in practice if own.terms or own.questions]
    return {
        "tasks": [task for task in tasks_of(places) if task.is_waiting],
        "practice": [(where, own) for where, own in practice if own.all_due or own.all_new],
        "marks": _new_marks(places),
        "with_course": len(places) > 1,
        "week": week.week_of(user) if practice else None,
        "together": [(where, week.together(where)) for where, _own in practice],
    }


def _new_marks(places: list[Place]) -> list[Activity]:
    """Not their values, which a neighbour could read and the teacher may have changed."""
    since = timezone.now() - A_MARK_IS_NEW_FOR
    closed = Activity.objects.filter(state=State.CLOSED, closed_at__gte=since)
    own = closed.filter(marks__place__in=places, marks__counts=True, marks__value__isnull=False)
    return list(own.select_related("course").order_by("-closed_at")[:MOST_NEW_MARKS])


for page in ("home", "course_student"):
    add_panel(page, Panel("home/now.html", 3, _now))
