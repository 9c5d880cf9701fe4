from itertools import groupby
from typing import Any, NamedTuple

from django import template
from django.http import HttpRequest
from django.template.context import RequestContext
from django.urls import resolve

from accounts import menus
from accounts.access import Rule
from accounts.courses.models import Course
from accounts.courses.reach import NOTHING, reach_of
from accounts.models import User

register = template.Library()


class Menu(NamedTuple):
    tabs: list[menus.Entry]
    pages: list[menus.Entry]  # of the current tab, if it has several
    help: str


@register.filter
def course_menu(request: HttpRequest, course: Course) -> Menu:
    tabs, pages, help = [], [], ""
    for _tab, members in groupby(_entries(request, course), lambda each: each.tab or each.url):
        first, *others = group = list(members)
        current = next((each for each in group if each.current), None)
        label = first.tab.label if others and first.tab else first.label
        tabs.append(menus.Entry(label, first.url, bool(current)))
        if current:
            pages, help = group if others else [], current.help
    return Menu(tabs, pages, help)


@register.simple_tag(takes_context=True)
def course_tabs(context: RequestContext, course: Course) -> list[menus.Entry]:
    return _entries(context.request, course)


def _entries(request: HttpRequest, course: Course) -> list[menus.Entry]:
    user = request.user
    reach = reach_of(user, course) if isinstance(user, User) else NOTHING
    menu = "course_teacher" if reach.is_staff else "course_student"
    tabs = menus.entries(menu, request, course)
    if reach.is_staff and not reach.runs_course:
        return [tab for tab in tabs if _opens_for(user, course, tab.url)]
    return tabs


def _opens_for(user: Any, course: Course, url: str) -> bool:
    rule: Rule = resolve(url).func.rule  # type: ignore[attr-defined]
    return rule.courses is None or rule.courses(user).contains(course)
