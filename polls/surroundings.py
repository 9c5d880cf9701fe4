"""The names and questions behind the rules' numbers, read once and kept with the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from accounts.courses.reach import staff_of
from classroom.activities.queries import staff_running
from classroom.bank.content import Answer, Content, markup, revealed, shown
from classroom.hall import register
from classroom.hall.rehearsing import TEACHERS_SEAT
from polls import storing
from polls.models import BallotBox, Poll, PollQuestion
from polls.rules.state import GROUPS
from tables.models import Table
from tables.rules import Refused, Seat, gettext_noop

LISTED_LETTERS = 120


@dataclass(frozen=True)
class Item:
    """A question of the poll. What screens get of it is encoded once for the whole hall."""

    pk: int
    content: Content
    seed: str
    anonymous: bool
    void: bool

    @cached_property
    def shown(self) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(shown(self.content, self.seed)))

    @cached_property
    def key(self) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(revealed(self.content, self.seed)))

    @cached_property
    def opening(self) -> str:
        return markup.plain(self.content.text)[:LISTED_LETTERS]


class Person(NamedTuple):
    pk: int
    name: str
    group: int | None
    enrolled: bool
    detail: str = ""
    is_guest: bool = False


@dataclass(frozen=True)
class Surroundings:
    poll: Poll | None = None  # None once it has been deleted
    staff: frozenset[int] = frozenset()
    seats: Mapping[int, Seat] = field(default_factory=dict)  # by user, or by `guest_id`
    people: Mapping[Seat, Person] = field(default_factory=dict)
    questions: Sequence[Item] = ()
    # For each round of the latest anonymous question, as they were at the last step.
    ballots: Sequence[Sequence[Answer]] = ()
    # Where `screens` keeps what the latest state's views share.
    drawn: dict[str, Any] = field(default_factory=dict)

    def person(self, seat: Seat) -> Person:
        if seat not in self.people:
            raise Refused("no_such_student", gettext_noop("That student is not in this poll."))
        return self.people[seat]

    @cached_property
    def roster(self) -> msgspec.Raw:
        return register.lines(self.people)


def guest_id(respondent_id: int) -> int:
    """Stands for an account's id at the table, and is no account's."""
    return -respondent_id


def read(table: Table) -> Surroundings:
    poll = Poll.objects.filter(table=table).select_related("course", "activity").first()
    if poll is None:
        return Surroundings()
    staff = frozenset(staff_running(poll.activity) if poll.activity else staff_of(poll.course))
    people, seats = {}, {}
    rows = poll.respondents.order_by("number").values_list(
        *("pk", "number", "nickname", "expected"),
        *("place__name", "place__group", "place__user", "place__user__username"),
    )
    for pk, seat, nickname, expected, name, group, user, username in rows:
        if name is None:
            is_guest = not poll.rehearsal
            people[seat] = Person(pk, nickname, seat % len(GROUPS), False, is_guest=is_guest)
            seats[guest_id(pk)] = seat
        else:
            people[seat] = Person(pk, name, group, expected, username or "")
            if user is not None and expected and user not in staff:
                seats[user] = seat
    if poll.rehearsal:
        people = {seat: person._replace(enrolled=True) for seat, person in people.items()}
        seats = dict.fromkeys(staff, TEACHERS_SEAT)
    questions = [_item(row) for row in poll.questions.order_by("number")]
    return Surroundings(poll, staff, seats, people, questions, _latest_ballots(poll))


def _item(row: PollQuestion) -> Item:
    return Item(row.pk, row.content, row.seed, row.anonymous, row.void)


def _latest_ballots(poll: Poll) -> list[list[Answer]]:
    boxes = BallotBox.objects.filter(question__poll=poll)
    return storing.answers_in(boxes.filter(question=boxes.order_by("-pk").values("question")[:1]))
