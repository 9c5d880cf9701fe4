from django.db import transaction

from accounts.courses.models import Course
from accounts.courses.services import changes
from accounts.models import User
from accounts.moderation import log
from classroom.activities import news
from classroom.activities.models import Policy
from classroom.gradebook.book import weightings_of
from classroom.gradebook.models import HEAVIEST, MOST_DROPPED
from classroom.gradebook.services.columns import require_marked
from refusals import Malformed, gettext_noop


@transaction.atomic
def weigh(
    *,
    course: Course,
    teacher: User,
    kind: str,
    weight: int | None = None,
    policy: Policy | None = None,
    drop: int | None = None,
) -> None:
    """What is left out stays as it is."""
    require_marked(kind)
    if not (0 <= (weight or 0) <= HEAVIEST and 0 <= (drop or 0) <= MOST_DROPPED):
        message = gettext_noop("A weight is at most %(weight)s, and %(drop)s marks can be dropped.")
        raise Malformed("bad_weighting", message, weight=HEAVIEST, drop=MOST_DROPPED)
    changes.hold(course)
    weighting = weightings_of(course)[kind]
    asked = {"weight": weight, "policy": policy, "drop": drop}
    after = {k: value for k, value in asked.items() if value not in (None, getattr(weighting, k))}
    if not after:
        return
    before = {field: getattr(weighting, field) for field in after}
    for field, value in after.items():
        setattr(weighting, field, value)
    weighting.save()
    log.record(
        actor=teacher,
        action="marks.policy",
        course=course,
        subject=f"course:{course.pk}",
        data={"activities": kind, "before": before, "after": after},
    )
    news.announce_marks(course)
