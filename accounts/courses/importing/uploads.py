"""Keeps a file for as long as its preview takes."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.courses.models import Course, Upload
from accounts.models import User
from documents.text import one_line

LASTS = timedelta(hours=2)


@transaction.atomic
def keep(
    *, course: Course, teacher: User, kind: str, name: str, content: bytes, guided: bool = False
) -> Upload:
    """It takes the place of the teacher's earlier file of that kind."""
    forget_expired()
    earlier = waiting(course, teacher).filter(kind=kind)
    guided = guided or earlier.filter(guided=True).exists()
    earlier.delete()
    return course.uploads.create(
        teacher=teacher,
        kind=kind,
        name=one_line(name)[-200:],
        content=content,
        guided=guided,
        expires_at=timezone.now() + LASTS,
    )


def waiting(course: Course, teacher: User) -> QuerySet[Upload]:
    return course.uploads.filter(teacher=teacher, expires_at__gt=timezone.now()).order_by("pk")


def forget_expired() -> None:
    Upload.objects.filter(expires_at__lte=timezone.now()).delete()
