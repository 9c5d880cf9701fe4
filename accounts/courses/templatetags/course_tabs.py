from typing import Any

from django import template
from django.template.context import RequestContext
from django.urls import resolve

from accounts import menus
from accounts.access import Rule
from accounts.courses.models import Course
from accounts.courses.reach import NOTHING, reach_of
from accounts.models import User

register = template.Library()


@register.simple_tag(takes_context=True)
def course_tabs(context: RequestContext, course: Course) -> list[menus.Entry]:
    user = context.request.user
    reach = reach_of(user, course) if isinstance(user, User) else NOTHING
    menu = "course_teacher" if reach.is_staff else "course_student"
    tabs = menus.entries(menu, context.request, course)
    if reach.is_staff and not reach.runs_course:
        return [tab for tab in tabs if _opens_for(user, course, tab.url)]
    return tabs


def _opens_for(user: Any, course: Course, url: str) -> bool:
    rule: Rule = resolve(url).func.rule  # type: ignore[attr-defined]
    return rule.courses is None or rule.courses(user).contains(course)
