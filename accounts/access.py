"""Who may open a route. Every page and every API view states one of these rules."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from accounts import switches
from accounts.courses.models import Course
from accounts.courses.queries import courses_of
from accounts.courses.reach import courses_marked_by, courses_staffed_by
from accounts.models import Role, User

View = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    user: User


@dataclass(frozen=True)
class Rule:
    name: str
    needs_sign_in: bool = True
    roles: tuple[Role, ...] = tuple(Role)
    # For routes with a `course_id`: the courses that the user may name there.
    courses: Callable[[User], Any] | None = None

    def enforce(self, user: User, course_id: int | None) -> Course | None:
        if user.role not in self.roles:
            raise PermissionDenied
        return get_object_or_404(self.courses(user), pk=course_id) if self.courses else None


anyone = Rule("anyone", needs_sign_in=False)
signed_in = Rule("signed_in")
teacher = Rule("teacher", roles=(Role.TEACHER, Role.ADMIN))
moderator = Rule("moderator", roles=(Role.MODERATOR, Role.ADMIN))
admin = Rule("admin", roles=(Role.ADMIN,))
staff = Rule("staff", roles=(Role.TEACHER, Role.MODERATOR, Role.ADMIN))
course_member = Rule("course_member", courses=courses_of)
# These two also let in those who have only some sections, so their views go by `reach_of`.
course_staff = Rule("course_staff", courses=courses_staffed_by)
course_marker = Rule("course_marker", courses=courses_marked_by)
course_teacher = Rule("course_teacher", courses=lambda user: user.courses_taught.all())


def allow(rule: Rule) -> Callable[[View], View]:
    """Guards a page. Under a course's rule, the view gets `course` in place of `course_id`."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            course = None
            if rule.needs_sign_in:
                if not request.user.is_authenticated:
                    return redirect_to_login(request.get_full_path())
                if course := rule.enforce(request.user, arguments.get("course_id")):
                    del arguments["course_id"]
                    arguments["course"] = course
            switches.require_on(view.__module__, request, course)
            return view(request, **arguments)

        guarded.rule = rule  # type: ignore[attr-defined]
        return guarded

    return guard
