"""A copy of a course has its weights and policies."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from accounts.courses.models import Course
from classroom.activities.models import Policy
from classroom.copies.parts import Arrival, Value
from classroom.gradebook.models import HEAVIEST, MOST_DROPPED
from classroom.gradebook.services.columns import require_marked


class PackedWeighting(Value, frozen=True):
    weight: Annotated[int, Meta(ge=0, le=HEAVIEST)]
    policy: Policy
    drop: Annotated[int, Meta(ge=0, le=MOST_DROPPED)] = 0


class Packed(Value, frozen=True):
    weightings: dict[str, PackedWeighting] = {}  # by kind


def pack(course: Course) -> Packed:
    own = course.weightings.order_by("kind")
    return Packed({w.kind: PackedWeighting(w.weight, Policy(w.policy), w.drop) for w in own})


def unpack(packed: Packed, into: Arrival) -> None:
    for kind, weighting in packed.weightings.items():
        require_marked(kind)
        into.course.weightings.create(kind=kind, **asdict(weighting))
