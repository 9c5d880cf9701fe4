"""Appointing assistants, and teachers of some sections."""

from collections.abc import Sequence

from django.db import transaction

from accounts.courses.models import Course, Post, Section
from accounts.courses.services import courses
from accounts.courses.services.changes import hold
from accounts.courses.services.sections import require_standing
from accounts.models import User
from documents.text import one_line
from refusals import Malformed, Refused, gettext_noop

MOST_POSTS = 200


@transaction.atomic
def appoint(
    *, course: Course, teacher: User, username: str, role: str, sections: Sequence[Section] = ()
) -> Post:
    """It replaces whatever the person was in the course. An assistant with no sections has all."""
    hold(course)
    require_standing(course, sections)
    if role == Post.Role.TEACHER and not sections:
        message = gettext_noop("Choose the sections that this teacher has.")
        raise Malformed("no_sections", message)
    person = courses.teacher_named(username) if role == Post.Role.TEACHER else _anyone(username)
    courses.require_off_roster(course, person)
    if course.posts.exclude(user=person).count() >= MOST_POSTS:
        message = gettext_noop("A course has at most %(most)s assistants and section teachers.")
        raise Refused("too_many_posts", message, most=MOST_POSTS)
    if course.teachers.contains(person):
        courses.remove_teacher(course=course, teacher=teacher, colleague=person)
    elif course.posts.filter(user=person, role=Post.Role.TEACHER).exists():
        courses.cancel_resets(course)
    course.claims.filter(user=person).delete()
    held = {"role": role, "whole_course": not sections}
    post, _ = course.posts.update_or_create(user=person, defaults=held)
    post.sections.set(sections)
    data = {"role": role, "sections": [section.pk for section in sections]}
    courses.note_staff(course, teacher, "course.appoint", person, data)
    return post


@transaction.atomic
def dismiss(*, post: Post, teacher: User) -> None:
    course = post.course
    hold(course)
    if course.posts.filter(pk=post.pk, role=Post.Role.TEACHER).exists():
        courses.cancel_resets(course)
    if course.posts.filter(pk=post.pk).delete()[0]:
        courses.note_staff(course, teacher, "course.dismiss", post.user)


def _anyone(username: str) -> User:
    person = User.objects.named(one_line(username)).filter(is_active=True).first()
    if person is None or person.is_bot:
        message = gettext_noop("Nobody has that username. They can find theirs in their settings.")
        raise Refused("no_such_user", message)
    return person
