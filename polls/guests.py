"""Guests, who give only a nickname. They have no account, earn nothing, and reach one poll."""

from django.contrib.sessions.backends.base import SessionBase
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse

from accounts import switches
from accounts.courses.models import Course
from accounts.limits import Limit
from documents.text import fold, one_line
from live.rates import Rate
from polls import queries
from polls.models import LONGEST_NICKNAME, Poll, Respondent
from polls.rules.actions import Arrive
from polls.services import seating
from refusals import Forbidden, Malformed, Refused, TooMany, gettext_noop
from tables.dealer import dealing

MOST_GUESTS = 1000
TOKEN_SECONDS = 24 * 3600
JOINS_FROM_A_BROWSER = Limit("poll_guest", times=5, seconds=10 * 60)

# A script can pose as many browsers, and a whole hall may share one address.
_joins_at_a_poll = Rate(per_second=10, burst=300)
_TOKEN = "poll_guest"


def may_come_to(course: Course) -> bool:
    """The one place that decides whether a course's polls can have guests."""
    return not course.archived and "guests" not in switches.off_in(course)


def require_welcome(course: Course) -> None:
    if not may_come_to(course):
        raise Forbidden("no_guests", gettext_noop("This course's polls take no guests."))


def takes_guests(poll: Poll) -> bool:
    return poll.guests and not poll.rehearsal and may_come_to(poll.course)


def page_for_guest(request: HttpRequest, poll: Poll) -> str | None:
    return reverse("polls:guest", args=[poll.table_id]) if takes_guests(poll) else None


def join(*, poll: Poll, nickname: str) -> Respondent:
    """Seats somebody who has shown the projector's code, and checks them in."""
    if not takes_guests(poll):
        raise Forbidden("no_guests", gettext_noop("This poll takes no guests."))
    if not 0 < len(nickname := one_line(nickname)) <= LONGEST_NICKNAME:
        why = gettext_noop("A nickname has from 1 to %(most)s characters.")
        raise Malformed("bad_nickname", why, most=LONGEST_NICKNAME)
    if not _joins_at_a_poll.allows(poll.pk):
        raise TooMany("too_fast", gettext_noop("Too many are joining at once. Wait a moment."))
    with dealing(queries.table_of(poll)) as dealer:
        taken = [p.name for p in dealer.snapshot.surroundings.people.values() if p.is_guest]
        if len(taken) >= MOST_GUESTS:
            raise Refused("poll_full", gettext_noop("This poll has no room for more guests."))
        if fold(nickname) in map(fold, taken):
            raise Refused(
                "nickname_taken", gettext_noop("Somebody here has that nickname already.")
            )
        guest = poll.respondents.create(number=seating.next_seat(poll), nickname=nickname)
        dealer.reread()
        group = dealer.snapshot.surroundings.people[guest.number].group
        dealer.play(Arrive(group), dealer.context(guest.number))
    return guest


def socket_of(table_id: int) -> str:
    return f"/ws/guests/{table_id}/"


def token_for(guest: Respondent) -> str:
    return signing.dumps([guest.poll.table_id, guest.pk], salt=_TOKEN)


def remember(session: SessionBase, guest: Respondent) -> None:
    session[_TOKEN] = token_for(guest)


def of_session(session: SessionBase) -> Respondent | None:
    return of_token(session.get(_TOKEN, ""))


def of_token(token: str) -> Respondent | None:
    try:
        table_id, pk = signing.loads(token, salt=_TOKEN, max_age=TOKEN_SECONDS)
    except signing.BadSignature:
        return None
    seated = Respondent.objects.filter(pk=pk, poll__table=table_id, place=None)
    guest = seated.select_related("poll__course", "poll__table").defer("poll__table__state").first()
    return guest if guest and takes_guests(guest.poll) else None


def is_guest_in(request: HttpRequest, course: Course) -> bool:
    guest = of_session(request.session)
    return guest is not None and guest.poll.course_id == course.pk
