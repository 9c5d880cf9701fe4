"""Points and marks, computed exactly. Free of Django, so that the quiz's rules can use it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from classroom.marking import TOP_MARK, rounded

MOST_WORDS = 8

Student = TypeVar("Student", bound=Hashable)


class Points(NamedTuple):
    guesser: int
    group: int
    asker: int


# One line for each reading of two words.
Scale = tuple[Points, ...]

_BY_READING = (Points(4, 4, 2), Points(3, 3, 2), Points(2, 2, 1), Points(1, 1, 1))


def todays_scale() -> Scale:
    """What a new quiz is scored by. Each quiz keeps its own."""
    return _BY_READING


def points_for(words_heard: int, scale: Scale | None = None) -> Points:
    """What a right answer is worth after that many words."""
    if not 1 <= words_heard <= MOST_WORDS:
        raise ValueError(f"a term is guessed after 1 to {MOST_WORDS} words, not {words_heard}")
    return (scale or todays_scale())[(words_heard - 1) // 2]


@dataclass(frozen=True)
class Outcome(Generic[Student]):
    """How a turn ended. With no guesser it scores nothing."""

    askers: tuple[Student, ...]
    guesser: Student | None
    # The guesser's group at the time: moving a student later moves no group's points.
    guesser_group: int | None
    words_heard: int
    scale: Scale = field(default_factory=todays_scale)

    def awards(self) -> Iterator[tuple[Student, int]]:
        if self.guesser is not None:
            points = points_for(self.words_heard, self.scale)
            yield self.guesser, points.guesser
            yield from ((asker, points.asker) for asker in self.askers)

    @property
    def group_points(self) -> int:
        return 0 if self.guesser is None else points_for(self.words_heard, self.scale).group


@dataclass(frozen=True)
class Score(Generic[Student]):
    groups: tuple[int, int]
    students: Mapping[Student, int]

    def points(self, student: Student) -> int:
        return self.students.get(student, 0)

    def weighted(self, group: int) -> Fraction:
        total = sum(self.groups)
        return Fraction(TOP_MARK * self.groups[group], total) if total else Fraction(0)

    def mark(self, student: Student, group: int) -> Decimal:
        return rounded(min(Fraction(TOP_MARK), self.weighted(group) + self.points(student)))


def score(outcomes: Iterable[Outcome[Student]]) -> Score[Student]:
    groups = [0, 0]
    students: Counter[Student] = Counter()
    for outcome in outcomes:
        if outcome.guesser_group is not None:
            groups[outcome.guesser_group] += outcome.group_points
        for student, points in outcome.awards():
            students[student] += points
    return Score((groups[0], groups[1]), dict(students))


def mean(marks: Iterable[Decimal]) -> Decimal | None:
    exact = [Fraction(mark) for mark in marks]
    return rounded(sum(exact, Fraction(0)) / len(exact)) if exact else None
