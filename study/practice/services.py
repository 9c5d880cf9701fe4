from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from fsrs import Rating

from accounts.courses.models import Course
from accounts.courses.queries import place_of
from accounts.courses.services.changes import require_active
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from accounts.limits import Limit
from accounts.models import User
from classroom.bank.models import Question as BankQuestion
from classroom.learning.models import PRACTICE
from classroom.learning.reporting import Score, report
from classroom.terms import slips
from classroom.terms.models import Term
from classroom.terms.queries import judge_answer
from documents.answers import Verdict
from documents.text import one_line
from refusals import Refused, gettext_noop
from study.practice import memory, queries, week
from study.practice.models import Drill, Question

CREDITS_FOR_A_TERM = 5
DAILY_CAP = 100
QUESTIONS = Limit("practice_questions", times=120, seconds=60)


def ask(*, user: User, course: Course, from_clues: bool, topics: Collection[int] = ()) -> Question:
    """The next term, or the one that is still open if it is of the same kind."""
    require_active(course)
    QUESTIONS.spend(user.pk)
    with transaction.atomic():
        hold(user)
        latest = queries.latest_question(user, course)
        terms = queries.askable(course, from_clues=from_clues, user=user)
        terms = terms.filter(topic__in=topics) if topics else terms
        is_open = latest and not latest.is_settled and bool(latest.clues) == from_clues
        if latest and is_open and (not topics or latest.term.topic_id in topics):
            return latest
        term = queries.next_term(user, terms, but=latest.term_id if latest else None)
        if term is None:
            raise nothing_to_practise()
        clear(user, course)
        clues = queries.best_clues(term) if from_clues else []
        return Question.objects.create(user=user, term=term, clues=clues)


@transaction.atomic
def answer(*, user: User, course: Course, question_id: int, typed: str) -> Question:
    """As in class, a wrong answer or none brings the next two words, while there are any.

    A slip that spells no known word counts. Any other close answer gets a second try, once.
    """
    question = _current(user, course, question_id)
    if not question.is_settled:
        question.typed = one_line(typed)[:200]
        judgement = judge_answer(question.typed, question.term)
        verdict = slips.forgiven(judgement, slips.words_of(course))
        question.close = False
        if verdict is Verdict.RIGHT:
            _settle(question, course, right=True)
        elif verdict is Verdict.CLOSE and not question.had_second_try:
            question.close = question.had_second_try = True
        elif question.words_left:
            question.readings += 1
        else:
            _settle(question, course, right=False)
        question.save()
    return question


@transaction.atomic
def give_up(*, user: User, course: Course, question_id: int) -> Question:
    question = _current(user, course, question_id)
    if not question.is_settled:
        question.typed, question.close = "", False
        _settle(question, course, right=False)
        question.save()
    return question


def hold(user: User) -> None:
    """Two tabs take turns."""
    ledger.lock(ledger.wallet(user))


def clear(user: User, course: Course) -> None:
    Question.objects.filter(user=user, term__topic__course=course).delete()
    Drill.objects.filter(user=user, question__topic__course=course).delete()


def nothing_to_practise() -> Refused:
    return Refused(
        "nothing_to_practise", gettext_noop("There is nothing to practise that way yet.")
    )


def passed() -> Refused:
    return Refused("question_passed", gettext_noop("That question has passed."))


def _current(user: User, course: Course, question_id: int) -> Question:
    require_active(course)
    hold(user)
    question = queries.latest_question(user, course)
    if question is None or question.pk != question_id:
        raise passed()
    return question


def _rating(question: Question) -> Rating:
    if not question.right:
        return Rating.Again
    return Rating.Good if question.readings <= 2 and not question.had_second_try else Rating.Hard


def _settle(question: Question, course: Course, *, right: bool) -> None:
    question.right = right
    settle(question, question.term, course, _rating(question), right)


def settle(
    asked: Question | Drill, item: Term | BankQuestion, course: Course, rating: Rating, score: float
) -> None:
    """Remembers, reports and pays. The caller saves `asked`."""
    user, is_term = asked.user, isinstance(item, Term)
    earns = memory.review(user, item, rating)
    if not (place := place_of(user, course)):
        return
    # Terms and questions are numbered apart.
    sort = "" if is_term else "question:"
    about = Score(place.pk, score, item.pk) if is_term else Score(place.pk, score, None, item.pk)
    report(PRACTICE, f"{sort}{asked.pk}", [about], user_id=user.pk)
    week.pay_if_met(user)
    if earns and rating != Rating.Again:
        asked.credits = ledger.earn(
            user=user,
            amount=CREDITS_FOR_A_TERM,
            reason=Reason.PRACTICE,
            key=f"practice:{user.pk}:{sort}{item.pk}:{timezone.localdate()}",
            daily_cap=DAILY_CAP,
        )
        asked.capped = asked.credits < CREDITS_FOR_A_TERM
