"""What is done for a connected course when nobody is looking.

Every process loads this, so the libraries that speak LTI are imported only once a job runs.
"""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django_tasks import task

from accounts.courses.models import Course
from campus.models import Connection, Sends
from live import hub

ROSTER_LASTS = timedelta(minutes=15)


def follow_marks(course: Course, **_: Any) -> None:
    if connection := Connection.objects.filter(course=course).first():
        send_marks_soon(connection)


@transaction.atomic
def send_marks_soon(connection: Connection) -> None:
    row = Connection.objects.filter(pk=connection.pk, platform__is_active=True)
    row = row.exclude(sends=Sends.NOTHING).exclude(line_items_url="")
    if row.update(round=F("round") + 1, is_behind=True):
        send_marks.enqueue(connection.pk, row.get().round)
    hub.nudge(connection.news)


def resume_marks() -> None:
    """A job gives up after some hours. A platform may be down for longer."""
    for connection in Connection.objects.filter(is_behind=True):
        send_marks_soon(connection)


def read_roster_soon(connection: Connection) -> None:
    read_at = connection.roster_read_at
    if connection.members_url and (not read_at or timezone.now() - read_at > ROSTER_LASTS):
        read_roster.enqueue(connection.pk)


@task
def send_marks(connection_id: int, round_number: int) -> None:
    from campus.marks import sending

    if connection := _in_use().filter(pk=connection_id, round=round_number).first():
        sending.send(connection)


@task
def read_roster(connection_id: int) -> None:
    from campus.roster import reading

    if connection := _in_use().filter(pk=connection_id, course__archived=False).first():
        reading.read(connection)


def _in_use() -> Any:
    return Connection.objects.filter(platform__is_active=True).select_related("platform", "course")
