"""What every change to a course does first and last."""

from collections.abc import Sequence

from accounts.courses import signals
from accounts.courses.models import Course, Place
from live import hub
from refusals import Refused, gettext_noop


def hold(course: Course) -> None:
    """Makes other changes to the course wait for this transaction, and reads it afresh."""
    try:
        course.refresh_from_db(from_queryset=Course.objects.select_for_update(no_key=True))
    except Course.DoesNotExist:
        raise Refused("course_erased", gettext_noop("This course has been erased.")) from None


def require_active(course: Course) -> None:
    if course.archived:
        raise Refused("course_archived", gettext_noop("This course is archived."))


def announce_roster(course: Course, seated: Sequence[Place] = ()) -> None:
    signals.roster_changed.send(Course, course=course)
    announce_claims(course, seated)


def announce_claims(course: Course, seated: Sequence[Place] = ()) -> None:
    signals.claims_changed.send(Course, course=course, seated=seated)
    hub.nudge(f"claims.{course.pk}")


def tell_claimant(user_id: int) -> None:
    hub.nudge(f"claimant.{user_id}")
