"""One memory for each student: their reviews in practice, and what they missed anywhere else.

A miss is read from the outcomes each time, so undoing it or changing a key needs no work here.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone
from fsrs import Card, Rating, Scheduler

from accounts.models import User
from classroom.bank.models import Question as BankQuestion
from classroom.learning.models import FULL_SCORE, PRACTICE, Outcome
from classroom.terms.models import Term
from study.practice.models import Memory, QuestionMemory

# A course lasts a few months, so no term is put off for longer than two.
_scheduler = Scheduler(maximum_interval=60)
_NEVER = datetime.min.replace(tzinfo=UTC)
_MISSED = Q(score__lt=FULL_SCORE)
# For each sort of material: its memories, and what they and the outcomes call it.
_SORTS: dict[type, tuple[Any, str]] = {
    Term: (Memory, "term"),
    BankQuestion: (QuestionMemory, "question"),
}


class Mastery(NamedTuple):
    size: int
    known: float
    due: int

    @property
    def percent(self) -> int:
        return round(100 * self.known / self.size)


def scheduled(material: QuerySet[Any], user: User) -> QuerySet[Any]:
    """Terms or questions, each with `due_at`: None if it is new, and past if it was missed."""
    missed_since = Q(missed_at__isnull=False) & (
        Q(reviewed_at=None) | Q(missed_at__gt=F("reviewed_at"))
    )
    return material.annotate(
        missed_at=_last_answer(material, user, _MISSED),
        reviewed_at=_remembered(material, user, "reviewed_at"),
        due_at=Case(
            When(missed_since, then="missed_at"), default=_remembered(material, user, "due")
        ),
    )


def review(user: User, item: Term | BankQuestion, rating: Rating) -> bool:
    """Gives whether a right answer earns: it was new or due, and not yet asked today."""
    model, name = _SORTS[type(item)]
    now, today = timezone.now(), timezone.localdate()
    standing = scheduled(type(item)._default_manager.filter(pk=item.pk), user).get()
    memory = model.objects.filter(user=user, **{name: item}).first()
    earns = memory is None or (standing.due_at <= now and memory.asked_on < today)
    card = Card.from_dict(memory.card) if memory else Card(card_id=item.pk)
    if standing.missed_at and standing.missed_at > (card.last_review or _NEVER):
        card, _log = _scheduler.review_card(card, Rating.Again, standing.missed_at)
    card, _log = _scheduler.review_card(card, rating, now)

    memory = memory or model(user=user, **{name: item})
    memory.card, memory.due = card.to_dict(), card.due
    memory.asked_on, memory.reviewed_at = today, now
    memory.was_right = rating != Rating.Again
    memory.reviews += 1
    memory.right += memory.was_right
    memory.save()
    return earns


def mastery(user: User, *materials: QuerySet[Any]) -> dict[int, Mastery]:
    """By topic. What was last answered rightly counts by the chance that it is still remembered."""
    now, topics = timezone.now(), defaultdict(list)
    for material in materials:
        for topic, known, due_at in _known(material, user, now):
            topics[topic].append((known, due_at is not None and due_at <= now))
    return {
        topic: Mastery(len(items), sum(known for known, _ in items), sum(due for _, due in items))
        for topic, items in topics.items()
    }


def _known(
    material: QuerySet[Any], user: User, now: datetime
) -> Iterator[tuple[int, float, datetime | None]]:
    model, name = _SORTS[material.model]
    own = model.objects.filter(user=user, **{f"{name}__in": material})
    memories = {getattr(each, f"{name}_id"): each for each in own}
    rows = scheduled(material, user).annotate(right_at=_last_answer(material, user, ~_MISSED))
    for pk, topic, missed_at, right_at, due_at in rows.values_list(
        "pk", "topic", "missed_at", "right_at", "due_at"
    ):
        evidence = [(missed_at or _NEVER, 0.0), (right_at or _NEVER, 1.0)]
        if memory := memories.get(pk):
            card = Card.from_dict(memory.card)
            was_right = memory.right > 0 if memory.was_right is None else memory.was_right
            recalled = was_right * _scheduler.get_card_retrievability(card, now)
            evidence.append((card.last_review or _NEVER, recalled))
        yield topic, max(evidence, key=lambda each: each[0])[1], due_at


def _last_answer(material: QuerySet[Any], user: User, how: Q) -> Subquery:
    """Outside practice."""
    about = {_SORTS[material.model][1]: OuterRef("pk")}
    own = Outcome.objects.filter(how, place__in=user.places.values("pk"), **about)
    return Subquery(own.exclude(source=PRACTICE).order_by("-at").values("at")[:1])


def _remembered(material: QuerySet[Any], user: User, field: str) -> Subquery:
    model, name = _SORTS[material.model]
    return Subquery(model.objects.filter(user=user, **{name: OuterRef("pk")}).values(field))
