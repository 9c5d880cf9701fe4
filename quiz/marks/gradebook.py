"""A course's marks: the stored final marks of its closed quizzes, joined by the course's policy."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from accounts.courses.models import Course, Place
from quiz.marks import formula
from quiz.marks.models import FinalMark, Policy, Preferences
from quiz.models import Quiz
from quiz.queries import real_quizzes


class Entry(NamedTuple):
    quiz: Quiz
    # The participant's number. None if the student was not on the roster at the time.
    number: int | None
    mark: Decimal | None


class Row(NamedTuple):
    place: Place
    entries: list[Entry]
    mark: Decimal | None


@dataclass(frozen=True)
class Gradebook:
    policy: Policy
    closed: Sequence[Quiz]
    still_open: Sequence[Quiz]
    rows: Sequence[Row]


def course_mark(marks: Sequence[Decimal | None], policy: Policy) -> Decimal | None:
    """From a student's marks, with None for each absence."""
    attended = [mark for mark in marks if mark is not None]
    if policy == Policy.BEST:
        return max(attended, default=None)
    if policy == Policy.ABSENT_IS_ZERO:
        return formula.mean(mark or Decimal(0) for mark in marks)
    return formula.mean(attended)


def policy_of(course: Course) -> Policy:
    chosen = Preferences.objects.filter(course=course).values_list("policy", flat=True).first()
    return Policy(chosen or Policy.MEAN)


def gradebook_of(course: Course, *, only: Place | None = None) -> Gradebook:
    quizzes = list(real_quizzes(course).order_by("pk"))
    closed = [quiz for quiz in quizzes if quiz.closed_at]
    finals = FinalMark.objects.filter(participant__quiz__in=closed)
    if only:
        finals = finals.filter(participant__place=only)
    stored: dict[int, dict[int, tuple[int | None, Decimal | None]]] = defaultdict(dict)
    for place_id, quiz_id, number, mark in finals.values_list(
        "participant__place", "participant__quiz", "participant__number", "mark"
    ):
        stored[place_id][quiz_id] = (number, mark)

    policy = policy_of(course)
    rows = []
    for place in [only] if only else course.places.order_by("pk"):
        entries = [Entry(quiz, *stored[place.pk].get(quiz.pk, (None, None))) for quiz in closed]
        marks = [entry.mark for entry in entries if entry.number is not None]
        if not place.removed or any(mark is not None for mark in marks):
            rows.append(Row(place, entries, course_mark(marks, policy)))
    return Gradebook(policy, closed, [quiz for quiz in quizzes if not quiz.closed_at], rows)
