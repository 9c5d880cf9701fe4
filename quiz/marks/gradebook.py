"""The gradebook quiz by quiz, where the classroom has it column by column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from accounts.courses.models import Course, Place
from classroom.activities.models import Policy
from classroom.gradebook import arithmetic
from classroom.gradebook.book import Book, book_for, book_of, weightings_of
from classroom.gradebook.cells import EMPTY, Cell
from classroom.gradebook.models import Standing, Weighting
from quiz.models import KIND, Participant, Quiz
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
    cells = [Cell(Standing.ABSENT if mark is None else Standing.MARK, mark) for mark in marks]
    return arithmetic.share_of(dict(enumerate(cells)), Weighting(policy=policy)).mark


def policy_of(course: Course) -> Policy:
    return Policy(weightings_of(course)[KIND].policy)


def gradebook_of(course: Course, *, only: Place | None = None) -> Gradebook:
    return by_quiz(course, book_for(only) if only else book_of(course))


def by_quiz(course: Course, book: Book) -> Gradebook:
    shown = real_quizzes(course).filter(activity__column__in=book.columns)
    quizzes = list(shown.select_related("activity").order_by("pk"))
    closed = [quiz for quiz in quizzes if quiz.closed_at]
    played = Participant.objects.filter(quiz__in=closed, left=False)
    if len(book.rows) == 1:
        played = played.filter(place=book.rows[0].place)
    numbers = {
        (each[0], each[1]): each[2] for each in played.values_list("place", "quiz", "number")
    }
    columns = {quiz.pk: quiz.activity.column_id for quiz in closed if quiz.activity}
    # A cell that no quiz gave, as one set by hand for a latecomer, goes with its column's first.
    firsts = {columns[quiz.pk]: quiz.activity_id for quiz in reversed(closed)}

    def entry(place: Place, cells: Mapping[int, Cell], quiz: Quiz) -> Entry:
        cell = cells.get(columns[quiz.pk], EMPTY)
        giver = (not cell.is_made_up and cell.activity_id) or firsts[columns[quiz.pk]]
        mark = cell.value if giver == quiz.activity_id else None
        return Entry(quiz, numbers.get((place.pk, quiz.pk)), mark)

    rows = [
        Row(row.place, [entry(row.place, row.cells, quiz) for quiz in closed], row.mark)
        for row in book.rows
    ]
    return Gradebook(policy_of(course), closed, [q for q in quizzes if not q.closed_at], rows)
