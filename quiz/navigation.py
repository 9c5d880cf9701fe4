from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course
from accounts.courses.queries import courses_of
from accounts.menus import Link, Panel, add_link, add_panel
from accounts.models import User
from classroom.check_in import live
from classroom.terms.queries import terms_of
from quiz import queries


def _quizzes_on(user: User, course: Course | None) -> dict[str, Any] | None:
    courses = [course] if course else list(courses_of(user).filter(archived=False))
    running = queries.running().filter(course__in=courses, rehearsal=False)
    on = list(running.order_by("-pk"))
    listed = [(each, [quiz for quiz in on if quiz.course_id == each.pk]) for each in courses]
    return {"courses": listed} if courses else None


def _start(user: User, course: Course) -> dict[str, Any] | None:
    return {} if not course.archived and terms_of(course).exists() else None


add_link("course_teacher", Link(_("Quizzes"), "quiz:list", order=25))
for page in ("home", "course_student", "course_teacher"):
    add_panel(page, Panel("quiz/panels/running.html", 0, _quizzes_on))
add_panel("course_teacher", Panel("quiz/panels/start.html", 5, _start))
live.register(live.LiveKind(queries.running, try_phone="quiz:try_phone"))
