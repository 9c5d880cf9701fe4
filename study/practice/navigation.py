from typing import Any

from django.utils.translation import pgettext_lazy

from accounts.courses.models import Course
from accounts.menus import Link, Panel, add_link, add_panel
from accounts.models import User
from study.practice import queries


def _to_practise(user: User, course: Course) -> dict[str, Any] | None:
    return None if course.archived else {"progress": queries.progress(user, course)}


add_link("course_student", Link(pgettext_lazy("a course's page", "Practice"), "practice:home", 10))
add_panel("course_student", Panel("practice/panel.html", 30, _to_practise))
