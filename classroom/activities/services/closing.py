"""Storing marks. A kind's own service works them out, and writes its line in the staff log."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from classroom.activities import news
from classroom.activities.models import Activity, Mark, State
from classroom.activities.services import paying
from classroom.activities.services.holding import hold
from live import hub
from refusals import Refused, gettext_noop


class Result(NamedTuple):
    # From `classroom.marking.rounded`. None for an absence, and for work not handed in.
    mark: Decimal | None
    credits: int = 0
    # The teacher's, where they set the mark inside the activity.
    reason: str = ""


@transaction.atomic
def close(*, activity: Activity, results: Mapping[int, Result]) -> bool:
    """Stores the results, by place, and pays. Other places get nothing. False if it was closed."""
    hold(activity)
    if activity.is_draft:
        raise Refused("draft", gettext_noop("That activity has not been opened yet."))
    if activity.is_closed:
        return False
    _move(activity, State.CLOSED)
    activity.marks.update(counts=False)
    _store(activity, results)
    news.announce_marks(activity.course, [activity.column_id])
    return True


@transaction.atomic
def amend(*, activity: Activity, results: Mapping[int, Result]) -> None:
    """Replaces these places' results in a closed activity, and pays whatever more they earn."""
    hold(activity)
    if activity.is_closed:
        _store(activity, results)
        news.announce_marks(activity.course, [activity.column_id], list(results))


@transaction.atomic
def reopen(*, activity: Activity) -> bool:
    """Its marks stop counting until it is closed again. False if it was not closed."""
    hold(activity)
    if not activity.is_closed:
        return False
    _move(activity, State.OPEN)
    news.announce_marks(activity.course, [activity.column_id])
    return True


def _move(activity: Activity, state: State) -> None:
    activity.state = state
    activity.closed_at = timezone.now() if state == State.CLOSED else None
    activity.save(update_fields=["state", "closed_at"])
    hub.nudge(news.of_activities(activity.course_id))


def _store(activity: Activity, results: Mapping[int, Result]) -> None:
    Mark.objects.bulk_create(
        (
            Mark(activity=activity, place_id=place, value=mark, credits_earned=earned, reason=why)
            for place, (mark, earned, why) in results.items()
        ),
        update_conflicts=True,
        unique_fields=["activity", "place"],
        update_fields=["value", "credits_earned", "reason", "counts"],
    )
    paying.pay(activity.marks.all())
