import random
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from accounts.courses.models import Course
from accounts.ledger.models import Account, Reason
from accounts.ledger.queries import net_today
from accounts.models import User
from classroom.bank.content import Kind
from classroom.bank.models import Question as BankQuestion
from classroom.bank.queries import questions_open_to
from classroom.terms import played
from classroom.terms.models import Term, Topic
from classroom.terms.queries import open_terms, position_of, terms_open_to
from study.practice import memory
from study.practice.models import Drill, Question


@dataclass(frozen=True)
class Progress:
    """The first five are of terms."""

    terms: int
    with_clues: int
    started: int
    due: int
    next_due: datetime | None
    questions: int = 0
    questions_started: int = 0
    questions_due: int = 0

    @property
    def new(self) -> int:
        return self.terms - self.started

    @property
    def all_due(self) -> int:
        return self.due + self.questions_due

    @property
    def all_new(self) -> int:
        return self.new + self.questions - self.questions_started


def progress(user: User, course: Course) -> Progress:
    terms = terms_open_to(user, course)
    of_terms, of_questions = (_counted(each, user) for each in (terms, drillable(user, course)))
    return Progress(
        terms=of_terms["all"],
        with_clues=_with_clues(terms).count(),
        started=of_terms["started"],
        due=of_terms["due"],
        next_due=min(filter(None, (of_terms["next"], of_questions["next"])), default=None),
        questions=of_questions["all"],
        questions_started=of_questions["started"],
        questions_due=of_questions["due"],
    )


def mastery_of(user: User, course: Course) -> list[tuple[Topic, memory.Mastery]]:
    by_topic = memory.mastery(user, terms_open_to(user, course), drillable(user, course))
    topics = sorted(course.topics.filter(pk__in=by_topic), key=position_of)
    return [(topic, by_topic[topic.pk]) for topic in topics]


def earned_today(user: User) -> int:
    wallet = Account.objects.filter(user=user).first()
    return net_today(wallet, [Reason.PRACTICE]) if wallet else 0


def askable(course: Course, *, from_clues: bool, user: User | None = None) -> QuerySet[Term]:
    """What that user may be asked or, with none, what anybody may."""
    terms = terms_open_to(user, course) if user else open_terms(course)
    return _with_clues(terms) if from_clues else terms


def drillable(user: User, course: Course) -> QuerySet[BankQuestion]:
    scored = [kind.value for kind in Kind if kind.is_scored]
    return questions_open_to(user, course).filter(kind__in=scored).order_by()


def latest_question(user: User, course: Course) -> Question | None:
    """None, too, once its topic has been closed."""
    questions = Question.objects.filter(user=user, term__in=terms_open_to(user, course))
    return questions.select_related("term__topic").order_by("pk").last()


def latest_drill(user: User, course: Course) -> Drill | None:
    """None, too, once its question may no longer be shown."""
    drills = Drill.objects.filter(user=user, question__in=drillable(user, course))
    return drills.select_related("question__topic").order_by("pk").last()


def next_term(user: User, terms: QuerySet[Term], *, but: int | None) -> Term | None:
    """What is due; then what is new, the class's hardest first; then what falls due soonest."""
    others = memory.scheduled(terms.exclude(pk=but) if but else terms, user)
    new = others.filter(due_at=None).alias(hard=played.in_class().was_hard())
    return _next(others, new.order_by("-hard", "?")) or terms.first()


def next_of_both(
    user: User,
    course: Course,
    topics: Collection[int],
    *,
    after: Question | Drill | None,
) -> Term | BankQuestion | None:
    """As `next_term`, among questions too. No topics mean all that are open."""
    within = Q(topic__in=topics) if topics else Q()
    last_term = after.term_id if isinstance(after, Question) else None
    last_question = after.question_id if isinstance(after, Drill) else None
    term = next_term(user, terms_open_to(user, course).filter(within), but=last_term)
    questions = drillable(user, course).filter(within)
    others = memory.scheduled(questions.exclude(pk=last_question or 0), user)
    question = _next(others, others.filter(due_at=None).order_by("?")) or questions.first()
    now = timezone.now()

    def urgency(item: Any) -> tuple[int, float]:
        if not hasattr(item, "due_at"):  # It is the one just asked, and the only one of its sort.
            return 3, 0
        if item.due_at is None:
            return 1, random.random()
        return 0 if item.due_at <= now else 2, item.due_at.timestamp()

    return min(filter(None, (term, question)), key=urgency, default=None)


def best_clues(term: Term) -> list[str]:
    return played.in_class().best_clues(term)


def _next(scheduled: QuerySet[Any], new: QuerySet[Any]) -> Any:
    soonest = scheduled.filter(due_at__isnull=False).order_by("due_at").first()
    if soonest and soonest.due_at <= timezone.now():
        return soonest
    return new.first() or soonest


def _counted(material: QuerySet[Any], user: User) -> dict[str, Any]:
    now = timezone.now()
    return memory.scheduled(material, user).aggregate(
        all=Count("pk"),
        started=Count("due_at"),
        due=Count("pk", filter=Q(due_at__lte=now)),
        next=Min("due_at", filter=Q(due_at__gt=now)),
    )


def _with_clues(terms: QuerySet[Term]) -> QuerySet[Term]:
    return terms.filter(played.in_class().has_clues())
