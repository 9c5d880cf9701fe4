from typing import Any

from openskill.models import PlackettLuce

from accounts.courses.models import Course
from accounts.models import User
from tables.snapshots import Sitter, Snapshot
from tournaments.ratings.models import FIRST_MU, FIRST_SIGMA, Absentee, Outcome, Rating

_model = PlackettLuce(mu=FIRST_MU, sigma=FIRST_SIGMA)


def rate(*, snapshot: Snapshot, **_signal: Any) -> None:
    """By the order of the people in a game that was played out: no bots, programs or guests."""
    game, table = snapshot.game, snapshot.table
    people = (
        seat for seat in snapshot.seats if not (seat.program or seat.guest or _never_came(seat))
    )
    places = {seat.user: seat.place for seat in people if seat.user and seat.place}
    if (
        not game.is_rated
        or table.closed
        or len(places) < 2
        or all(seat.played_by_bot for seat in snapshot.seats)
    ):
        return
    new = (Rating(user_id=user, game=game.key) for user in sorted(places))
    Rating.objects.bulk_create(new, ignore_conflicts=True)
    own = Rating.objects.filter(user__in=places, game=game.key).order_by("user")
    ratings = list(own.select_for_update(no_key=True))
    ranks = [1 + sum(p < places[each.user_id] for p in places.values()) for each in ratings]
    teams = [[_model.rating(each.mu, each.sigma)] for each in ratings]
    outcomes = []
    for rating, place, [now] in zip(
        ratings, ranks, _model.rate(teams, ranks=[*ranks]), strict=True
    ):
        outcome = Outcome(rating=rating, table=table, place=place, people=len(ranks))
        outcome.before = rating.value
        rating.mu, rating.sigma, rating.games = now.mu, now.sigma, rating.games + 1
        outcome.after = rating.value
        outcomes.append(outcome)
    Rating.objects.bulk_update(ratings, ["mu", "sigma", "games"])
    Outcome.objects.bulk_create(outcomes)


def _never_came(seat: Sitter) -> bool:
    """Seated as away. Anybody else is covered for leaving, or for missed clocks."""
    return seat.covered and not (seat.left or seat.misses)


def show_in_standings(*, course: Course, user: User, shown: bool) -> None:
    if shown:
        Absentee.objects.filter(course=course, user=user).delete()
    else:
        Absentee.objects.get_or_create(course=course, user=user)
