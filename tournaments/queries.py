from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from accounts import switches
from accounts.courses.models import Course
from accounts.courses.queries import names_in
from accounts.models import User
from classroom.activities.queries import audience, visible_to
from tables.game import Game, Seating
from tables.queries import courses_by_pass, lobby_games
from tournaments import scoring
from tournaments.models import Entrant, Sitting, Tournament


class Line(NamedTuple):
    user: User | None
    name: str
    place: int
    points: float
    opposition: float
    games: int
    has_left: bool


class Playing(NamedTuple):
    table_id: int
    names: list[str]


def games_to_contest(off: Iterable[str] = ()) -> dict[str, Game]:
    """Those that gather their players and put them in an order."""
    return {
        key: game
        for key, game in lobby_games().items()
        if game.seating is Seating.GATHER and game.is_rated and key not in off
    }


def tournaments_for(user: User, course: Course) -> QuerySet[Tournament]:
    offered = games_to_contest(switches.off_for(user, course))
    own = Tournament.objects.filter(activity__in=visible_to(user, course), game__in=list(offered))
    return own.select_related("activity__course")


def tournament_for(user: User, tournament_id: int) -> Tournament:
    """For those whom it is for, its staff, and the programs that it lets in."""
    every = Tournament.objects.select_related("activity__course")
    found = every.filter(pk=tournament_id).first()
    if found is None or not (
        admits_program(found, user) or tournaments_for(user, found.activity.course).contains(found)
    ):
        raise Http404
    return found


def admits_program(tournament: Tournament, user: User) -> bool:
    activity = tournament.activity
    is_open = tournament.programs and not activity.is_draft
    return is_open and courses_by_pass(user).contains(activity.course)


def may_enter(tournament: Tournament, user: User) -> bool:
    is_student = audience(tournament.activity).filter(user=user).exists()
    return is_student or admits_program(tournament, user)


def played(tournament: Tournament) -> list[scoring.Played]:
    done: Any = Sitting.objects.filter(entrant__tournament=tournament, halves__isnull=False)
    return [
        scoring.Played(*row) for row in done.values_list("entrant", "table", "halves", "rivals")
    ]


def in_play(tournament: Tournament) -> QuerySet[Sitting]:
    return Sitting.objects.filter(entrant__tournament=tournament, halves=None)


def table_of(tournament: Tournament, user: User) -> int | None:
    return in_play(tournament).filter(entrant__user=user).values_list("table", flat=True).first()


class Board:
    """All that its screens show, in a fixed number of queries."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._entrants = {
            e.pk: e for e in tournament.entrants.select_related("user").order_by("pk")
        }
        users = (entrant.user_id for entrant in self._entrants.values())
        self._names = names_in(tournament.activity.course_id, users)

    def _name(self, entrant: Entrant) -> str:
        user = entrant.user
        return self._names.get(user.pk, user.name) if user else _("Former player")

    def entered(self) -> list[str]:
        return [self._name(each) for each in self._entrants.values() if not each.has_left]

    def standings(self) -> list[Line]:
        return [
            Line(e.user, self._name(e), place, float(points), float(opposition), games, e.has_left)
            for entrant, place, points, opposition, games in scoring.standings(
                played(self._tournament)
            )
            if (e := self._entrants.get(entrant))
        ]

    def playing(self) -> list[Playing]:
        tables = defaultdict(list)
        seats = in_play(self._tournament).order_by("pk").values_list("table", "entrant")
        for table_id, entrant in seats:
            if entrant in self._entrants:
                tables[table_id].append(self._name(self._entrants[entrant]))
        return [Playing(*each) for each in tables.items()]
