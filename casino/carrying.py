"""A copy of a course has its limits at the casino."""

from datetime import time
from typing import Annotated

from msgspec import Meta

from accounts.courses.models import Course
from casino.models import ClosedHours, Limits
from casino.services import MOST_CLOSED_HOURS
from classroom.copies.parts import Arrival, Value

Weekday = Annotated[int, Meta(ge=0, le=6)]
LocalTime = Annotated[time, Meta(tz=False)]
Period = tuple[Weekday, LocalTime, LocalTime]


class Packed(Value, frozen=True):
    closed: bool = False
    daily_loss_cap: Annotated[int, Meta(ge=0, lt=2**31)] | None = None
    closed_hours: Annotated[tuple[Period, ...], Meta(max_length=MOST_CLOSED_HOURS)] = ()


def pack(course: Course) -> Packed:
    limits = Limits.objects.filter(course=course).first() or Limits()
    hours = course.casino_closed_hours.values_list("weekday", "start", "end")
    return Packed(limits.closed, limits.daily_loss_cap, tuple(hours))


def unpack(packed: Packed, into: Arrival) -> None:
    if packed.closed or packed.daily_loss_cap is not None:
        limits = {"closed": packed.closed, "daily_loss_cap": packed.daily_loss_cap}
        Limits.objects.create(course=into.course, **limits)
    ClosedHours.objects.bulk_create(
        ClosedHours(course=into.course, weekday=weekday, start=start, end=end)
        for weekday, start, end in packed.closed_hours
    )
