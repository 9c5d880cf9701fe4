"""Pages: the rules, a course's editions, and the editor."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.access import SignedInRequest
from accounts.courses.models import Course
from modulopoly import queries
from modulopoly.models import Edition


def edition_in(request: SignedInRequest, course: Course, edition_id: int) -> Edition:
    return get_object_or_404(queries.editions_in(course, request.user), pk=edition_id)


def sent(request: SignedInRequest) -> tuple[Any, ...]:
    """The arguments that bind a form, if it has been sent."""
    return (request.POST, request.FILES) if request.method == "POST" else ()


def ids_in(request: SignedInRequest, field: str) -> list[int]:
    texts = request.POST.getlist(field)
    return [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 19]


def edition_page(
    request: SignedInRequest, template: str, edition: Edition, **values: Any
) -> HttpResponse:
    values = {"course": edition.course, "edition": edition, "is_teacher": True, **values}
    return render(request, f"modulopoly/{template}.html", values)
