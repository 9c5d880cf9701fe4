"""Which queue a request waits in. A view names its `line`; most leave it at PAGES."""

from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar

from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., Any])


class Line(Enum):
    PAGES = "pages"
    PASSWORDS = "passwords"
    # What a class in progress asks for. Such a view must be quick.
    HALL = "hall"
    # What the front of the room asks for, which must not wait for a rush of phones either.
    FRONT = "front"


def waits_in(line: Line) -> Callable[[View], View]:
    """For a function. A class sets `line`, to a Line or to a coroutine of the URL's arguments."""

    def mark(view: View) -> View:
        view.line = line  # type: ignore[attr-defined]
        return view

    return mark


async def line_for(path: str) -> Line:
    try:
        match = resolve(path)
    except Resolver404:
        return Line.PAGES
    line = getattr(getattr(match.func, "view_class", match.func), "line", Line.PAGES)
    return line if isinstance(line, Line) else await line(**match.kwargs)
