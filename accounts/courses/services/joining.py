"""A student finds a course by its code, and claims a place on its roster.

Wrong guesses are counted by visitor, never by address, so no student can lock another out. A
script can come back as a new visitor, so they are also counted by course. Past that count nobody
is refused: the course only stops saying whether an ID is on its roster.
"""

import re
import secrets
from collections.abc import Iterable

from django.db import transaction

from accounts import services as accounts
from accounts.courses import codes, queries
from accounts.courses.models import Claim, Course, Newcomer, Place
from accounts.courses.services.changes import announce_claims, hold
from accounts.limits import Limit
from accounts.models import User
from refusals import Forbidden, Refused, gettext_noop

WRONG_CODES = Limit("wrong_course_codes", times=20, seconds=10 * 60)
WRONG_IDS = Limit("wrong_ids", times=10, seconds=10 * 60)
WRONG_IDS_IN_COURSE = Limit("wrong_ids_in_course", times=300, seconds=60 * 60)
NEW_ACCOUNTS = Limit("accounts_by_code", times=5, seconds=60 * 60)
CLAIMS = Limit("claims", times=10, seconds=10 * 60)
GIVEN_USERNAME = re.compile(r"student[0-9]{6}")


class UnknownCode(Refused):
    status = 404

    def __init__(self) -> None:
        message = gettext_noop("That code does not work. Check it, or ask your teacher.")
        super().__init__("unknown_code", message)


def find_course(*, code: str, visitor: str) -> Course:
    WRONG_CODES.check(visitor)
    course = Course.objects.filter(code=codes.tidy(code)).first()
    if course is None:
        WRONG_CODES.count(visitor)
        raise UnknownCode
    return course


def require_open(course: Course) -> None:
    if course.archived or not course.enrolment_open:
        message = gettext_noop("Enrolment is closed. Ask your teacher for an access slip.")
        raise Forbidden("enrolment_closed", message)


def is_wary(course: Course) -> bool:
    return WRONG_IDS_IN_COURSE.is_used_up(course.code)


def find_place(*, course: Course, typed: str, visitor: str) -> Place | None:
    """The place with that ID or e-mail address. None, in place of a refusal, in a wary course."""
    require_open(course)
    WRONG_IDS.check(visitor)
    # Two lines with one address tell nobody's place.
    found = list(queries.places_known_by(typed).filter(course=course, removed=False)[:2])
    place = found[0] if len(found) == 1 else None
    if place or is_wary(course):
        return place
    WRONG_IDS.count(visitor)
    WRONG_IDS_IN_COURSE.count(course.code)
    message = gettext_noop(
        "That is not on this course's roster. Check it, try your e-mail address instead of your "
        "ID or the other way round, or ask your teacher."
    )
    raise Refused("not_on_roster", message)


def is_taken(place: Place) -> bool:
    return place.user_id is not None or place.claims.filter(turned_down=False).exists()


def register(*, course: Course, password: str, visitor: str, identity: str = "") -> User:
    accounts.require_registration(with_course_code=True)
    NEW_ACCOUNTS.check(visitor)
    user = make_account(course=course, password=password, known_by=[identity])
    NEW_ACCOUNTS.count(visitor)
    return user


def make_account(*, course: Course, password: str, known_by: Iterable[str] = ()) -> User:
    return save_newcomer(course, draft_newcomer(password, known_by))


def draft_newcomer(password: str, known_by: Iterable[str]) -> User:
    """Its username says nothing of the place, which may yet prove to be somebody else's."""
    username = f"student{secrets.randbelow(900_000) + 100_000}"
    if User.objects.named(username).exists():
        return draft_newcomer(password, known_by)
    return accounts.draft_account(username=username, password=password, known_by=known_by)


@transaction.atomic
def save_newcomer(course: Course, draft: User) -> User:
    return Newcomer.objects.create(user=accounts.save_draft(draft), course=course).user


def require_outsider(user: User, course: Course) -> None:
    if user.is_bot:
        raise Forbidden("bot_account", gettext_noop("A bot account cannot join a course."))
    if queries.courses_of(user).filter(pk=course.pk).exists():
        raise Refused("already_member", gettext_noop("You are already in this course."))


def claim(
    *, course: Course, user: User, place: Place | None, by_email: bool, in_room: bool = False
) -> Claim:
    """Replaces the user's earlier claim in the course. The same one again keeps its number."""
    CLAIMS.spend(user.pk)
    with transaction.atomic():
        hold(course)
        require_open(course)
        require_outsider(user, course)
        alike = {"user": user, "place": place, "by_email": by_email, "in_room": in_room}
        if repeated := course.claims.filter(**alike, turned_down=False).first():
            return repeated
        course.claims.filter(user=user).delete()
        taken = set(place.claims.values_list("number", flat=True)) if place else set()
        free = [number for number in range(100, 1000) if number not in taken] or [999]
        made = course.claims.create(**alike, number=secrets.choice(free))
        announce_claims(course)
    return made


@transaction.atomic
def withdraw(*, course: Course, user: User) -> None:
    hold(course)
    course.claims.filter(user=user).delete()
    announce_claims(course)


@transaction.atomic
def note_in_room(*, course: Course, user: User) -> None:
    if course.claims.filter(user=user, in_room=False).update(in_room=True):
        announce_claims(course)
