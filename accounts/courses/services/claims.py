"""A teacher decides who holds each place."""

from collections.abc import Sequence

from django.db import transaction

from accounts.courses import queries
from accounts.courses.models import Claim, Course, Place, Slip
from accounts.courses.reach import EVERYTHING, Reach
from accounts.courses.services import handovers
from accounts.courses.services.changes import (
    announce_claims,
    announce_roster,
    hold,
    tell_claimant,
)
from accounts.ledger import services as ledger
from accounts.models import User
from accounts.moderation import log
from live import hub
from refusals import Refused, gettext_noop

SHOWN_NAME_LENGTH = 120


@transaction.atomic
def approve_all(
    *,
    course: Course,
    teacher: User,
    in_room_only: bool = False,
    unproven: bool = False,
    up_to: int | None = None,
    within: Reach = EVERYTHING,
) -> int:
    """Approves the claims that nobody contests, up to the last one that the teacher has seen.

    The unproven ones are a batch apart, which the teacher has to ask for.
    """
    hold(course)
    plain, _ = queries.sorted_claims(course, within)
    chosen = [
        claim
        for claim in plain
        if claim.is_unproven == unproven
        and (claim.in_room or not in_room_only)
        and (up_to is None or claim.pk <= up_to)
    ]
    _grant(course, teacher, chosen)
    return len(chosen)


@transaction.atomic
def approve(*, course: Course, teacher: User, claim_id: int, within: Reach = EVERYTHING) -> None:
    """Gives the place to this claimant, taking it from its holder and turning down any rival."""
    hold(course)
    claim = queries.waiting_claims(course, within).filter(pk=claim_id).first()
    if claim is None or claim.place is None:
        raise Refused("claim_settled", gettext_noop("That claim has already been settled."))
    if claim.place.user_id:
        # Both at once, so that they are locked in order.
        ledger.lock(ledger.wallet(claim.place.user_id), ledger.wallet(claim.user_id))
    vacate(claim.place, teacher)
    _grant(course, teacher, [claim])


@transaction.atomic
def turn_down(
    *, course: Course, teacher: User, claim_ids: Sequence[int], within: Reach = EVERYTHING
) -> None:
    hold(course)
    claims = queries.claims_within(course, within).filter(pk__in=claim_ids, turned_down=False)
    if user_ids := list(claims.values_list("user", flat=True)):
        claims.update(turned_down=True)
        log.record(actor=teacher, action="claim.turn_down", course=course, data={"users": user_ids})
        for user_id in user_ids:
            tell_claimant(user_id)
        announce_claims(course)


@transaction.atomic
def release(*, place: Place, teacher: User) -> None:
    """Frees the place for its rightful student. Its marks and credits stay with it."""
    hold(place.course)
    place.refresh_from_db()
    vacate(place, teacher)
    announce_roster(place.course)


def vacate(place: Place, teacher: User) -> None:
    if place.user_id is None:
        return
    user_id = place.user_id
    Place.objects.filter(pk=place.pk).update(user=None)
    place.user = None
    handovers.take_back(place, user_id)
    Slip.objects.filter(place=place).delete()
    # Somebody who took a classmate's place does not go on under the classmate's name.
    borrowed = User.objects.filter(pk=user_id, display_name=place.name[:SHOWN_NAME_LENGTH])
    borrowed.exclude(places__name=place.name).update(display_name="")
    log.record(
        actor=teacher,
        action="place.release",
        course=place.course,
        subject=f"place:{place.pk}",
        data={"user": user_id},
    )
    hub.recheck_access(user_id)


def seat(course: Course, pairs: Sequence[tuple[Place, User]]) -> None:
    """Makes each user the holder of a free place. The caller holds the course."""
    places, users = [place for place, _ in pairs], [user for _, user in pairs]
    given_up = course.places.filter(user__in=users, removed=True)
    for place in given_up:
        handovers.leave(place)
    given_up.update(user=None)
    for place, user in pairs:
        place.user = user
    Place.objects.bulk_update(places, ["user"], batch_size=200)
    Slip.objects.filter(place__in=places).delete()
    # A slip that resets a password was made for an account with no place here.
    Slip.objects.filter(user__in=users).delete()
    course.claims.filter(user__in=users).delete()
    rivals = course.claims.filter(place__in=places, turned_down=False)
    for user_id in [*rivals.values_list("user", flat=True), *(user.pk for user in users)]:
        tell_claimant(user_id)
    rivals.update(turned_down=True)
    handovers.pay(pairs)
    announce_roster(course, seated=places)


def _grant(course: Course, teacher: User, claims: list[Claim]) -> None:
    pairs = [(claim.place, claim.user) for claim in claims if claim.place]
    if pairs:
        seat(course, pairs)
        holders = {place.pk: user.pk for place, user in pairs}
        log.record(actor=teacher, action="claim.approve", course=course, data={"places": holders})
