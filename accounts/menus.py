"""Lets each app add links and panels to pages that it does not own.

An app does so in its `navigation.py`, which is imported at start-up.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import TextChoices
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import switches
from accounts.courses.models import Course
from accounts.courses.queries import teaches
from accounts.models import Role, User


class Tab(TextChoices):
    """A course's tabs that hold several pages. Give their links neighbouring orders."""

    MATERIAL = "material", _("Material")
    MARKS = "marks", pgettext_lazy("grades", "Marks")
    CLASS = "class", pgettext_lazy("a course's page", "Class")
    GAMES = "games", _("Games")
    SETTINGS = "settings", _("Settings")


@dataclass(frozen=True)
class Link:
    label: str | Promise
    url_name: str
    order: int
    roles: tuple[Role, ...] = tuple(Role)
    tab: Tab | None = None
    help: str = ""  # the name of its page in docs/
    switch: str = ""  # the one that hides it
    only_if: Callable[[Any], object] | None = None  # given the course


@dataclass(frozen=True)
class Panel:
    template: str
    order: int
    # The template's values for this user and course, or None to leave the panel out.
    values: Callable[[User, Any], dict[str, Any] | None]
    # On the page `course_teacher`: whether assistants and the teachers of some sections get it too.
    for_all_staff: bool = False
    # Those who have not signed in get it too.
    for_anyone: bool = False


class Entry(NamedTuple):
    label: str | Promise
    url: str
    current: bool
    tab: Tab | None = None
    help: str = ""


_links: dict[str, list[Link]] = defaultdict(list)
_filed: dict[str, list[str]] = defaultdict(list)
_panels: dict[str, list[Panel]] = defaultdict(list)


def add_link(menu: str, link: Link) -> None:
    """The menus are `site`, `account`, `course_teacher` and `course_student`."""
    _links[menu] = sorted([*_links[menu], link], key=lambda each: each.order)


def file_under(link_url_name: str, url_name: str) -> None:
    """That link is the current one on that page too, and on the pages whose addresses begin so."""
    _filed[link_url_name].append(url_name)


def add_panel(page: str, panel: Panel) -> None:
    """The pages are `home`, `new_course`, and a course's `_teacher`, `_student` and `_settings`."""
    _panels[page] = sorted([*_panels[page], panel], key=lambda each: each.order)


def unless_archived(_user: User, course: Course) -> dict[str, Any] | None:
    """The `values` of a panel that needs none."""
    return None if course.archived else {}


def entries(menu: str, request: HttpRequest, course: Course | None) -> list[Entry]:
    if not request.user.is_authenticated:
        return []
    arguments = [course.pk] if course else []
    links = [link for link in _links[menu] if request.user.role in link.roles]
    links = [link for link in links if link.only_if is None or link.only_if(course)]
    if any(link.switch for link in links):
        off = switches.off_for(request.user, course)
        links = [link for link in links if link.switch not in off]
    urls = [reverse(link.url_name, args=arguments) for link in links]
    starts = {
        reverse(name, args=arguments): url
        for link, url in zip(links, urls, strict=True)
        for name in _filed.get(link.url_name, ())
    } | {url: url for url in urls}
    current = starts.get(max(filter(request.path.startswith, starts), key=len, default=""))
    return [
        Entry(link.label, url, url == current, link.tab, link.help)
        for link, url in zip(links, urls, strict=True)
    ]


def panels(
    page: str, request: HttpRequest, course: Course | None
) -> list[tuple[str, dict[str, Any]]]:
    user: Any = request.user
    offered = [panel for panel in _panels[page] if user.is_authenticated or panel.for_anyone]
    if page == "course_teacher" and course and not teaches(user, course):
        offered = [panel for panel in offered if panel.for_all_staff]
    filled = [(panel.template, panel.values(user, course)) for panel in offered]
    return [(path, {"course": course, **values}) for path, values in filled if values is not None]
