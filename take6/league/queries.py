from typing import NamedTuple

from django.db.models import QuerySet

from accounts.courses.models import Course
from accounts.models import User
from classroom.activities.queries import audience, visible_to
from tables import snapshots
from take6.league import statistics
from take6.league.models import Competitor, Deal, League
from take6.league.statistics import Estimate
from take6.state import Turn
from take6.teams.models import Team
from take6.teams.queries import sizes_of, teams_of


class Line(NamedTuple):
    competitor: Competitor
    place: int | None  # among the teams
    bulls: Estimate
    against_greedy: Estimate
    missed: int


def leagues_for(user: User, course: Course) -> QuerySet[League]:
    own = League.objects.filter(activity__in=visible_to(user, course))
    return own.select_related("activity__course")


def teams_to_play(league: League) -> list[Team]:
    """Those that are large enough, and have a member whom the league is for."""
    sizes = sizes_of(league.activity.course)
    invited = set(audience(league.activity).values_list("pk", flat=True))
    places = {t: {m.place_id for m in t.members.all()} for t in teams_of(league.activity.course)}
    return [
        t for t, own in places.items() if sizes and len(own) >= sizes.smallest and own & invited
    ]


def finished_deals(league: League) -> QuerySet[Deal]:
    """No other is shown to anybody."""
    return league.deals.filter(is_finished=True)


def standings(league: League) -> list[Line]:
    if not (deals := list(finished_deals(league).values_list("bulls", "missed"))):
        return []
    bulls = list(zip(*(own for own, _missed in deals), strict=True))
    missed = list(zip(*(own for _bulls, own in deals), strict=True))
    everyone = sorted(league.competitors.all(), key=lambda each: sum(bulls[each.seat]))
    [greedy] = (
        bulls[each.seat] for each in everyone if each.is_yardstick and each.name == "greedy"
    )
    totals = [sum(bulls[each.seat]) for each in everyone if not each.is_yardstick]
    return [
        Line(
            each,
            None if each.is_yardstick else 1 + totals.index(sum(bulls[each.seat])),
            statistics.estimate(bulls[each.seat]),
            statistics.difference(bulls[each.seat], greedy),
            sum(missed[each.seat]),
        )
        for each in everyone
    ]


def turns_of(deal: Deal) -> list[tuple[Turn, ...]]:
    """By seat. On each board the competitor is seat 0."""
    return [board.turns for board in snapshots.load(deal.table_id).state.boards]
