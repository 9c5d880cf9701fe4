"""Making, sharing, closing and erasing a course."""

from typing import Any

from django.db import transaction

from accounts import personal_data
from accounts.courses import codes
from accounts.courses.models import Course, Slip
from accounts.courses.services.changes import announce_roster, hold
from accounts.courses.signals import archived_changed
from accounts.models import Role, User
from accounts.moderation import log
from documents.text import one_line
from live import hub
from refusals import Malformed, Refused, gettext_noop

MOST_COURSES = 200
MOST_TEACHERS = 50
LONGEST_NAME = 120


@transaction.atomic
def create(*, teacher: User, name: str, is_sample: bool = False) -> Course:
    if teacher.courses_taught.count() >= MOST_COURSES:
        message = gettext_noop("You have %(most)s courses, which is the limit. Erase an old one.")
        raise Refused("too_many_courses", message, most=MOST_COURSES)
    course = Course.objects.create(name=_checked(name), is_sample=is_sample)
    course.teachers.add(teacher)
    log.record(actor=teacher, action="course.create", course=course)
    return course


@transaction.atomic
def change(
    *,
    course: Course,
    teacher: User,
    name: str | None = None,
    enrolment_open: bool | None = None,
    archived: bool | None = None,
) -> None:
    hold(course)
    if name is not None:
        course.name = _checked(name)
    switches = {"enrolment_open": enrolment_open, "archived": archived}
    switched = {field: value for field, value in switches.items() if value is not None}
    for field, value in switched.items():
        setattr(course, field, value)
    course.erased_on = course.erased_on if course.archived else None
    course.save()
    log.record(actor=teacher, action="course.change", course=course, data=switched)
    if archived is not None:
        archived_changed.send(Course, course=course)


@transaction.atomic
def renew_code(*, course: Course, teacher: User) -> None:
    hold(course)
    course.code = codes.new_course_code()
    course.save()
    log.record(actor=teacher, action="course.renew_code", course=course)


@transaction.atomic
def add_teacher(*, course: Course, teacher: User, username: str) -> User:
    hold(course)
    colleague = teacher_named(username)
    require_off_roster(course, colleague)
    if course.teachers.count() >= MOST_TEACHERS:
        message = gettext_noop("A course has at most %(most)s teachers.")
        raise Refused("too_many_teachers", message, most=MOST_TEACHERS)
    course.claims.filter(user=colleague).delete()
    course.posts.filter(user=colleague).delete()
    course.teachers.add(colleague)
    note_staff(course, teacher, "course.add_teacher", colleague)
    return colleague


@transaction.atomic
def remove_teacher(*, course: Course, teacher: User, colleague: User) -> None:
    hold(course)
    if not course.teachers.exclude(pk=colleague.pk).exists():
        message = gettext_noop("A course needs a teacher. Add another one first.")
        raise Refused("last_teacher", message)
    course.teachers.remove(colleague)
    course.uploads.filter(teacher=colleague).delete()
    cancel_resets(course)
    note_staff(course, teacher, "course.remove_teacher", colleague)


@transaction.atomic
def erase(*, course: Course, teacher: User, name: str) -> None:
    """Deletes the roster, terms, quizzes and marks. Accounts and their credits stay."""
    hold(course)
    if one_line(name).casefold() != course.name.casefold():
        message = gettext_noop("That is not the course's name, so nothing has been erased.")
        raise Refused("wrong_name", message)
    wipe(course, actor=teacher)


def wipe(course: Course, *, actor: User | None) -> None:
    members = [*course.teachers.values_list("pk", flat=True)]
    members += course.posts.values_list("user", flat=True)
    members += course.places.exclude(user=None).values_list("user", flat=True)
    log.record(actor=actor, action="course.erase", subject=f"course:{course.pk}")
    personal_data.erase_course(course)
    course.delete()
    for user_id in members:
        hub.recheck_access(user_id)


def teacher_named(username: str) -> User:
    staff = User.objects.named(one_line(username))
    colleague = staff.filter(role__in=[Role.TEACHER, Role.ADMIN], is_active=True).first()
    if colleague is None:
        message = gettext_noop("No teacher has that username. An admin can invite them.")
        raise Refused("no_such_teacher", message)
    return colleague


def require_off_roster(course: Course, colleague: User) -> None:
    if course.places.filter(user=colleague).exists():
        message = gettext_noop("That person holds a place on the roster. Release it first.")
        raise Refused("teacher_on_roster", message)


def cancel_resets(course: Course) -> None:
    """A teacher who leaves may have kept the code of a slip that resets a password."""
    Slip.objects.filter(place__course=course).exclude(user=None).delete()


def note_staff(
    course: Course, teacher: User, action: str, colleague: User, data: dict[str, Any] | None = None
) -> None:
    subject = f"user:{colleague.pk}"
    log.record(actor=teacher, action=action, course=course, subject=subject, data=data)
    hub.recheck_access(colleague.pk)
    announce_roster(course)


def _checked(name: str) -> str:
    name = one_line(name)
    if not 0 < len(name) <= LONGEST_NAME:
        message = gettext_noop("A course needs a name of at most %(most)s characters.")
        raise Malformed("bad_name", message, most=LONGEST_NAME)
    return name
