"""Tying a course to a platform's course, and untying it."""

from typing import TYPE_CHECKING

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import translation

from accounts.courses.models import Course
from accounts.courses.services import changes, courses
from accounts.models import User
from accounts.moderation import log
from campus import jobs
from campus.models import Connection, Delivery, Platform
from refusals import Refused, gettext_noop

if TYPE_CHECKING:
    from campus.lti.messages import Launch

_SERVICES = ["members_url", "groups_url", "line_items_url"]


def hold(connection: Connection) -> None:
    """Makes other changes to it wait for this transaction, and reads it afresh."""
    course = connection.course
    changes.hold(course)
    try:
        connection.refresh_from_db()
    except Connection.DoesNotExist:
        raise Refused("disconnected", gettext_noop("This course has been disconnected.")) from None
    connection.course = course


def find(platform: Platform, launch: "Launch") -> Connection | None:
    tied = platform.connections.filter(deployment=launch.deployment, context_id=launch.context_id)
    return tied.select_related("course").first()


def connectable(teacher: User) -> QuerySet[Course]:
    own = teacher.courses_taught.filter(connection=None, archived=False, is_sample=False)
    return own.order_by("-pk")


def connect(
    *, platform: Platform, launch: "Launch", teacher: User, course: Course | None
) -> Connection:
    """With no course, it makes one."""
    try:
        with transaction.atomic():
            name = launch.title[: courses.LONGEST_NAME]
            course = course or courses.create(teacher=teacher, name=name)
            log.record(actor=teacher, action="campus.connect", course=course)
            return platform.connections.create(
                course=course,
                deployment=launch.deployment,
                context_id=launch.context_id,
                title=launch.title,
                language=translation.get_language() or "en",
            )
    except IntegrityError:
        message = gettext_noop("One of the two courses has just been connected. Look again.")
        raise Refused("already_connected", message) from None


def follow(connection: Connection, launch: "Launch") -> None:
    """A platform offers some services only at some launches, so none is forgotten."""
    offered = {name: getattr(launch, name) for name in ("title", *_SERVICES)}
    news = {name: text for name, text in offered.items() if text and text != vars(connection)[name]}
    if news:
        with transaction.atomic():
            Connection.objects.filter(pk=connection.pk).update(**news)
            vars(connection).update(news)
            if "members_url" in news:
                jobs.read_roster_soon(connection)
            if "line_items_url" in news:
                jobs.send_marks_soon(connection)


@transaction.atomic
def choose_marks(*, connection: Connection, teacher: User, sends: str) -> None:
    """What has been sent stays there."""
    hold(connection)
    connection.sends, connection.round = sends, connection.round + 1
    connection.is_behind, connection.marks_problem = False, {}
    connection.save()
    log.record(actor=teacher, action="campus.sends", course=connection.course)
    jobs.send_marks_soon(connection)


@transaction.atomic
def send_again(connection: Connection) -> None:
    """Everything, since a column or a mark may have been deleted on the platform."""
    hold(connection)
    jobs.send_marks_soon(connection)
    connection.line_items.update(url="")
    deliveries = Delivery.objects.filter(line_item__connection=connection)
    deliveries.update(state=Delivery.State.WAITING, problem={})


@transaction.atomic
def disconnect(*, connection: Connection, teacher: User) -> None:
    """The roster, the accounts and the marks stay, on both sides."""
    hold(connection)
    log.record(actor=teacher, action="campus.disconnect", course=connection.course)
    connection.delete()
