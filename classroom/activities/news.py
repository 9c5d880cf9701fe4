"""Tells of changes: to other apps by a signal, and only to the pages that show something else."""

from collections.abc import Collection

from django.utils.crypto import salted_hmac

from accounts.courses.models import Course
from classroom.activities.signals import marks_changed
from live import hub

# For more, one nudge to the class costs less than one each.
MOST_TOLD_APART = 20


def of_activities(course_id: int) -> str:
    return f"activities.{course_id}"


def of_class(course_id: int | None) -> str:
    return f"marks.{course_id}.class"


def of_place(place_id: int) -> str:
    """Cannot be guessed, or a classmate could follow it to learn whose mark was corrected."""
    return f"marks.{salted_hmac(__name__, str(place_id), algorithm='sha256').hexdigest()[:24]}"


def announce_marks(
    course: Course, column_ids: Collection[int] = (), place_ids: Collection[int] | None = None
) -> None:
    marks_changed.send(Course, course=course, column_ids=column_ids, place_ids=place_ids)
    # For programs that follow every change.
    hub.nudge(f"marks.{course.pk}")
    if place_ids is None or len(place_ids) > MOST_TOLD_APART:
        hub.nudge(of_class(course.pk))
    else:
        for place_id in place_ids:
            hub.nudge(of_place(place_id))
