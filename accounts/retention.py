"""Erases what the school has said that it keeps no longer."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts import personal_data
from accounts.courses.models import Course
from accounts.courses.services import courses
from accounts.models import Role, SiteSettings, User

A_MONTH = timedelta(days=31)


def period() -> timedelta | None:
    months = SiteSettings.load().retention_months
    return months * A_MONTH if months else None


def enforce() -> None:
    """A course's period starts when this first finds it archived, so none goes unannounced."""
    now, kept_for = timezone.now(), period()
    if kept_for is None:
        Course.objects.exclude(erased_on=None).update(erased_on=None)
        return
    archived = Course.objects.filter(archived=True)
    archived.filter(erased_on=None).update(erased_on=timezone.localdate(now + kept_for))
    for course in archived.filter(erased_on__lt=timezone.localdate(now)):
        with transaction.atomic():
            if archived.select_for_update().filter(pk=course.pk).exists():
                courses.wipe(course, actor=None)
    since = now - kept_for
    students = User.objects.filter(
        role=Role.STUDENT, places=None, posts=None, date_joined__lt=since
    )
    for user in students.exclude(last_seen_on__gte=timezone.localdate(since)):
        personal_data.delete_account(user)
