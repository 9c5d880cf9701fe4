"""What the platform's gradebook should hold, beside what it has been sent."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.courses.models import Place
from accounts.courses.queries import roster
from campus.models import Connection, Delivery, Member, Sends
from campus.models.courses import in_words
from classroom.activities.models import Policy
from classroom.gradebook.book import book_of, is_counted
from classroom.gradebook.cells import Cell
from classroom.gradebook.models import Standing


class State(StrEnum):
    WAITING = "waiting"
    ARRIVED = "arrived"
    REFUSED = "refused"
    # There is nobody on the platform to give it to.
    UNPAIRED = "unpaired"


class Score(NamedTuple):
    name: str
    place: Place | None
    member: Member | None
    # None empties the cell.
    value: Decimal | None
    last: Delivery | None

    @property
    def state(self) -> State:
        state = State(self.last.state) if self.last and self._is_same else State.WAITING
        is_there = self.member and self.member.is_listed
        return state if is_there or state == State.ARRIVED else State.UNPAIRED

    @property
    def has_failed(self) -> bool:
        return bool(self.last and self._is_same and self.last.problem)

    @property
    def why(self) -> str:
        if self.state == State.UNPAIRED:
            return _("This student is not in the platform's course, or is not paired yet.")
        return in_words(self.last.problem) if self.last and self.has_failed else ""

    @property
    def _is_same(self) -> bool:
        return self.last is not None and self.last.value == self.value


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    scores: list[Score]

    @cached_property
    def arrived(self) -> int:
        return sum(score.state == State.ARRIVED for score in self.scores)

    @cached_property
    def on_their_way(self) -> int:
        return len(self.scores) - self.arrived - len(self.stuck)

    @cached_property
    def stuck(self) -> list[Score]:
        return [s for s in self.scores if s.state == State.UNPAIRED or s.has_failed]


def compare(connection: Connection) -> list[Column]:
    if connection.sends == Sends.NOTHING:
        return []
    wanted = _wanted(connection)
    if connection.sends == Sends.ALL:
        for key, title in connection.line_items.order_by("pk").values_list("key", "title"):
            wanted.setdefault(key, (title, {}))
    members = list(connection.members.select_related("place").order_by("pk"))
    paired = {member.place_id for member in members}
    unpaired = [place for place in roster(connection.course) if place.pk not in paired]
    deliveries = Delivery.objects.filter(line_item__connection=connection)
    sent = {(d.line_item.key, d.member_id): d for d in deliveries.select_related("line_item")}

    columns = []
    for key, (title, values) in wanted.items():
        scores = [Score(p.name, p, None, values[p.pk], None) for p in unpaired if p.pk in values]
        for member in members:
            place, last = member.place, sent.get((key, member.pk))
            score = Score((place or member).name, place, member, values.get(member.place_id), last)
            is_empty = score.value is None and (not last or score.state == State.ARRIVED)
            # Whoever has left keeps what they had there.
            if not is_empty and not (place and place.removed):
                scores.append(score)
        if scores:
            columns.append(Column(key, title, scores))
    return columns


def _wanted(connection: Connection) -> dict[str, tuple[str, dict[int | None, Decimal]]]:
    """By key: the title, and the marks by place."""
    course = connection.course
    book = book_of(course, roster(course))
    with translation.override(connection.language):
        title = _("Recreo: the course's mark")
    marks = {f"recreo-course-{course.pk}": (title, [row.mark for row in book.rows])}
    policies = {each.kind: each.policy for each in book.weightings}
    for column in filter(is_counted, book.columns) if connection.sends == Sends.ALL else ():
        values = [_value(row.cell(column), policies[column.kind]) for row in book.rows]
        marks[f"recreo-column-{column.pk}"] = (column.title, values)
    places = [row.place.pk for row in book.rows]
    return {
        key: (title, {pk: v for pk, v in zip(places, values, strict=True) if v is not None})
        for key, (title, values) in marks.items()
    }


def _value(cell: Cell, policy: str) -> Decimal | None:
    is_zero = cell.standing == Standing.ABSENT and policy == Policy.ABSENT_IS_ZERO
    return Decimal(0) if is_zero else cell.value
