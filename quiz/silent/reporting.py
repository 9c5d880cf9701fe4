"""Tells practice and the teacher's overview how the class did in a turn."""

from django.db import transaction
from django_tasks import task

from classroom.learning.reporting import Score, report
from documents.answers import Verdict
from quiz.models import KIND, Quiz, Turn
from quiz.silent.results import verdicts_on


@task()
def report_turn(quiz_id: int, number: int) -> None:
    """A job, so that no hall waits for it. Enqueue it when a turn ends, is undone or is amended."""
    with transaction.atomic():
        real = Quiz.objects.filter(pk=quiz_id, rehearsal=False)
        if quiz := real.select_for_update(no_key=True).first():
            turn = quiz.turns.filter(number=number, void=False, words_heard__gt=0).first()
            scores = _scores(turn) if turn else []
            report(KIND, f"{quiz_id}:{number}", scores, activity_id=quiz.activity_id)


def _scores(turn: Turn) -> list[Score]:
    """Of those who answered, aloud or silently. Having it once is enough."""
    had_it = dict.fromkeys(turn.missed_by, False)
    had_it |= {seat: each is Verdict.RIGHT for seat, each in verdicts_on(turn).by_seat.items()}
    if turn.guesser:
        had_it[turn.guesser.number] = True
    others = turn.quiz.participants.exclude(pk__in=[turn.first_asker_id, turn.second_asker_id])
    return [
        Score(place, had_it[seat], turn.term.source_id)
        for seat, place in others.values_list("number", "place")
        if place and seat in had_it
    ]
