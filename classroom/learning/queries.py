"""What the outcomes say of a class. Each takes one query, whatever its size."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Avg, Case, Count, F, FloatField, Max, Q, QuerySet, TextField, When
from django.db.models.functions import Cast, Coalesce, TruncDate

from accounts.courses.models import Place
from classroom.bank.content import Kind
from classroom.learning.models import FULL_SCORE, PRACTICE, Outcome

# A queryset of places, or their ids.
Places = QuerySet[Place] | Collection[int]

_MISSED, _PRACTISED = Q(score__lt=FULL_SCORE), Q(source=PRACTICE)


class Trouble(NamedTuple):
    """A term or a question, by id, and how many students were asked it and missed it."""

    term: int | None
    question: int | None
    text: str
    topic: int
    asked: int
    missed: int


class TopicScore(NamedTuple):
    students: int
    answers: int
    mean: float


class Effort(NamedTuple):
    # In practice: answers, right ones, days with any, and the latest.
    practised: int = 0
    right: int = 0
    days: int = 0
    last_practised: datetime | None = None
    # Everywhere else.
    answers: int = 0
    mean: float | None = None


def terms_right(
    places: Places,
    *,
    topics: Iterable[int] | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> dict[int, int]:
    """By place: how many different terms it got right in practice. One with none is left out."""
    right = _outcomes(places, since).filter(_PRACTISED, ~_MISSED, term__isnull=False)
    right = right if until is None else right.filter(at__lte=until)
    right = right if topics is None else right.filter(term__topic__in=topics)
    return dict(right.values_list("place").annotate(terms=Count("term", distinct=True)))


def troubles(
    places: Places, *, since: datetime | None = None, least_asked: int = 3, most: int = 10
) -> list[Trouble]:
    """What the largest share of those who were asked it missed. Practice does not count."""
    # A question that was made from one term goes by that term, which is shorter.
    its_term = Case(When(~Q(question__kind=Kind.MATCHING), then="question__term__text"))
    counted = (
        _asked(places, since)
        .annotate(text=Coalesce(its_term, "question__text", "term__text", output_field=TextField()))
        .values_list("term", "question", "text", "topic")
        .annotate(
            asked=Count("place", distinct=True),
            missed=Count("place", distinct=True, filter=_MISSED),
        )
        .filter(asked__gte=least_asked, missed__gt=0)
    )
    share = Cast("missed", FloatField()) / F("asked")
    return [Trouble(*row) for row in counted.order_by(share.desc(), "-missed", "text")[:most]]


def topic_scores(places: Places, *, since: datetime | None = None) -> dict[int, TopicScore]:
    """By topic. Practice does not count, since a term's first showing there is often a miss."""
    rows = _asked(places, since).values_list("topic")
    counted = rows.annotate(Count("place", distinct=True), Count("pk"), Avg("score"))
    return {topic: TopicScore(*figures) for topic, *figures in counted}


def efforts(places: Places, *, since: datetime | None = None) -> dict[int, Effort]:
    """By place. One that has answered nothing is left out."""
    counted = (
        _outcomes(places, since)
        .values_list("place")
        .annotate(
            practised=Count("pk", filter=_PRACTISED),
            right=Count("pk", filter=_PRACTISED & ~_MISSED),
            days=Count(TruncDate("at"), distinct=True, filter=_PRACTISED),
            last_practised=Max("at", filter=_PRACTISED),
            answers=Count("pk", filter=~_PRACTISED),
            mean=Avg("score", filter=~_PRACTISED),
        )
    )
    return {place: Effort(*figures) for place, *figures in counted}


def _outcomes(places: Places, since: datetime | None) -> QuerySet[Outcome]:
    theirs = Outcome.objects.filter(place__in=places)
    return theirs if since is None else theirs.filter(at__gte=since)


def _asked(places: Places, since: datetime | None) -> QuerySet[Any]:
    asked = _outcomes(places, since).exclude(_PRACTISED).exclude(term__removed=True)
    return asked.annotate(topic=Coalesce("term__topic", "question__topic"))
