"""Running a league. As in a tournament, the move that ends a deal starts the next, and a table is
locked before the activity."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import switches
from accounts.courses.models import Course
from accounts.models import User
from classroom.activities import services as activities
from classroom.activities.models import Activity
from classroom.activities.services import Heading
from live import hub
from refusals import Refused, gettext_noop
from tables import services as tables
from tables.arranging import Arrival, arrange
from tables.snapshots import Snapshot
from take6.league import queries, rules
from take6.league.bots import YARDSTICKS
from take6.league.game import MOST_TEAMS, DuplicateDeal
from take6.league.models import KIND, Competitor, Deal, League


@dataclass(frozen=True, kw_only=True)
class Plan(Heading):
    length: int = 100
    seconds: int = rules.Options().seconds


@transaction.atomic
def open_league(
    *, course: Course, teacher: User, plan: Plan, draft: bool = False, was: Activity | None = None
) -> League:
    """It may replace the draft `was`."""
    numbered, shape = _("League %(number)s"), {"length": plan.length, "seconds": plan.seconds}
    activity = activities.draft(
        course=course, teacher=teacher, kind=KIND, heading=plan, numbered=numbered, was=was
    )
    activity.league, _new = League.objects.update_or_create(activity=activity, defaults=shape)
    if not draft:
        activities.open_draft(activity=activity, teacher=teacher)
    return activity.league


@transaction.atomic
def play(*, league: League) -> None:
    """Starts it, with the teams that there are now, or carries on after a pause."""
    _hold(league)
    if league.activity.is_draft or league.activity.is_closed or not _may_go_on(league):
        raise Refused("not_open", gettext_noop("This league is not open."))
    if not league.competitors.exists():
        _enrol(league)
    _set_running(league, True)
    if not league.deals.filter(is_finished=False).exists():
        _deal(league, away=())


@transaction.atomic
def pause(*, league: League) -> None:
    """The deal in play is finished first."""
    _hold(league)
    _set_running(league, False)


def end(*, league: League) -> None:
    """With the deals that are finished."""
    with transaction.atomic():
        _hold(league)
        _finish(league)
    for table_id in league.deals.filter(is_finished=False).values_list("table", flat=True):
        tables.close(table_id)


def follow_table(*, snapshot: Snapshot, **_signal: Any) -> None:
    deals = Deal.objects.filter(table=snapshot.table).select_related("league__activity__course")
    if snapshot.game.key != DuplicateDeal.key or (deal := deals.first()) is None:
        return None
    _hold(league := deal.league)
    if snapshot.table.closed or league.activity.is_closed:
        deal.delete()
        return _set_running(league, False)
    deal.bulls, deal.missed = rules.bulls(snapshot.state), snapshot.state.missed
    deal.is_finished = True
    deal.save()
    if deal.number >= league.length:
        return _finish(league)
    # With every program away, it would run through its deals at random.
    anyone_plays = not all(seat.played_by_bot for seat in snapshot.seats)
    if league.is_running and anyone_plays and _may_go_on(league):
        return _deal(league, away=[seat.number for seat in snapshot.seats if seat.covered])
    return _set_running(league, False)


def _hold(league: League) -> None:
    activities.hold(league.activity)
    league.refresh_from_db(fields=["is_running"])
    hub.nudge(league.news)


def _may_go_on(league: League) -> bool:
    course = league.activity.course
    return not course.archived and "take6" not in switches.off_in(course)


def _set_running(league: League, is_running: bool) -> None:
    league.is_running = is_running
    league.save(update_fields=["is_running"])


def _enrol(league: League) -> None:
    teams = queries.teams_to_play(league)
    if not 0 < len(teams) <= MOST_TEAMS:
        why = gettext_noop("A league needs from 1 to %(most)s teams that are large enough.")
        raise Refused("bad_team_count", why, most=MOST_TEAMS)
    everyone = [Competitor(league=league, name=team.name, team=team) for team in teams]
    everyone += [Competitor(league=league, name=name, is_yardstick=True) for name in YARDSTICKS]
    for seat, competitor in enumerate(everyone):
        competitor.seat = seat
    Competitor.objects.bulk_create(everyone)


def _deal(league: League, away: Collection[int]) -> None:
    seats = league.competitors.values_list("seat", "name", "is_yardstick", "team__bot")
    table = arrange(
        game=DuplicateDeal.key,
        options={"seconds": league.seconds},
        course=league.activity.course,
        occasion=league.get_absolute_url(),
        arrivals=[
            Arrival(bot=name) if is_yardstick else Arrival(user, is_away=not user or seat in away)
            for seat, name, is_yardstick, user in seats
        ],
    )
    league.deals.create(number=league.deals.count() + 1, table=table)


def _finish(league: League) -> None:
    activities.close(activity=league.activity, results={})
    _set_running(league, False)
