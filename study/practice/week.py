"""The weekly goal, which rewards coming back, and what the class has done together."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Count
from django.db.models.functions import TruncDate
from django.utils import timezone

from accounts.courses.models import Course
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from accounts.models import User
from classroom.learning.models import FULL_SCORE, PRACTICE, Outcome

DAYS = 3
ANSWERS_IN_A_DAY = 5
CREDITS = 150
RIGHT_ANSWERS_FOR_EACH_STUDENT = 15


class Week(NamedTuple):
    days: int
    answers_today: int
    days_needed: int = DAYS
    answers_needed: int = ANSWERS_IN_A_DAY
    credits: int = CREDITS

    @property
    def is_met(self) -> bool:
        return self.days >= self.days_needed


class Together(NamedTuple):
    right: int
    target: int


def monday() -> datetime:
    today = timezone.localdate()
    return timezone.make_aware(datetime.combine(today - timedelta(today.weekday()), time()))


def week_of(user: User) -> Week:
    """In all their courses."""
    answers = Outcome.objects.filter(user=user, source=PRACTICE, at__gte=monday())
    by_day = dict(answers.values_list(TruncDate("at")).annotate(Count("pk")))
    full_days = sum(count >= ANSWERS_IN_A_DAY for count in by_day.values())
    return Week(full_days, by_day.get(timezone.localdate(), 0))


def pay_if_met(user: User) -> None:
    if week_of(user).is_met:
        key = f"week:{user.pk}:{monday().date()}"
        ledger.earn(user=user, amount=CREDITS, reason=Reason.GOAL, key=key)


def together(course: Course) -> Together:
    """In practice alone: homework's right answers would tell a key before its time."""
    joined = course.places.filter(removed=False)
    right = Outcome.objects.filter(
        place__in=joined, source=PRACTICE, at__gte=monday(), score__gte=FULL_SCORE
    )
    return Together(right.count(), RIGHT_ANSWERS_FOR_EACH_STUDENT * joined.count())
