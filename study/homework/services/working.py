"""A student starts an attempt, answers, and hands it in."""

import random
from datetime import datetime

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django_tasks import task

from accounts.courses.models import Place
from accounts.courses.services.changes import require_active
from classroom.activities import services as activities
from classroom.bank import content
from classroom.learning.reporting import report
from live.rates import Rate
from refusals import Malformed, Refused, TooMany, gettext_noop
from study.homework import timing
from study.homework.models import KIND, Answer, Attempt, Homework
from study.homework.results import results_of
from study.homework.services import closing

_answers_of_a_student = Rate(per_second=5, burst=250)


@transaction.atomic
def start(*, homework: Homework, place: Place) -> Attempt:
    """Gives the attempt that is in hand, on any device, or begins the next."""
    require_active(homework.course)
    Place.objects.select_for_update(no_key=True).get(pk=place.pk)
    now, away_ms = timezone.now(), timing.server_away_ms()
    allowed = timing.allowance_of(homework, place.pk)
    if homework.goal:
        raise Refused("a_goal", gettext_noop("This homework is done in practice."))
    if not homework.has_opened(now):
        message = gettext_noop("This homework opens on %(date)s.")
        raise Refused("not_open", message, date=_written(homework.opens or now))
    _require_open(allowed, now)
    last = homework.attempts.filter(place=place).order_by("number").last()
    if last and now < timing.end_of(last, allowed, away_ms):
        return last
    if last and last.number >= allowed.attempts:
        raise Refused("no_attempts", gettext_noop("You have no attempts left."))
    numbers = list(
        homework.items.filter(void=False).order_by("pk").values_list("number", flat=True)
    )
    if homework.draw:
        numbers = random.SystemRandom().sample(numbers, min(homework.draw, len(numbers)))
    attempt = homework.attempts.create(
        place=place,
        number=last.number + 1 if last else 1,
        asked=numbers,
        started_at=now,
        seconds=round(60 * homework.minutes * place.extra_time),
        away_ms=away_ms,
    )
    if limit := timing.limit_of(attempt, away_ms):
        _time_up.using(run_after=limit).enqueue(attempt.pk)
    return attempt


@transaction.atomic
def answer(
    *, attempt: Attempt, number: int, reply: content.Reply, given_at: datetime | None = None
) -> None:
    """Of two answers to a question, the one that was given later stands."""
    homework = attempt.homework
    require_active(homework.course)
    if not _answers_of_a_student.allows(attempt.place_id):
        raise TooMany("too_fast", gettext_noop("Too many actions at once. Wait a moment."))
    _hold(attempt)
    now, allowed = timezone.now(), timing.allowance_of(homework, attempt.place_id)
    _require_open(allowed, now)
    limit = timing.limit_of(attempt, timing.server_away_ms())
    if limit and limit <= (attempt.handed_in_at or now):
        raise Refused("time_up", gettext_noop("The time for this attempt has run out."))
    if attempt.handed_in_at:
        raise Refused("handed_in", gettext_noop("This attempt has been handed in."))
    if number not in attempt.asked:
        raise Malformed("no_such_question", gettext_noop("That question is not in this attempt."))
    item = homework.items.get(number=number)
    stored = msgspec.json.encode(content.read(item.content, reply, attempt.seed_for(item))).decode()
    given_at = min(given_at or now, now)
    row = attempt.answers.filter(item=item).first() or Answer(attempt=attempt, item=item)
    if row.pk is None or row.given_at <= given_at:
        # Sending the same again must not make it late.
        row.saved_at = row.saved_at if row.stored == stored else now
        row.stored, row.given_at = stored, given_at
        row.save()


@transaction.atomic
def hand_in(*, attempt: Attempt) -> None:
    """One whose time has ended was handed in as it stood, so this never refuses."""
    homework = attempt.homework
    activities.hold(homework.activity)
    _hold(attempt)
    if attempt.handed_in_at:
        return
    now = timezone.now()
    attempt.handed_in_at = min(now, timing.limit_of(attempt, timing.server_away_ms()) or now)
    attempt.save(update_fields=["handed_in_at"])
    own = [attempt.place_id]
    results = results_of(homework, Place.objects.filter(pk__in=own))
    scores = closing.scores_in(results)
    report(KIND, str(homework.pk), scores, activity_id=homework.activity_id, places=own)
    if homework.activity.is_closed:
        activities.amend(activity=homework.activity, results=closing.marks_in(results))


@task()
def _time_up(attempt_id: int) -> None:
    """Stores the end, or a later absence of the server would give the attempt more time."""
    attempt = Attempt.objects.filter(pk=attempt_id, handed_in_at=None).first()
    if attempt and (limit := timing.limit_of(attempt, timing.server_away_ms())):
        if limit <= timezone.now():
            hand_in(attempt=attempt)
        else:
            _time_up.using(run_after=limit).enqueue(attempt_id)


def _hold(attempt: Attempt) -> None:
    locked = Attempt.objects.select_for_update(no_key=True)
    attempt.refresh_from_db(fields=["handed_in_at"], from_queryset=locked)


def _require_open(allowed: timing.Allowance, now: datetime) -> None:
    if allowed.closes <= now:
        message = gettext_noop("This homework closed on %(date)s.")
        raise Refused("homework_closed", message, date=_written(allowed.closes))


def _written(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "DATETIME_FORMAT")
