"""Tells open pages that marks have changed: only the pages that show something else now."""

from collections.abc import Collection

from classroom.activities.news import of_class, of_place
from live import hub
from quiz.models import Quiz


def tell_class(quiz: Quiz) -> None:
    if _is_shown(quiz):
        hub.nudge(of_class(quiz.course_id))


def tell(quiz: Quiz, numbers: Collection[int]) -> None:
    """Those participants alone."""
    if _is_shown(quiz):
        for place_id in quiz.participants.filter(number__in=numbers).values_list(
            "place", flat=True
        ):
            hub.nudge(of_place(place_id))


def _is_shown(quiz: Quiz) -> bool:
    return quiz.ended_at is not None and not quiz.rehearsal
