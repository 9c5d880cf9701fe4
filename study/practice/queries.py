from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from accounts.courses.models import Course
from accounts.ledger.models import Account, Reason
from accounts.ledger.queries import net_today
from accounts.models import User
from classroom.terms import played
from classroom.terms.models import Term
from classroom.terms.queries import open_terms, terms_open_to
from study.practice.models import Memory, Question


@dataclass(frozen=True)
class Progress:
    terms: int
    with_clues: int
    started: int
    due: int
    next_due: datetime | None

    @property
    def new(self) -> int:
        return self.terms - self.started


def progress(user: User, course: Course) -> Progress:
    now, terms = timezone.now(), terms_open_to(user, course)
    counts = _memories(user, terms).aggregate(
        started=Count("pk"),
        due_now=Count("pk", filter=Q(due__lte=now)),
        next_due=Min("due", filter=Q(due__gt=now)),
    )
    return Progress(
        terms=terms.count(),
        with_clues=_with_clues(terms).count(),
        started=counts["started"],
        due=counts["due_now"],
        next_due=counts["next_due"],
    )


def earned_today(user: User) -> int:
    wallet = Account.objects.filter(user=user).first()
    return net_today(wallet, [Reason.PRACTICE]) if wallet else 0


def askable(course: Course, *, from_clues: bool, user: User | None = None) -> QuerySet[Term]:
    """What that user may be asked or, with none, what anybody may."""
    terms = terms_open_to(user, course) if user else open_terms(course)
    return _with_clues(terms) if from_clues else terms


def latest_question(user: User, course: Course) -> Question | None:
    """None, too, once its topic has been closed."""
    questions = Question.objects.filter(user=user, term__in=terms_open_to(user, course))
    return questions.select_related("term__topic").order_by("pk").last()


def next_term(user: User, terms: QuerySet[Term], *, but: int | None) -> Term | None:
    """What is due; then what is new, the class's hardest first; then what falls due soonest."""
    others = terms.exclude(pk=but) if but else terms
    soonest = _memories(user, others).select_related("term__topic").order_by("due").first()
    if soonest and soonest.due <= timezone.now():
        return soonest.term
    new = others.exclude(memories__user=user)
    by_hardness = new.alias(hard=played.in_class().was_hard())
    return by_hardness.order_by("-hard", "?").first() or (
        soonest.term if soonest else terms.first()
    )


def best_clues(term: Term) -> list[str]:
    return played.in_class().best_clues(term)


def _memories(user: User, terms: QuerySet[Term]) -> QuerySet[Memory]:
    return Memory.objects.filter(user=user, term__in=terms)


def _with_clues(terms: QuerySet[Term]) -> QuerySet[Term]:
    return terms.filter(played.in_class().has_clues())
