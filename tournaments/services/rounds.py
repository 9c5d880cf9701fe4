"""From round to round. The move that ends a round's last table seats the next round in its own
transaction, and a round's time limit is its tables', so a restart finds nothing half done."""

import logging
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from accounts import switches
from accounts.courses.queries import roster
from accounts.models import User
from accounts.moderation.queries import barred_from_playing
from accounts.signals import trophy_won
from classroom.activities import services as activities
from classroom.activities.queries import audience
from classroom.activities.services import Result
from live import bulk, hub
from refusals import Refused, gettext_noop
from tables import history
from tables import services as tables
from tables.arranging import Arrival, arrange
from tables.game import games
from tables.snapshots import Snapshot
from tournaments import pairing, queries, scoring
from tournaments.models import Entrant, Sitting, Tournament

log = logging.getLogger(__name__)

PRIZES = {1: 150, 2: 100, 3: 50}
# To see how the last game ended, before the next one's first clock runs.
GRACE_MS = 20_000


@transaction.atomic
def start(*, tournament: Tournament) -> None:
    """Seats the first round, or the next if it has stalled. While tables play it does nothing."""
    _hold(tournament)
    if tournament.activity.is_draft:
        raise Refused("draft", gettext_noop("That activity has not been opened yet."))
    if not (tournament.activity.is_closed or queries.in_play(tournament).exists()):
        tournament.entrants.update(is_away=False)
        _seat_next_round(tournament, _entrants_to_seat(tournament))


def end(*, tournament: Tournament) -> None:
    """Makes this round the last, and ranks its tables as they stand."""
    with transaction.atomic():
        _hold(tournament)
        if tournament.round == 0:
            raise Refused("not_started", gettext_noop("This tournament has not started yet."))
        playing = set(queries.in_play(tournament).values_list("table", flat=True))
        if playing:
            Tournament.objects.filter(pk=tournament.pk).update(rounds=F("round"))
        elif not tournament.activity.is_closed:
            _finish(tournament)
    for table_id in playing:
        tables.close(table_id)


def follow_table(*, snapshot: Snapshot, **_signal: Any) -> None:
    own = Sitting.objects.filter(table=snapshot.table)
    if not snapshot.table.occasion or not (sittings := list(own.select_related("entrant"))):
        return
    tournament = Tournament.objects.get(pk=sittings[0].entrant.tournament_id)
    _hold(tournament)
    if snapshot.table.closed and not history.has_moves(snapshot.table):
        own.delete()
    else:
        _score(sittings, snapshot)
    hub.nudge(tournament.news)
    if not (queries.in_play(tournament).exists() or _goes_on(tournament)):
        _finish(tournament)


def _goes_on(tournament: Tournament) -> bool:
    if tournament.round == tournament.rounds:
        return False
    entrants = _entrants_to_seat(tournament)
    if len(entrants) >= 2 > sum(not each.is_away for each in entrants.values()):
        # The room's network may be down. It stalls, until the teacher starts a round or ends it.
        _announce(tournament)
        return True
    try:
        with transaction.atomic():
            _seat_next_round(tournament, entrants)
    except Refused as refusal:
        # It must not refuse the move that ended the round.
        log.info("Tournament %s ends early: %s", tournament.pk, refusal.code)
        return False
    return True


def _entrants_to_seat(tournament: Tournament) -> dict[int, Entrant]:
    activity = tournament.activity
    students = activity.course.places.exclude(user=None).values("user")
    programs = Q(user__is_bot=True) & ~Q(user__in=students)
    welcome = Q(user__in=audience(activity).values("user")) | programs
    entered = tournament.entrants.filter(welcome, has_left=False)
    return entered.exclude(user__in=barred_from_playing()).in_bulk()


def _hold(tournament: Tournament) -> None:
    activities.hold(tournament.activity)
    tournament.refresh_from_db(fields=["round", "rounds"])


def _score(sittings: list[Sitting], snapshot: Snapshot) -> None:
    places = [seat.place or 1 for seat in snapshot.seats]
    gone = []
    for sitting in sittings:
        seat, entrant = snapshot.seats[sitting.seat], sitting.entrant
        sitting.halves = 0 if seat.covered else scoring.halves_won(places[sitting.seat], places)
        if seat.left or (seat.covered and entrant.is_away):
            gone.append(entrant.pk)
        entrant.is_away = seat.covered
    bulk.update(sittings, ["halves"])
    bulk.update([sitting.entrant for sitting in sittings], ["is_away"])
    Entrant.objects.filter(pk__in=gone).update(has_left=True)


def _seat_next_round(tournament: Tournament, present: dict[int, Entrant]) -> None:
    activity, game = tournament.activity, games[tournament.game]
    if activity.course.archived or game.key in switches.off_in(activity.course):
        raise Refused("switched_off", gettext_noop("That game is not offered here."))
    if len(present) < 2:
        raise Refused("too_few_players", gettext_noop("A tournament needs at least two entrants."))
    played = queries.played(tournament)
    points, met = scoring.totals(played), scoring.opponents(played)
    seating = pairing.pair(
        {entrant: float(points[entrant]) for entrant in present},
        {entrant: set(met[entrant]) for entrant in present},
        tournament.table_size,
        Random(f"{tournament.pk}/{tournament.round}"),
    )
    sittings, number = [], tournament.round + 1
    for entrants in seating:
        arrivals = [Arrival(present[e].user_id, is_away=present[e].is_away) for e in entrants]
        arrivals += [Arrival(bot=next(iter(game.bots)))] * (game.min_seats - len(arrivals))
        table = arrange(
            game=game.key,
            options=tournament.options,
            course=activity.course,
            occasion=tournament.get_absolute_url(),
            arrivals=arrivals,
            grace_ms=GRACE_MS,
            lasts_ms=tournament.minutes * 60_000,
        )
        sittings += [
            Sitting(entrant_id=e, round=number, table=table, seat=seat, rivals=len(arrivals) - 1)
            for seat, e in enumerate(entrants)
        ]
    bulk.insert(sittings)
    tournament.round = number
    tournament.save(update_fields=["round"])
    _announce(tournament)


def _finish(tournament: Tournament) -> None:
    tournament.rounds = tournament.round
    tournament.save(update_fields=["rounds"])
    lines = queries.Board(tournament).standings()
    podium = {
        line.user.pk: line.place
        for line in lines
        if line.user and line.place in PRIZES and line.points
    }
    places = roster(tournament.activity.course).filter(user__in=podium).values_list("pk", "user")
    results = {place: Result(None, PRIZES[podium[user]]) for place, user in places}
    for user in User.objects.filter(pk__in=podium).order_by("pk"):
        trophy_won.send(Tournament, user=user, place=podium[user.pk])
    activities.close(activity=tournament.activity, results=results)
    _announce(tournament)


def _announce(tournament: Tournament) -> None:
    hub.nudge(tournament.news)
    hub.nudge(tournament.news_of_rounds)
