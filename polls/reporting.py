"""Tells practice and the teacher's overview how the class did in a poll."""

from collections.abc import Iterator

from django.db import transaction
from django_tasks import task

from classroom.learning.reporting import Score, report
from polls.models import KIND, Poll
from polls.results import Results, results_of


@task()
def report_poll(poll_id: int) -> None:
    """A job, so that no hall waits for it. Enqueue it when a poll ends, reopens or is corrected."""
    with transaction.atomic():
        real = Poll.objects.filter(pk=poll_id).exclude(activity=None)
        if (poll := real.select_for_update(no_key=True).first()) and poll.activity:
            scores = _scores(results_of(poll)) if poll.activity.is_closed else ()
            report(KIND, str(poll_id), scores, activity_id=poll.activity_id)


def _scores(results: Results) -> Iterator[Score]:
    for question in results.questions:
        if question.counts and question.scores and (source := question.row.source_id):
            for line in results.lines:
                if line.place and (answer := question.answers.get(line.seat)):
                    yield Score(line.place.pk, question.scores[answer], question=source)
