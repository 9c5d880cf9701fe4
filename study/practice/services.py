from django.db import transaction
from django.utils import timezone
from fsrs import Card, Rating, Scheduler

from accounts.courses.models import Course
from accounts.courses.queries import place_of
from accounts.courses.services.changes import require_active
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from accounts.limits import Limit
from accounts.models import User
from classroom.learning.models import PRACTICE
from classroom.learning.reporting import Score, report
from classroom.terms import slips
from classroom.terms.queries import judge_answer
from documents.answers import Verdict
from documents.text import one_line
from refusals import Refused, gettext_noop
from study.practice import queries
from study.practice.models import Memory, Question

CREDITS_FOR_A_TERM = 5
DAILY_CAP = 100
QUESTIONS = Limit("practice_questions", times=120, seconds=60)

# A course lasts a few months, so no term is put off for longer than two.
_scheduler = Scheduler(maximum_interval=60)


def ask(*, user: User, course: Course, from_clues: bool) -> Question:
    """The next question, or the one that is still open if it is of the same kind."""
    require_active(course)
    QUESTIONS.spend(user.pk)
    with transaction.atomic():
        _hold(user)
        latest = queries.latest_question(user, course)
        if latest and not latest.is_settled and bool(latest.clues) == from_clues:
            return latest
        terms = queries.askable(course, from_clues=from_clues, user=user)
        term = queries.next_term(user, terms, but=latest.term_id if latest else None)
        if term is None:
            message = gettext_noop("There is nothing to practise that way yet.")
            raise Refused("nothing_to_practise", message)
        Question.objects.filter(user=user, term__topic__course=course).delete()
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
            _settle(question, user, course, right=True)
        elif verdict is Verdict.CLOSE and not question.had_second_try:
            question.close = question.had_second_try = True
        elif question.words_left:
            question.readings += 1
        else:
            _settle(question, user, course, right=False)
        question.save()
    return question


@transaction.atomic
def give_up(*, user: User, course: Course, question_id: int) -> Question:
    question = _current(user, course, question_id)
    if not question.is_settled:
        question.typed, question.close = "", False
        _settle(question, user, course, right=False)
        question.save()
    return question


def _hold(user: User) -> None:
    """Two tabs take turns."""
    ledger.lock(ledger.wallet(user))


def _current(user: User, course: Course, question_id: int) -> Question:
    require_active(course)
    _hold(user)
    question = queries.latest_question(user, course)
    if question is None or question.pk != question_id:
        raise Refused("question_passed", gettext_noop("That question has passed."))
    return question


def _rating(question: Question) -> Rating:
    if not question.right:
        return Rating.Again
    return Rating.Good if question.readings <= 2 and not question.had_second_try else Rating.Hard


def _settle(question: Question, user: User, course: Course, *, right: bool) -> None:
    now, today = timezone.now(), timezone.localdate()
    memory = Memory.objects.filter(user=user, term=question.term).first()
    earns = memory is None or (memory.due <= now and memory.asked_on < today)
    card = Card.from_dict(memory.card) if memory else Card(card_id=question.term_id)

    question.right = right
    card, _ = _scheduler.review_card(card, _rating(question), now)
    memory = memory or Memory(user=user, term=question.term)
    memory.card, memory.due, memory.asked_on = card.to_dict(), card.due, today
    memory.reviews += 1
    memory.right += right
    memory.save()

    place = place_of(user, course)
    if place:
        score = Score(place.pk, right, question.term_id)
        report(PRACTICE, str(question.pk), [score], user_id=user.pk)
    if right and earns and place:
        question.credits = ledger.earn(
            user=user,
            amount=CREDITS_FOR_A_TERM,
            reason=Reason.PRACTICE,
            key=f"practice:{user.pk}:{question.term_id}:{today}",
            daily_cap=DAILY_CAP,
        )
        question.capped = question.credits < CREDITS_FOR_A_TERM
