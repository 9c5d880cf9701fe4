from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.courses.importing import importers
from accounts.courses.models import Course
from accounts.courses.queries import teaches
from accounts.menus import Link, Panel, Tab, add_link, add_panel
from accounts.models import User
from classroom.terms import queries
from classroom.terms.importing import TERMS


def _the_terms(user: User, course: Course) -> dict[str, Any] | None:
    topics = queries.topics_visible_to(user, course)
    if not topics and not teaches(user, course):
        return None
    opened = set(queries.topics_open_to(user, course).values_list("pk", flat=True))
    return {
        "total": sum(topic.size for topic in topics),
        "topics": len(topics),
        "open": sum(topic.pk in opened for topic in topics),
    }


def _sample(user: User, _course: None) -> dict[str, Any] | None:
    return None if user.courses_taught.filter(is_sample=True).exists() else {}


importers.register(TERMS)

add_link("course_teacher", Link(_("Terms"), "terms:list", 20, tab=Tab.MATERIAL, help="teachers"))
add_link("course_student", Link(_("Terms"), "terms:list", 20, tab=Tab.MATERIAL))
add_panel("course_teacher", Panel("terms/panel.html", 25, _the_terms, for_all_staff=True))
add_panel("new_course", Panel("terms/sample.html", 10, _sample))
