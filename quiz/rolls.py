"""Keeps who plays in a quiz in step with its course's roster."""

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from accounts.courses.models import Place
from classroom.activities.queries import audience
from live import hub
from quiz.models import Participant, Quiz
from quiz.rules import actions as a
from quiz.rules import people
from quiz.rules.state import Group, Phase, State
from quiz.surroundings import Surroundings
from tables.dealer import Dealer
from tables.rules import Seat


def invited_to(quiz: Quiz) -> QuerySet[Place]:
    return audience(quiz.activity) if quiz.activity else Place.objects.none()


def follow_sections(quiz: Quiz, participants: QuerySet[Participant]) -> None:
    """Whoever is present stays. Of the rest, only those whom it is for can be absent from it."""
    invited = Q(place__in=invited_to(quiz).values("pk"))
    participants.filter(invited, left=True).update(left=False)
    leaving = participants.filter(~invited, left=False, present=False, place__removed=False)
    for user_id in leaving.exclude(place__user=None).values_list("place__user", flat=True):
        hub.recheck_access(user_id)
    leaving.update(left=True)


def follow(quiz: Quiz, dealer: Dealer) -> None:
    """Groups follow until the quiz begins. Whoever leaves the roster stops playing at any time."""
    if not people.has_begun(dealer.snapshot.state.play):
        grouped = quiz.participants.exclude(place__group=None)
        copy_groups(grouped.filter(Q(roster_group=None) | ~Q(roster_group=F("place__group"))))
    dealer.reread()
    reseat(dealer)


def copy_groups(participants: QuerySet[Participant]) -> None:
    group = Subquery(Place.objects.filter(pk=OuterRef("place")).values("group"))
    participants.update(group=group, roster_group=group)


def reseat(dealer: Dealer) -> None:
    """Corrects the roll, and replaces the representatives who can no longer sit."""
    state: State = dealer.snapshot.state
    if state.play.phase is Phase.OVER:
        return
    changes = _corrections(state, dealer.snapshot.surroundings)
    if changes or people.unfit(state, state.play):
        dealer.play(a.Reseat(changes), dealer.context())


def _corrections(state: State, around: Surroundings) -> tuple[tuple[Seat, Group | None], ...]:
    due = ((seat, p.group if p.enrolled else None) for seat, p in around.people.items())
    return tuple((seat, group) for seat, group in due if state.group_of(seat) not in (None, group))
