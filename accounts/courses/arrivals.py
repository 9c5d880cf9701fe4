"""How another app sends a newcomer to join a course, and gets them back."""

from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import signing_in, visitors
from accounts.courses import queries
from accounts.courses.models import Course
from accounts.courses.services import joining
from accounts.models import User
from refusals import Refused

_other_codes: list[Callable[[str], str | None]] = []


def send_to_join(request: HttpRequest, course: Course, *, then: str) -> str:
    """The join page's address, for somebody who has shown that they are in the room."""
    request.session["in_room"] = course.pk
    remember_destination(request, course, then)
    if isinstance(request.user, User):
        joining.note_in_room(course=course, user=request.user)
    return reverse("courses:join_course", args=[course.code])


def is_in_room(request: HttpRequest, course: Course) -> bool:
    return request.session.get("in_room") == course.pk


def remember_destination(request: HttpRequest, course: Course, url: str) -> None:
    if url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None):
        request.session["after_joining"] = [course.pk, url]


def destination(request: HttpRequest, course: Course) -> str:
    """Where somebody goes once they hold a place. It is given once."""
    course_id, url = request.session.pop("after_joining", (None, ""))
    return url if course_id == course.pk else course.get_absolute_url()


def also_accept(find: Callable[[str], str | None]) -> None:
    """Lets the join page take another kind of code. `find` gives its page's address, or None."""
    _other_codes.append(find)


def page_for_other_code(typed: str) -> str | None:
    return next(filter(None, (find(typed) for find in _other_codes)), None)


def returning(request: HttpRequest, typed: str, password: str) -> User | None:
    """The account of a student who has joined before, here or in another course."""
    if known := queries.accounts_known_by(typed):
        with suppress(Refused):
            user = signing_in.check_password(request, username=typed, password=password)
            return user if user in known and not user.totp_secret else None
    return None


def visitor_of(request: HttpRequest) -> str:
    """Whose wrong guesses these are."""
    user = request.user
    return f"user:{user.pk}" if isinstance(user, User) else visitors.device(request)
