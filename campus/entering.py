"""Where a launch takes somebody who is signed in: to their place, or to the course's staff."""

from django.db import transaction

from accounts import access
from accounts.courses.models import Course, Place
from accounts.courses.queries import courses_of, place_of
from accounts.courses.reach import reach_of
from accounts.courses.services import claims, courses
from accounts.courses.services.changes import require_active
from accounts.models import User
from campus import connections, jobs
from campus.lti.messages import Launch, Standing
from campus.models import Connection, Member, Platform
from campus.roster import reading
from classroom.activities.kinds import kind_of
from classroom.activities.models import Activity
from classroom.activities.queries import visible_to
from refusals import Forbidden, Refused, gettext_noop


class NotReady(Refused):
    def __init__(self) -> None:
        message = gettext_noop("Your teacher has not set up Recreo for this course yet.")
        super().__init__("not_connected", message)


def require_may_connect(user: User, launch: Launch) -> None:
    if launch.person.standing != Standing.INSTRUCTOR:
        raise NotReady
    if user.role not in access.teacher.roles:
        message = gettext_noop("Ask an admin of Recreo to make your account, %(name)s, a teacher.")
        raise Forbidden("not_a_teacher", message, name=user.username)


def place_awaiting(platform: Platform, launch: Launch) -> Place | None:
    """For a student who has no account yet. None while the teacher has to say who they are."""
    if (connection := connections.find(platform, launch)) is None:
        raise NotReady
    require_active(connection.course)
    place = reading.note_arrival(connection, launch.person).place
    return place if place and not place.removed else None


@transaction.atomic
def enter(connection: Connection, launch: Launch, user: User) -> None:
    course, standing = connection.course, launch.person.standing
    connections.hold(connection)
    if standing == Standing.INSTRUCTOR:
        jobs.read_roster_soon(connection)
    if reach_of(user, course).is_staff:
        return
    is_teacher = connection.platform.makes_teachers and user.role in access.teacher.roles
    if standing == Standing.LEARNER:
        _seat(course, reading.note_arrival(connection, launch.person), user)
    elif standing == Standing.INSTRUCTOR and is_teacher:
        courses.add_teacher(course=course, teacher=user, username=user.username)
    elif not courses_of(user).contains(course):
        message = gettext_noop(
            "You are not one of this course's students. Its teacher can add you to its staff, by "
            "your username: %(name)s."
        )
        raise Forbidden("not_in_course", message, name=user.username)


def activity_url(course: Course, activity_id: int, user: User) -> str | None:
    """Or the same activity as their own section has it. None if it is not for them, yet."""
    same = Activity.objects.filter(course=course, pk=activity_id).values("column")
    own = list(visible_to(user, course).filter(column__in=same).order_by("-pk"))
    if not own:
        return None
    if reach_of(user, course).is_staff:
        activity = max(own, key=lambda each: each.pk == activity_id)
        return kind_of(activity.kind).url(activity)
    activity = min(own, key=lambda each: each.is_closed)
    return kind_of(activity.kind).url(activity)


def _seat(course: Course, member: Member, user: User) -> None:
    held, place = place_of(user, course), member.place
    if held:
        # They had joined under other details, so the line that was made for them is a spare one.
        if place and not place.user_id and not Member.objects.filter(place=held).exists():
            member.place = held
            member.save(update_fields=["place"])
            jobs.send_marks_soon(member.connection)
        return
    require_active(course)
    if place is None or place.removed:
        return
    if place.user_id:
        message = gettext_noop(
            "Another account holds your place in this course. Ask your teacher to release it: its "
            "marks and credits will come to you."
        )
        raise Refused("place_held", message)
    claims.seat(course, [(place, user)])
