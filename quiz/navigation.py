from typing import Any

from accounts.courses.models import Course
from accounts.courses.queries import courses_of
from accounts.menus import Panel, add_panel, file_under
from accounts.models import User
from classroom.check_in import live
from classroom.terms.queries import terms_of
from quiz import queries


def _quizzes_on(user: User, course: Course | None) -> dict[str, Any] | None:
    courses = [course] if course else list(courses_of(user).filter(archived=False))
    running = queries.running().filter(course__in=courses, rehearsal=False).order_by("-pk")
    on = list(running.select_related("activity"))
    for each in courses:
        if theirs := [quiz.pk for quiz in on if quiz.course_id == each.pk]:
            own = set(queries.quizzes_for(user, each).filter(pk__in=theirs))
            on = [quiz for quiz in on if quiz.course_id != each.pk or quiz in own]
    listed = [(each, [quiz for quiz in on if quiz.course_id == each.pk]) for each in courses]
    return {"courses": listed} if courses else None


def _start(user: User, course: Course) -> dict[str, Any] | None:
    return {} if not course.archived and terms_of(course).exists() else None


def _rehearsal(user: User, course: Course) -> dict[str, Any] | None:
    """For a beginner, and for whoever has a rehearsal to go back to."""
    own = course.quizzes.filter(rehearsal=True, table__host=user).first()
    if course.archived or (not own and course.activities.exists()):
        return None
    return {"has_terms": terms_of(course).exists(), "rehearsal": own}


for page in ("home", "course_student", "course_teacher"):
    add_panel(page, Panel("quiz/panels/running.html", 0, _quizzes_on, for_all_staff=True))
add_panel("starting", Panel("quiz/panels/start.html", 5, _start))
add_panel("activities", Panel("quiz/panels/rehearsal.html", 10, _rehearsal))
file_under("activities:list", "quiz:list")
live.register(live.LiveKind(queries.running, try_phone="quiz:try_phone"))
