"""Who may give a student a new password. Whoever can do so can take the account."""

from collections.abc import Collection

from django.conf import settings
from django.db.models import Q, QuerySet

from accounts.courses import identity
from accounts.courses.models import Course, Newcomer, Place, Post
from accounts.models import Role, User
from refusals import Forbidden, gettext_noop


def obstacle(user: User, courses: QuerySet[Course] | Collection[Course]) -> Forbidden | None:
    """Why the teachers of these courses cannot be trusted with the account, if they cannot."""
    if user.role != Role.STUDENT or user.courses_taught.exists() or user.posts.exists():
        why = gettext_noop("This is a staff account, so only an admin can reset its password.")
    elif (
        user.places.exclude(course__in=courses).exists()
        or user.claims.filter(turned_down=False).exclude(course__in=courses).exists()
    ):
        why = gettext_noop(
            "This account holds or claims a place in another teacher's course, so only an admin "
            "can reset its password."
        )
    elif settings.SENDS_MAIL and user.email and not Newcomer.objects.filter(user=user).exists():
        why = gettext_noop(
            "The student made this account and gave it an e-mail address. They can have a link "
            "sent there, from “Forgotten your password?”. Failing that, an admin can reset it."
        )
    else:
        return None
    return Forbidden("account_beyond_course", why)


def obstacle_for(teacher: User, user: User) -> Forbidden | None:
    """A teacher of some sections counts as the student's only where they have the student."""
    posts = teacher.posts.filter(role=Post.Role.TEACHER, sections__places__user=user)
    own = Q(pk__in=teacher.courses_taught.values("pk")) | Q(pk__in=posts.values("course"))
    return obstacle(user, Course.objects.filter(own))


def places_at(address: str) -> QuerySet[Place]:
    """The places with which a student signs in under that address. A claim is not enough."""
    return Place.objects.filter(
        email_key=identity.email_key(address),
        removed=False,
        user__role=Role.STUDENT,
        user__is_active=True,
    ).exclude(email_key="")


def may_mail(user: User, address: str) -> bool:
    """A teacher can type any address on a roster, so it opens no more than they could."""
    listing = places_at(address).filter(user=user).values("course")
    teachers = User.objects.filter(courses_taught__in=listing)
    return obstacle(user, Course.objects.filter(teachers__in=teachers)) is None
