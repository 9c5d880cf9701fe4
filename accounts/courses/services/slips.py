"""One-time codes on paper: to take a place without a claim, or to choose a new password."""

import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import services as accounts
from accounts import signing_in
from accounts.courses import codes, queries, resets
from accounts.courses.models import Course, Place, Slip
from accounts.courses.reach import EVERYTHING, Reach
from accounts.courses.services import claims, joining
from accounts.courses.services.changes import hold, require_active
from accounts.models import User
from accounts.moderation import log
from refusals import Forbidden, Malformed, Refused, gettext_noop

ACCESS_SLIP_LASTS = timedelta(days=30)
RESET_SLIP_LASTS = timedelta(days=1)


def valid(course: Course, within: Reach = EVERYTHING) -> QuerySet[Slip]:
    slips = _valid().filter(place__course=course).order_by("place")
    return within.narrow(slips, by="place__section")


@transaction.atomic
def issue_for_free_places(*, course: Course, teacher: User, within: Reach = EVERYTHING) -> None:
    """A slip that is still valid stays so, since it may have been handed out."""
    hold(course)
    require_active(course)
    Slip.objects.filter(place__course=course, expires_at__lte=timezone.now()).delete()
    places = within.narrow(queries.roster(course)).filter(user=None, slip=None)
    if made := _issue(places, ACCESS_SLIP_LASTS):
        data = {"slips": len(made)}
        log.record(actor=teacher, action="course.issue_slips", course=course, data=data)


@transaction.atomic
def cancel_all(*, course: Course, teacher: User, within: Reach = EVERYTHING) -> None:
    hold(course)
    within.narrow(Slip.objects.filter(place__course=course), by="place__section").delete()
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
    elif obstacle := resets.obstacle_for(teacher, place.user):
        raise obstacle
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
        message = gettext_noop("This is a staff account, so only an admin can unlock it.")
        raise Forbidden("account_beyond_course", message)
    signing_in.unlock(place.user)
    _record(teacher, "place.unlock", place)


def find(*, code: str, visitor: str) -> Slip:
    joining.WRONG_CODES.check(visitor)
    slip = _valid().filter(digest=codes.slip_digest(code)).first()
    if slip is None:
        joining.WRONG_CODES.count(visitor)
        raise joining.UnknownCode
    return slip


def redeem(*, slip: Slip, user: User | None, password: str) -> User:
    """Gives the account that now holds the place: its holder's, `user`, or a new one."""
    if not password and (slip.user or user is None):
        raise Malformed("password_needed", gettext_noop("Choose a password."))
    # Hashing takes a while, so it comes before the transaction.
    if slip.user:
        return _reset(slip, slip.user.pk, accounts.hash_password(user=slip.user, password=password))
    known_by = (slip.place.national_id, slip.place.email)
    return _take_place(slip, user or joining.draft_newcomer(password, known_by))


@transaction.atomic
def _reset(slip: Slip, user_id: int, hashed: str) -> User:
    _use_up(slip)
    # The account may have become more than a place in this course since the slip was made.
    user, teachers = User.objects.get(pk=user_id), queries.teachers_of(slip.place)
    obstacles = [resets.obstacle_for(each, user) for each in teachers]
    if all(obstacles):
        raise next(filter(None, obstacles), joining.UnknownCode())
    accounts.save_password(user=user, hashed=hashed)
    signing_in.unlock(user)
    _record(user, "place.use_slip", slip.place)
    return user


@transaction.atomic
def _take_place(slip: Slip, user: User) -> User:
    course = slip.place.course
    _use_up(slip)
    require_active(course)
    if user.pk is None:
        joining.save_newcomer(course, user)
    joining.require_outsider(user, course)
    claims.seat(course, [(slip.place, user)])
    _record(user, "place.use_slip", slip.place)
    return user


def _use_up(slip: Slip) -> None:
    hold(slip.place.course)
    if not Slip.objects.filter(pk=slip.pk, digest=slip.digest).delete()[0]:
        raise joining.UnknownCode


def _valid() -> QuerySet[Slip]:
    slips = Slip.objects.filter(expires_at__gt=timezone.now(), place__removed=False)
    return slips.select_related("place__course", "place__section", "user")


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
