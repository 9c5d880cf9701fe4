from collections import Counter
from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.courses.models import Course, Place
from accounts.ledger import services as ledger
from accounts.ledger.models import Account, Reason
from accounts.models import User
from quiz import services as play
from quiz.marks import history, news, sums
from quiz.marks.models import FinalMark
from quiz.marks.queries import results_of
from quiz.marks.services.holding import hold, stated
from quiz.models import Quiz


@transaction.atomic
def close(*, quiz: Quiz, teacher: User) -> None:
    """Stops play, stores the final marks and pays. Closing a closed quiz does nothing."""
    hold(quiz)
    if quiz.closed_at:
        return
    play.finish(quiz=quiz, teacher=teacher)
    quiz.refresh_from_db()
    quiz.closed_at = timezone.now()
    quiz.ended_at = quiz.ended_at or quiz.closed_at
    quiz.save(update_fields=["closed_at", "ended_at"])

    results = results_of(quiz)
    lines = {line.student.number: line for line in results.lines}
    finals = [
        FinalMark(
            participant_id=key,
            mark=line.mark,
            working=sums.as_stored(sums.sum_of(line, results)),
            credits_earned=line.credits,
        )
        if (line := lines.get(number))
        else FinalMark(participant_id=key)
        for key, number in quiz.participants.values_list("pk", "number")
    ]
    FinalMark.objects.bulk_create(
        finals,
        update_conflicts=True,
        unique_fields=["participant"],
        update_fields=["mark", "working", "credits_earned"],
    )
    pay_what_is_owed(course=quiz.course)
    history.record(quiz, teacher, "close", present=results.present, absent=results.absent)
    news.tell_class(quiz)


@transaction.atomic
def reopen(*, quiz: Quiz, teacher: User, reason: str) -> None:
    reason = stated(reason)
    hold(quiz)
    if quiz.closed_at:
        quiz.closed_at = None
        quiz.save(update_fields=["closed_at"])
        history.record(quiz, teacher, "reopen", reason)
        news.tell_class(quiz)


@transaction.atomic
def pay_what_is_owed(*, course: Course, places: Sequence[Place] | None = None) -> None:
    """A place that nobody holds is owed its credits until somebody does."""
    owed = FinalMark.objects.filter(
        participant__quiz__course=course,
        participant__quiz__rehearsal=False,
        participant__quiz__closed_at__isnull=False,
        participant__place__user__isnull=False,
        credits_paid__lt=F("credits_earned"),
    )
    if places is not None:
        owed = owed.filter(participant__place__in=places)
    finals = list(
        owed.select_for_update(of=["self"])
        .annotate(holder=F("participant__place__user"))
        .order_by("pk")
    )
    if not finals:
        return
    # One transfer for the whole class: one each would keep a large hall's database waiting.
    holders = {final.holder for final in finals}
    wallets = {wallet.user_id: wallet for wallet in Account.objects.filter(user__in=holders)}
    legs: Counter[Account] = Counter()
    for final in finals:
        wallet = wallets.get(final.holder) or ledger.wallet(final.holder)
        legs[wallet] += final.credits_earned - final.credits_paid
    # No participant is paid up to the same sum twice, so the first one names the transfer.
    key = f"quiz:participant:{finals[0].participant_id}:up-to:{finals[0].credits_earned}"
    ledger.post(legs={**legs, ledger.mint(): -legs.total()}, reason=Reason.QUIZ, key=key)
    paid = FinalMark.objects.filter(pk__in=[final.pk for final in finals])
    paid.update(credits_paid=F("credits_earned"))
