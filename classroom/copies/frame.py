"""What the course itself brings: its switches, and its sections without students or staff."""

from typing import Annotated

from msgspec import Meta

from accounts.courses.models import LONGEST_SECTION, Course, Section
from accounts.courses.services.sections import MOST_SECTIONS
from classroom.copies.parts import Arrival, Value


class PackedSection(Value, frozen=True):
    id: int
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_SECTION)]
    listed_as: Annotated[str, Meta(max_length=LONGEST_SECTION)] = ""


class Packed(Value, frozen=True):
    sections: Annotated[tuple[PackedSection, ...], Meta(max_length=MOST_SECTIONS)] = ()
    switched_off: Annotated[list[Annotated[str, Meta(max_length=32)]], Meta(max_length=50)] = []


def pack(course: Course) -> Packed:
    sections = course.sections.order_by("pk").values_list("pk", "name", "listed_as")
    return Packed(tuple(PackedSection(*section) for section in sections), course.switched_off)


def unpack(packed: Packed, into: Arrival) -> None:
    into.course.switched_off = packed.switched_off
    into.course.save(update_fields=["switched_off"])
    into.save(
        [
            (each.id, Section(course=into.course, name=each.name, listed_as=each.listed_as))
            for each in packed.sections
        ]
    )
