"""Keeps a poll's seats in step with whom it is for."""

from typing import Any

from django.db import transaction
from django.db.models import Max

from accounts.courses.models import Course
from classroom.activities.queries import audience
from polls import queries
from polls.models import Poll, Respondent
from tables import services as tables
from tables.dealer import dealing
from tables.models import Table


def next_seat(poll: Poll) -> int:
    return poll.respondents.aggregate(last=Max("number", default=-1))["last"] + 1


def seat_audience(poll: Poll) -> None:
    """Until the poll ends. Call it with its table locked."""
    if poll.activity is None:
        return
    invited = audience(poll.activity)
    newcomers = invited.exclude(poll_seats__poll=poll)
    Respondent.objects.bulk_create(
        Respondent(poll=poll, number=number, place=place)
        for number, place in enumerate(newcomers, next_seat(poll))
    )
    seated = poll.respondents.exclude(place=None)
    seated.filter(expected=False, place__in=invited).update(expected=True)
    seated.filter(expected=True).exclude(place__in=invited).update(expected=False)


def follow_audience(poll: Poll) -> None:
    with dealing(queries.table_of(poll)) as dealer:
        if dealer.snapshot.in_play:
            seat_audience(poll)
        dealer.reread()


def follow_course(course: Course, **_signal: Any) -> None:
    def follow() -> None:
        tables.outdate(Table.objects.filter(pk__in=course.polls.values("table")))
        for poll in queries.running().filter(course=course):
            follow_audience(poll)

    # After the commit, since a move locks its table before any other row.
    transaction.on_commit(follow)
