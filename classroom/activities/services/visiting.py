"""Letting in a student of another section."""

from django.db import transaction

from accounts.courses.models import Place
from accounts.models import User
from accounts.moderation import log
from classroom.activities import news
from classroom.activities.kinds import kind_of
from classroom.activities.models import Activity
from classroom.activities.queries import audience
from live import hub
from refusals import Refused, gettext_noop


@transaction.atomic
def let_in(*, activity: Activity, teacher: User, place: Place) -> None:
    """It then counts for the visitor. Letting in someone whom it is for does nothing."""
    _require_changeable(activity)
    if place.course_id != activity.course_id or place.removed:
        raise Refused("not_on_the_roster", gettext_noop("That student is not on the roster."))
    if not audience(activity).contains(place):
        activity.visitors.add(place)
        _follow(activity, teacher, place, "activity.let_in")


@transaction.atomic
def send_back(*, activity: Activity, teacher: User, place: Place) -> None:
    _require_changeable(activity)
    if activity.visitors.contains(place):
        activity.visitors.remove(place)
        _follow(activity, teacher, place, "activity.send_back")


def _require_changeable(activity: Activity) -> None:
    # Not held: the kind may have a table to lock first, and closing goes by the kind's own rows.
    activity.refresh_from_db()
    if activity.is_closed:
        raise Refused("activity_closed", gettext_noop("That activity is closed. Reopen it first."))


def _follow(activity: Activity, teacher: User, place: Place, action: str) -> None:
    if not activity.is_draft:
        kind_of(activity.kind).follow_visitor(activity, place, teacher)
        news.announce_marks(activity.course, [activity.column_id], [place.pk])
    log.record(
        actor=teacher,
        action=action,
        course=activity.course,
        subject=f"activity:{activity.pk}",
        data={"place": place.pk},
    )
    hub.nudge(news.of_activities(activity.course_id))
