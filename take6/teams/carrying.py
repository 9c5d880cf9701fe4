"""A copy of a course has its teams' sizes, and no team."""

from typing import Annotated

from msgspec import Meta

from accounts.courses.models import Course
from classroom.copies.parts import Arrival, Value
from take6.teams.models import LARGEST_TEAM, Sizes
from take6.teams.queries import sizes_of

Size = Annotated[int, Meta(ge=1, le=LARGEST_TEAM)]


class Packed(Value, frozen=True):
    sizes: tuple[Size, Size] | None = None


def pack(course: Course) -> Packed:
    return Packed((own.smallest, own.largest) if (own := sizes_of(course)) else None)


def unpack(packed: Packed, into: Arrival) -> None:
    if sizes := packed.sizes:
        Sizes.objects.create(course=into.course, smallest=min(sizes), largest=max(sizes))
