from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from accounts.courses.models import Course, Place
from accounts.models import User
from classroom.activities import services as activities
from classroom.activities.services import paying
from quiz import services as play
from quiz.marks import history, sums
from quiz.marks.models import FinalMark
from quiz.marks.queries import results_of
from quiz.marks.results import Line
from quiz.marks.services.holding import hold
from quiz.models import Quiz
from quiz.silent.results import credits_by_seat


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

    results = results_of(quiz, as_played=True)
    lines = {line.student.number: line for line in results.lines}
    guessed = credits_by_seat(quiz)
    earned = {number: line.credits + guessed.get(number, 0) for number, line in lines.items()}
    finals = [
        FinalMark(
            participant_id=key,
            mark=line.mark,
            working=sums.as_stored(sums.sum_of(line, results)),
            credits_earned=earned[number],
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
    if quiz.activity:
        activities.close(activity=quiz.activity, results=_by_place(quiz, lines, earned))
    history.record(quiz, teacher, "close", present=results.present, absent=results.absent)


def _by_place(
    quiz: Quiz, lines: Mapping[int, Line], earned: Mapping[int, int]
) -> dict[int, activities.Result]:
    """Whoever went to another section without playing gets nothing, not an absence."""
    results = {}
    for place, number, left in quiz.participants.values_list("place", "number", "left"):
        if place and (line := lines.get(number)):
            results[place] = activities.Result(
                line.mark, earned[number], line.student.override_reason
            )
        elif place and not left:
            results[place] = activities.Result(None)
    return results


@transaction.atomic
def reopen(*, quiz: Quiz, teacher: User, reason: str) -> None:
    reason = activities.stated(reason)
    hold(quiz)
    if quiz.closed_at:
        quiz.closed_at = None
        quiz.save(update_fields=["closed_at"])
        history.record(quiz, teacher, "reopen", reason)
        if quiz.activity:
            activities.reopen(activity=quiz.activity)


def pay_what_is_owed(*, course: Course, places: Sequence[Place] | None = None) -> None:
    paying.pay_new_holders(course, places)
