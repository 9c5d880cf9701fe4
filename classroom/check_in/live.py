"""The activities that can be checked in to. Each kind registers itself in its `navigation.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.courses.codes import tidy
from accounts.courses.models import Course
from classroom.check_in import codes
from live import clock


class Live(Protocol):
    """An activity that is played in a hall."""

    @property
    def pk(self) -> int: ...
    @property
    def course(self) -> Course: ...
    @property
    def title(self) -> str: ...
    @property
    def rehearsal(self) -> bool: ...
    def get_absolute_url(self) -> str: ...


@dataclass(frozen=True)
class LiveKind:
    # Its activities that are on now. Their model is `Live`, and has a `table`.
    running: Callable[[], QuerySet[Any]]
    # The name of the page where a teacher tries a rehearsal's phone.
    try_phone: str
    # Where somebody from outside the course goes, if the activity lets them in as a guest.
    page_for_guest: Callable[[HttpRequest, Any], str | None] = lambda request, activity: None


class Showing(NamedTuple):
    kind: LiveKind
    activity: Live
    table_id: int


_kinds: list[LiveKind] = []


def register(kind: LiveKind) -> None:
    _kinds.append(kind)


def showing(code: str) -> Showing | None:
    """The running activity whose projector has this code now."""
    if len(tidy(code)) != codes.LENGTH:
        return None
    now = clock.now()
    for kind in _kinds:
        for table_id in kind.running().values_list("table", flat=True):
            if codes.is_current(table_id, code, now):
                activity = kind.running().filter(table=table_id).first()
                return Showing(kind, activity, table_id) if activity else None
    return None
