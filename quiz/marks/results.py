"""A quiz's results as pages and spreadsheets show them, whether it was played here or on paper."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from quiz.marks import formula

CREDITS_PER_POINT = 10


@dataclass(frozen=True)
class Student:
    number: int
    name: str
    national_id: str = ""
    email: str = ""
    group: int | None = None
    present: bool = True
    override: Decimal | None = None
    override_reason: str = ""
    # What the gradebook has in place of any mark, by hand: "absent", "excused" or "nothing".
    instead: str = ""

    def mark_given(self, computed: Decimal | None) -> Decimal | None:
        if self.instead:
            return None
        return computed if self.override is None else self.override


@dataclass(frozen=True)
class PlayedTurn:
    number: int
    askers: tuple[Student, Student]
    guesser: Student | None
    guesser_group: int | None
    words_heard: int
    term: str = ""
    topic: str = ""
    clues: tuple[str, ...] = ()
    void: bool = False
    # Given where the two who asked may since have been moved.
    group_then: int | None = None
    scale: formula.Scale = field(default_factory=formula.todays_scale)

    @property
    def asking_group(self) -> int | None:
        return self.askers[0].group if self.group_then is None else self.group_then

    @property
    def outcome(self) -> formula.Outcome[int]:
        guesser = None if self.void else self.guesser
        return formula.Outcome(
            askers=tuple(asker.number for asker in self.askers),
            guesser=guesser.number if guesser else None,
            guesser_group=self.guesser_group if guesser else None,
            words_heard=self.words_heard,
            scale=self.scale,
        )

    @property
    def points(self) -> formula.Points:
        if self.guesser is None or self.void:
            return formula.Points(0, 0, 0)
        return formula.points_for(self.words_heard, self.scale)


class Award(NamedTuple):
    turn: PlayedTurn
    points: int
    guessed: bool


@dataclass(frozen=True)
class Line:
    """One student's result. An absent student has no points and no computed mark."""

    student: Student
    awards: Sequence[Award]
    points: int | None
    weighted: Decimal | None
    computed: Decimal | None

    @property
    def mark(self) -> Decimal | None:
        return self.student.mark_given(self.computed)

    @property
    def uncapped(self) -> Decimal:
        return (self.weighted or Decimal(0)) + (self.points or 0)

    @property
    def credits(self) -> int:
        return int(CREDITS_PER_POINT * self.uncapped + Decimal("0.5"))


class GroupLine(NamedTuple):
    group: int
    present: int
    asked: int
    points: int
    weighted: Decimal


@dataclass(frozen=True)
class Results:
    lines: Sequence[Line]
    groups: Sequence[GroupLine]
    turns: Sequence[PlayedTurn]

    @property
    def present(self) -> int:
        return sum(group.present for group in self.groups)

    @property
    def absent(self) -> int:
        return len(self.lines) - self.present

    @property
    def group_points(self) -> int:
        return sum(group.points for group in self.groups)

    @property
    def mean(self) -> Decimal | None:
        return formula.mean(line.mark for line in self.lines if line.mark is not None)

    @property
    def absent_scorers(self) -> list[Student]:
        """The console can untick a student who has scored, which is seldom meant."""
        unmarked = [line for line in self.lines if line.mark is None and not line.student.instead]
        return [line.student for line in unmarked if line.awards]

    def line_of(self, number: int) -> Line | None:
        return next((line for line in self.lines if line.student.number == number), None)


def tally(students: Sequence[Student], turns: Sequence[PlayedTurn]) -> Results:
    score = formula.score(turn.outcome for turn in turns)
    weighted = [formula.rounded(score.weighted(group)) for group in (0, 1)]
    awards = defaultdict(list)
    for turn in turns:
        outcome = turn.outcome
        for number, points in outcome.awards():
            awards[number].append(Award(turn, points, guessed=number == outcome.guesser))

    def line(student: Student) -> Line:
        number, group = student.number, student.group
        if not student.present or group is None:
            return Line(student, awards[number], None, None, None)
        mark = score.mark(number, group)
        return Line(student, awards[number], score.points(number), weighted[group], mark)

    groups = [
        GroupLine(
            group,
            present=sum(student.present and student.group == group for student in students),
            asked=sum(not turn.void and turn.asking_group == group for turn in turns),
            points=score.groups[group],
            weighted=weighted[group],
        )
        for group in (0, 1)
    ]
    return Results([line(student) for student in students], groups, turns)
