"""Tells open pages that marks have changed: only the pages that show something else now."""

from collections.abc import Collection

from django.utils.crypto import salted_hmac

from live import hub
from quiz.models import Quiz


def of_class(course_id: int | None) -> str:
    return f"marks.{course_id}.class"


def of_place(place_id: int) -> str:
    """Cannot be guessed, or a classmate could follow it to learn whose mark was corrected."""
    return f"marks.{salted_hmac(__name__, str(place_id), algorithm='sha256').hexdigest()[:24]}"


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
