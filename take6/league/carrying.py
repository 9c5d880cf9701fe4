"""A copy of a course has each league's length and clock."""

from typing import Annotated

from msgspec import Meta

from accounts.courses.models import Course
from classroom.activities.carrying import drafts_of, travelling
from classroom.copies.parts import Arrival, Value
from take6.league.models import KIND, LONGEST_MOVE_SECONDS, MOST_DEALS, League
from take6.state import SHORTEST_CLOCK


class PackedLeague(Value, frozen=True):
    length: Annotated[int, Meta(ge=1, le=MOST_DEALS)]
    seconds: Annotated[int, Meta(ge=SHORTEST_CLOCK, le=LONGEST_MOVE_SECONDS)]


class Packed(Value, frozen=True):
    leagues: dict[int, PackedLeague] = {}  # by activity


def pack(course: Course) -> Packed:
    own = League.objects.filter(activity__in=travelling(course)).order_by("pk")
    return Packed({each.activity_id: PackedLeague(each.length, each.seconds) for each in own})


def unpack(packed: Packed, into: Arrival) -> None:
    drafts = drafts_of(KIND, list(packed.leagues), into)
    for draft, each in zip(drafts, packed.leagues.values(), strict=True):
        League.objects.create(activity=draft, length=each.length, seconds=each.seconds)
