"""One-time codes on paper: to take a place without a claim, or to choose a new password."""

import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import services as accounts
from accounts import signing_in
from accounts.courses import codes, queries
from accounts.courses.models import Course, Place, Slip
from accounts.courses.services import claims, joining
from accounts.courses.services.changes import hold, require_active
from accounts.models import User
from accounts.moderation import log
from accounts.refusals import Forbidden, Malformed, Refused, gettext_noop

ACCESS_SLIP_LASTS = timedelta(days=30)
RESET_SLIP_LASTS = timedelta(days=1)


def valid(course: Course) -> QuerySet[Slip]:
    return _valid().filter(place__course=course).order_by("place")


@transaction.atomic
def issue_for_free_places(*, course: Course, teacher: User) -> None:
    """A slip that is still valid stays so, since it may have been handed out."""
    hold(course)
    require_active(course)
    Slip.objects.filter(place__course=course, expires_at__lte=timezone.now()).delete()
    places = queries.roster(course).filter(user=None, slip=None)
    if made := _issue(places, ACCESS_SLIP_LASTS):
        data = {"slips": len(made)}
        log.record(actor=teacher, action="course.issue_slips", course=course, data=data)


@transaction.atomic
def cancel_all(*, course: Course, teacher: User) -> None:
    hold(course)
    Slip.objects.filter(place__course=course).delete()
    log.record(actor=teacher, action="course.cancel_slips", course=course)


@transaction.atomic
def issue(*, place: Place, teacher: User) -> Slip:
    """A new slip for a free place, or one with which its holder chooses another password.

    Their old password works until they do.
    """
    hold(place.course)
    place.refresh_from_db()
    if place.removed:
        raise Refused("place_removed", gettext_noop("That student is no longer on the roster."))
    if place.user is None:
        require_active(place.course)
    elif not queries.may_reset_password(teacher, place.user):
        raise _beyond_teachers()
    Slip.objects.filter(place=place).delete()
    [slip] = _issue([place], RESET_SLIP_LASTS if place.user else ACCESS_SLIP_LASTS)
    _record(teacher, "place.reset_password" if place.user else "place.issue_slip", place)
    return slip


def visible_to(teacher: User, place: Place) -> Slip | None:
    """Seeing a slip is as good as making it."""
    slip = _valid().filter(place=place).first()
    return (
        None if slip and slip.user and not queries.may_reset_password(teacher, slip.user) else slip
    )


@transaction.atomic
def unlock(*, place: Place, teacher: User) -> None:
    """Forgets the wrong passwords that strangers have typed under the holder's name."""
    if place.user is None or place.removed:
        raise Refused("place_free", gettext_noop("Nobody holds that place."))
    if not place.user.is_student:
        raise _beyond_teachers()
    signing_in.unlock(place.user)
    _record(teacher, "place.unlock", place)


def find(*, code: str, visitor: str) -> Slip:
    joining.WRONG_CODES.check(visitor)
    slip = _valid().filter(digest=codes.slip_digest(code)).first()
    if slip is None:
        joining.WRONG_CODES.count(visitor)
        raise joining.UnknownCode
    return slip


@transaction.atomic
def redeem(*, slip: Slip, user: User | None, password: str) -> User:
    """Gives the account that now holds the place: its holder's, `user`, or a new one."""
    place, course = slip.place, slip.place.course
    hold(course)
    if not Slip.objects.filter(pk=slip.pk, digest=slip.digest).delete()[0]:
        raise joining.UnknownCode
    if not password and (slip.user or user is None):
        raise Malformed("password_needed", gettext_noop("Choose a password."))

    if slip.user:
        # The account may have become more than a place in this course since the slip was made.
        user = User.objects.get(pk=slip.user.pk)
        if not any(queries.may_reset_password(each, user) for each in course.teachers.all()):
            raise _beyond_teachers()
        accounts.set_password(user=user, password=password)
        signing_in.unlock(user)
    else:
        require_active(course)
        user = user or joining.make_account(course=course, password=password)
        joining.require_outsider(user, course)
        claims.seat(course, [(place, user)])
    _record(user, "place.use_slip", place)
    return user


def _valid() -> QuerySet[Slip]:
    slips = Slip.objects.filter(expires_at__gt=timezone.now(), place__removed=False)
    return slips.select_related("place__course", "user")


def _issue(places: Iterable[Place], lasting: timedelta) -> list[Slip]:
    expires_at = timezone.now() + lasting
    slips = [
        Slip(place=place, user_id=place.user_id, seed=secrets.token_hex(16), expires_at=expires_at)
        for place in places
    ]
    for slip in slips:
        slip.digest = codes.slip_digest(slip.code)
    return Slip.objects.bulk_create(slips)


def _record(actor: User, action: str, place: Place) -> None:
    log.record(actor=actor, action=action, course=place.course, subject=f"place:{place.pk}")


def _beyond_teachers() -> Forbidden:
    message = gettext_noop("This account is used for more than this course. Ask an admin for help.")
    return Forbidden("account_beyond_course", message)
