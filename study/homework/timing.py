"""Each student's dates and attempts, and when keys may be shown."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet

from classroom.activities.models import State
from study.homework.models import Attempt, Extension, Homework, Showing
from tables import pulse


class Allowance(NamedTuple):
    due: datetime
    closes: datetime
    attempts: int


def allowance(homework: Homework, extension: Extension | None) -> Allowance:
    until = extension.until if extension and extension.until else homework.due
    attempts = homework.attempts_allowed + (extension.more_attempts if extension else 0)
    return Allowance(max(homework.due, until), max(homework.closes, until), attempts)


def allowance_of(homework: Homework, place_id: int) -> Allowance:
    return allowance(homework, homework.extensions.filter(place=place_id).first())


def server_away_ms() -> int:
    reading = pulse.read()
    return reading.away_ms if reading else pulse.recorded()


def limit_of(attempt: Attempt, away_ms: int) -> datetime | None:
    """When its time limit ends. The time that the server was away does not count."""
    if not attempt.seconds:
        return None
    given = timedelta(seconds=attempt.seconds, milliseconds=away_ms - attempt.away_ms)
    return attempt.started_at + given


def end_of(attempt: Attempt, allowed: Allowance, away_ms: int) -> datetime:
    """Past or to come."""
    return attempt.handed_in_at or min(limit_of(attempt, away_ms) or allowed.closes, allowed.closes)


def running(now: datetime) -> QuerySet[Homework]:
    """What somebody may still do, now or later."""
    extended = Extension.objects.filter(until__gt=now).values("homework")
    begun = Homework.objects.exclude(activity__state=State.DRAFT)
    return begun.filter(Q(closes__gt=now) | Q(pk__in=extended))


def has_closed_for_everyone(homework: Homework, now: datetime) -> bool:
    """In every section that has it."""
    alike = {
        "activity__column": homework.activity.column_id,
        "activity__is_make_up": homework.activity.is_make_up,
    }
    return not running(now).filter(**alike).exists()


def shows_keys(homework: Homework, now: datetime, *, has_finished: bool) -> bool:
    if homework.showing == Showing.NEVER:
        return False
    is_early = homework.showing == Showing.HANDED_IN and has_finished
    return is_early or has_closed_for_everyone(homework, now)


def shows_score(homework: Homework, now: datetime, allowed: Allowance) -> bool:
    at_once = homework.showing in (Showing.SCORE_FIRST, Showing.HANDED_IN)
    return at_once or allowed.closes <= now
