"""What the clock does to homework. Each job looks again, so an outdated one is harmless."""

from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction

from django.db import transaction
from django.utils import timezone
from django_tasks import task

from accounts.models import User
from classroom.activities import services as activities
from classroom.activities.services import Result
from classroom.learning.reporting import Score, report
from classroom.terms.services import set_gate
from study.homework import reminders
from study.homework.models import KIND, Homework
from study.homework.results import Results, Stage, results_of, students_of


def set_alarms(homework: Homework, due: datetime, closes: datetime) -> None:
    _wake.using(run_after=closes).enqueue(homework.pk)
    reminders.plan(homework, due)


@task()
def _wake(homework_id: int) -> None:
    if homework := Homework.objects.filter(pk=homework_id, course__archived=False).first():
        follow_clock(homework)


@task()
def open_topics(homework_id: int, teacher_id: int) -> None:
    """A goal is reached in practice, which asks only from open topics."""
    homework = Homework.objects.filter(pk=homework_id).first()
    if homework and (teacher := User.objects.filter(pk=teacher_id).first()):
        topics, sections = list(homework.topics.all()), list(homework.activity.sections.all())
        set_gate(
            course=homework.course, teacher=teacher, topics=topics, is_open=True, sections=sections
        )


@transaction.atomic
def follow_clock(homework: Homework) -> None:
    """Brings its activity, its marks and what practice knows into line with its dates."""
    activity = homework.activity
    activities.hold(activity)
    homework.refresh_from_db(fields=["opens", "due", "closes"])
    if activity.is_draft:
        return
    has_closed = homework.closes <= timezone.now()
    # An answer that is being saved gets in before this reads them.
    list(homework.attempts.select_for_update().values_list("pk"))
    results = results_of(homework, students_of(homework))
    report(KIND, str(homework.pk), scores_in(results), activity_id=activity.pk)
    final, stored = marks_in(results), activity.marks.filter(counts=True)
    had = {
        place: Result(mark, paid)
        for place, mark, paid in stored.values_list("place", "value", "credits_earned")
    }
    if not has_closed or had.keys() - final.keys():
        activities.reopen(activity=activity)
    if has_closed and not activities.close(activity=activity, results=final):
        changed = {place: result for place, result in final.items() if had.get(place) != result}
        if changed:
            activities.amend(activity=activity, results=changed)


def marks_in(results: Results) -> dict[int, Result]:
    """Whoever has a later date and has handed nothing in has nothing yet."""
    return {
        line.place.pk: Result(line.mark, line.credits)
        for line in results.lines
        if line.mark is not None or line.stage == Stage.MISSING
    }


def scores_in(results: Results) -> Iterator[Score]:
    """The worst on each question: what took a second attempt was missed once."""
    for line in results.lines:
        worst: dict[int, Fraction] = {}
        for work in (work for work in line.works if work.has_ended):
            for number, (_answer, score) in work.given.items():
                item = results.questions[number].item
                if score is not None and item.source_id and not item.void:
                    worst[item.source_id] = min(score, worst.get(item.source_id, score))
        yield from (Score(line.place.pk, score, question=pk) for pk, score in worst.items())
