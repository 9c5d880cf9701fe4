"""The names and texts behind the rules' numbers, read once and kept with the table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from typing import NamedTuple

import msgspec
from django.db.models import Case, Q, When
from django.db.models.functions import Right

from accounts.courses.reach import Reach, staff_of
from classroom.activities.queries import staff_running
from classroom.hall import register
from classroom.hall.rehearsing import TEACHERS_SEAT
from quiz.models import Note, Participant, Quiz, QuizTerm
from quiz.rules.state import GROUPS, IN_A_TURN, Group, Play
from quiz.silent.results import Verdicts, latest_verdicts
from tables.models import Table
from tables.rules import Refused, Seat, gettext_noop

NOTES_SHOWN = 40
RECALLED_FROM_BEFORE = 30


class Card(NamedTuple):
    pk: int
    source: int | None
    topic: str
    text: str
    expansion: str
    description: str
    forbidden: list[str]


class Person(NamedTuple):
    pk: int
    name: str
    group: Group | None
    born: date | None
    enrolled: bool
    # For the teacher alone, who has to tell namesakes apart.
    detail: str
    place: int | None = None


@dataclass(frozen=True)
class Surroundings:
    """Empty for a table whose quiz has been deleted."""

    quiz: int = 0
    rehearsal: bool = False
    teachers: frozenset[int] = frozenset()
    seats: Mapping[int, Seat] = field(default_factory=dict)  # by user
    people: Mapping[Seat, Person] = field(default_factory=dict)
    cards: tuple[Card, ...] = ()
    notes: tuple[tuple[int, Seat, str], ...] = ()  # the latest: term, author, text
    archived: bool = False
    activity: int | None = None
    played_before: tuple[Card, ...] = ()  # in the class's earlier quizzes
    verdicts: Verdicts = field(default_factory=Verdicts)  # of the latest finished turn

    def person(self, seat: Seat) -> Person:
        if seat not in self.people:
            raise Refused("no_such_student", gettext_noop("That student is not in this quiz."))
        return self.people[seat]

    def names(self, seats: Iterable[Seat | None]) -> dict[Seat, str]:
        return {s: self.people[s].name for s in seats if s is not None and s in self.people}

    def verdicts_shown(self, play: Play) -> Verdicts | None:
        """None until the turn has ended."""
        is_shown = play.turn and play.phase not in IN_A_TURN
        return self.verdicts if is_shown and play.current.term == self.verdicts.term else None

    def youngest(self, seats: list[Seat]) -> Seat | None:
        """None when birth dates do not settle which group starts."""
        births = {seat: born for seat in seats if (born := self.people[seat].born)}
        if len(births) < len(seats):
            return None
        latest = [seat for seat, born in births.items() if born == max(births.values())]
        return latest[0] if len({self.people[seat].group for seat in latest}) == 1 else None

    @cached_property
    def roster(self) -> msgspec.Raw:
        return register.lines(self.people)


def read(table: Table) -> Surroundings:
    quiz = Quiz.objects.filter(table=table).select_related("course", "activity").first()
    if quiz is None:
        return Surroundings()
    staff = _staff(quiz, table)
    teachers = frozenset(staff)
    # One console serves them all, and an assistant sees no part of an ID or an address.
    may_detail = all(reach.sees_marks for reach in staff.values())
    people, seats = {}, {}
    rows = Participant.objects.filter(quiz=quiz).order_by("number")
    is_gone = Q(place__removed=True) | Q(left=True, present=False)
    rows = rows.annotate(gone=Case(When(is_gone, then=True), default=False))
    for pk, seat, group, alias, name, born, removed, user, email, id_end, place in rows.values_list(
        *("pk", "number", "group", "alias"),
        *("place__name", "place__born", "gone", "place__user"),
        *("place__email", Right("place__national_id", 3), "place"),
    ):
        own_group = None if group is None else GROUPS[group]
        detail = email or (f"…{id_end}" if id_end else "")
        detail = detail if may_detail else f"#{seat + 1}"
        people[seat] = Person(pk, name or alias, own_group, born, not removed, detail, place)
        if user is not None and not removed and user not in teachers:
            seats[user] = seat
    if quiz.rehearsal:
        seats = dict.fromkeys(teachers, TEACHERS_SEAT)
    latest = Note.objects.filter(term__quiz=quiz).order_by("-pk")[:NOTES_SHOWN]
    notes = tuple(latest.values_list("term__number", "author__number", "text"))[::-1]
    return Surroundings(
        quiz.pk,
        quiz.rehearsal,
        teachers,
        seats,
        people,
        _cards(table.pk),
        notes,
        quiz.course.archived,
        quiz.activity_id,
        _played_before(quiz),
        latest_verdicts(quiz),
    )


def _staff(quiz: Quiz, table: Table) -> dict[int, Reach]:
    if quiz.activity:
        return staff_running(quiz.activity)
    everyone = staff_of(quiz.course).items()
    return {user: reach for user, reach in everyone if reach.runs_course or user == table.host_id}


def _played_before(quiz: Quiz) -> tuple[Card, ...]:
    """What every one of its sections had played when it began: the latest, and each term once."""
    if quiz.activity is None:
        return ()
    theirs = quiz.course.activities.all()
    for section in quiz.activity.section_ids or [0]:
        theirs = theirs.filter(Q(whole_course=True) | Q(sections=section))
    played = QuizTerm.objects.filter(
        quiz__activity__in=theirs, turns__ended_at__lt=quiz.created_at, source__removed=False
    ).exclude(quiz=quiz)
    latest = played.order_by("-quiz", "number").values_list(*Card._fields)[:RECALLED_FROM_BEFORE]
    return tuple({card.source: card for card in map(Card._make, latest)}.values())


@lru_cache(maxsize=16)
def _cards(table_id: int) -> tuple[Card, ...]:
    """A quiz's copy of its terms never changes."""
    terms = QuizTerm.objects.filter(quiz__table=table_id).order_by("number")
    return tuple(Card(*row) for row in terms.values_list(*Card._fields))
