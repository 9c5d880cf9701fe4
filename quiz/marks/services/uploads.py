from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.courses.models import Course
from accounts.models import User
from documents.text import one_line
from quiz.marks.filling.memory import Memory
from quiz.marks.models import Preferences, Upload

KEPT_FOR = timedelta(hours=1)


def forget_old() -> None:
    """A gradebook holds marks that are none of our business."""
    expired = Upload.objects.filter(at__lt=timezone.now() - KEPT_FOR)
    if expired.exists():
        expired.delete()


@transaction.atomic
def keep(*, course: Course, teacher: User, name: str, content: bytes) -> Upload:
    Course.objects.select_for_update().get(pk=course.pk)
    Upload.objects.filter(course=course, teacher=teacher).delete()
    return Upload.objects.create(
        course=course, teacher=teacher, name=one_line(name)[-255:], content=content
    )


def remember(*, course: Course, memory: Memory) -> None:
    Preferences.objects.update_or_create(course=course, defaults={"layout": memory})
