from django.db import transaction

from accounts.courses.models import Course
from accounts.models import User
from accounts.moderation import log
from live import hub
from quiz.marks import news
from quiz.marks.filling.memory import Memory, after
from quiz.marks.gradebook import policy_of
from quiz.marks.models import Policy, Preferences


@transaction.atomic
def choose_policy(*, course: Course, teacher: User, policy: Policy) -> None:
    if (before := policy_of(course)) == policy:
        return
    Preferences.objects.update_or_create(course=course, defaults={"policy": policy})
    log.record(
        actor=teacher,
        action="marks.policy",
        course=course,
        subject=f"course:{course.pk}",
        data={"before": before, "after": policy},
    )
    hub.nudge(f"marks.{course.pk}")
    hub.nudge(news.of_class(course.pk))


@transaction.atomic
def remember_layout(*, course: Course, memory: Memory) -> None:
    kept, _is_new = Preferences.objects.select_for_update().get_or_create(course=course)
    kept.layout = after(kept.layout, memory)
    kept.save(update_fields=["layout"])
