"""One job's worth of scores. It is harmless twice, and beside the job of another round."""

import time
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campus import calls, jobs
from campus.lti.services import Services
from campus.marks.comparing import Column, Score, State, compare
from campus.models import Connection, Delivery, LineItem
from campus.models.courses import as_problem
from live import hub
from refusals import Refused, gettext_noop

# Other jobs wait behind this one, so a long list goes in parts.
MOST_IN_A_JOB = 200
SECONDS_FOR_A_JOB = 20
# Moodle compares stamps to the second, and refuses one that is not later than the last.
STAMPS_APART = timedelta(seconds=1)
# These say nothing of the score: the next would fare no better.
_SITE_IS_BUSY = (401, 408, 429, 502, 503, 504)
_NEVER = datetime.min.replace(tzinfo=UTC)


class StillWaiting(Exception):
    """Has the job tried again later."""


def send(connection: Connection) -> None:
    this_round = Connection.objects.filter(pk=connection.pk, round=connection.round)
    waiting = [
        (column, score)
        for column in compare(connection)
        for score in column.scores
        if score.state == State.WAITING
    ]
    # A score that keeps failing must not hold up the rest.
    waiting.sort(key=lambda pair: _failed_at(pair[1]))
    part = waiting[:MOST_IN_A_JOB]
    deliveries = _write_down(connection, this_round, part)
    try:
        tried = _deliver(connection, deliveries) if deliveries else []
    except Refused as refusal:
        this_round.update(marks_problem=as_problem(refusal))
        raise
    finally:
        hub.nudge(connection.news)

    settled = sum(each.state != Delivery.State.WAITING for each in tried)
    this_round.update(marks_problem={}, is_behind=settled < len(waiting))
    if settled < len(waiting) and deliveries:
        if not settled and all(score.has_failed for _column, score in waiting[len(tried) :]):
            raise StillWaiting
        jobs.send_marks.enqueue(connection.pk, connection.round)


def _failed_at(score: Score) -> datetime:
    return score.last.stamp if score.last and score.has_failed else _NEVER


@transaction.atomic
def _write_down(
    connection: Connection, this_round: QuerySet[Connection], part: list[tuple[Column, Score]]
) -> list[Delivery]:
    """Nothing, if the marks have changed since they were read: the next round will see to it."""
    if not part or not this_round.select_for_update(no_key=True).first():
        return []
    now, items, deliveries = timezone.now(), {}, []
    for column, score in part:
        if column.key not in items:
            items[column.key], _ = connection.line_items.update_or_create(
                key=column.key, defaults={"title": column.title}
            )
        delivery = score.last or Delivery()
        delivery.problem = delivery.problem if score.has_failed else {}
        delivery.stamp = max(now, score.last.stamp + STAMPS_APART) if score.last else now
        assert score.member
        delivery.line_item, delivery.member = items[column.key], score.member
        delivery.value, delivery.state = score.value, Delivery.State.WAITING
        delivery.save()
        deliveries.append(delivery)
    return deliveries


def _deliver(connection: Connection, deliveries: list[Delivery]) -> list[Delivery]:
    """Gives those that there was time to try."""
    tried: list[Delivery] = []
    enough = time.monotonic() + SECONDS_FOR_A_JOB
    try:
        with Services(connection.platform) as services:
            services.open_gradebook()
            for delivery in deliveries:
                _try(services, delivery, _url_of(services, connection, delivery.line_item))
                tried.append(delivery)
                if time.monotonic() > enough:
                    break
    finally:
        with transaction.atomic():
            for each in tried:
                latest = Delivery.objects.filter(pk=each.pk, stamp=each.stamp)
                latest.update(state=each.state, problem=each.problem)
    return tried


def _url_of(services: Services, connection: Connection, item: LineItem) -> str:
    if not item.url:
        url = services.line_item(connection.line_items_url, key=item.key, title=item.title)
        # If another round has made one meanwhile, all the scores go to that.
        LineItem.objects.filter(pk=item.pk, url="").update(url=url)
        item.refresh_from_db(fields=["url"])
    return item.url


def _try(services: Services, delivery: Delivery, url: str) -> None:
    try:
        services.score(
            url, subject=delivery.member.subject, value=delivery.value, at=delivery.stamp
        )
    except calls.Declined as declined:
        if declined.http_status in _SITE_IS_BUSY:
            raise
        may_pass = declined.http_status == 409 or declined.http_status >= 500
        delivery.state = Delivery.State.WAITING if may_pass else Delivery.State.REFUSED
        delivery.problem = as_problem(_explained(declined))
    else:
        delivery.state, delivery.problem = Delivery.State.ARRIVED, {}


def _explained(declined: calls.Declined) -> Refused:
    if declined.http_status == 404:
        message = gettext_noop(
            "%(site)s no longer has this column, or this student. “Send all again” makes the "
            "column anew."
        )
    elif declined.http_status == 409:
        message = gettext_noop("%(site)s holds a later mark, or its clock is ahead.")
    elif declined.http_status >= 500:
        message = gettext_noop(
            "%(site)s could not store it (error %(status)s). Is it locked there?"
        )
    else:
        message = gettext_noop(
            "%(site)s refused it (error %(status)s). Can this student be graded there?"
        )
    return Refused(declined.code, message, **declined.details)
