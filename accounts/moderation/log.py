"""The staff log: who did what, and why."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from accounts.courses.models import Course
from accounts.models import User
from accounts.moderation.models import Act

LONGEST_REASON = 500


def record(
    *,
    actor: User | int | None,
    action: str,
    course: Course | None = None,
    subject: str = "",
    reason: str = "",
    data: dict[str, Any] | None = None,
) -> Act:
    """Call inside the act's own transaction. `subject` and `data` name people by number."""
    return Act.objects.create(
        actor_id=actor.pk if isinstance(actor, User) else actor,
        action=action,
        course=course,
        subject=subject,
        reason=reason,
        data=json.loads(json.dumps(data or {}, cls=DjangoJSONEncoder)),
    )


def record_own(user: User, action: str) -> None:
    """What a member of staff does to their own way in. A student's is their own business."""
    if not user.is_student:
        record(actor=user, action=action, subject=f"user:{user.pk}")
