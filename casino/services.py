from collections.abc import Iterable, Mapping
from datetime import time
from functools import partial
from typing import Any

from django.db import transaction

from accounts.courses.models import Course
from accounts.models import User
from accounts.moderation import log
from casino.models import ClosedHours, GameKey, Limits, Play, Round, Standing
from casino.stakes import Prospect, Result
from refusals import Refused, gettext_noop
from tables import services as tables
from tables.models import Seat, Status

MOST_CLOSED_HOURS = 70
LARGEST_CAP = 1_000_000


@transaction.atomic
def record_plays(
    *, game: str, results: Mapping[int, tuple[Result, Prospect]], played: Round | None
) -> None:
    """`results` is by user. Without a round, their stakes were forfeited."""
    for user_id, (result, prospect) in sorted(results.items()):
        standings = Standing.objects.select_for_update()
        standing, _ = standings.get_or_create(user_id=user_id, game=game)
        standing.rounds += 1
        standing.net += result.returned - result.staked
        standing.expected += prospect.expected
        standing.variance += prospect.variance
        standing.save()
        Play.objects.create(
            user_id=user_id,
            game=game,
            round=played,
            staked=result.staked,
            returned=result.returned,
            rounds=standing.rounds,
            net=standing.net,
            expected=standing.expected,
            variance=standing.variance,
        )


@transaction.atomic
def set_limits(*, teacher: User, course: Course, closed: bool, daily_loss_cap: int | None) -> None:
    values = {"closed": closed, "daily_loss_cap": daily_loss_cap}
    Limits.objects.update_or_create(course=course, defaults=values)
    _changed(teacher, course, "casino.limits", values)


@transaction.atomic
def close_hours(
    *, teacher: User, course: Course, weekdays: Iterable[int], start: time, end: time
) -> list[ClosedHours]:
    added = [
        course.casino_closed_hours.get_or_create(weekday=weekday, start=start, end=end)[0]
        for weekday in sorted(set(weekdays))
    ]
    if course.casino_closed_hours.count() > MOST_CLOSED_HOURS:
        message = gettext_noop("A course can have at most %(most)s closed periods.")
        raise Refused("too_many_hours", message, most=MOST_CLOSED_HOURS)
    data = {"weekdays": [hours.weekday for hours in added], "start": start, "end": end}
    _changed(teacher, course, "casino.close_hours", data)
    return added


@transaction.atomic
def reopen_hours(*, teacher: User, hours: ClosedHours) -> None:
    data = {"weekdays": [hours.weekday], "start": hours.start, "end": hours.end}
    _changed(teacher, hours.course, "casino.reopen_hours", data)
    hours.delete()


def _changed(teacher: User, course: Course, action: str, data: dict[str, Any]) -> None:
    """Logs the act, and shows the students at a table what they may now bet."""
    log.record(actor=teacher, action=action, course=course, data=data)
    seats = Seat.objects.filter(
        user__places__course=course,
        left=False,
        table__game__in=GameKey.values,
        table__status=Status.PLAYING,
    )
    for table_id in set(seats.values_list("table", flat=True)):
        transaction.on_commit(partial(tables.refresh, table_id))
