from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404

from accounts import switches
from accounts.courses.models import Course, Place
from accounts.courses.queries import courses_of
from accounts.models import User
from tables.game import Game
from tournaments.queries import games_to_contest
from tournaments.ratings.models import Absentee, Outcome, Rating

GAMES_PLOTTED = 200


class Line(NamedTuple):
    place: int | None  # none while the rating is provisional
    name: str
    rating: Rating


class Record(NamedTuple):
    game: Game
    rating: Rating
    outcomes: list[Outcome]  # the latest first


def _in_standings() -> QuerySet[Place]:
    stays_out = Absentee.objects.filter(course=OuterRef("course"), user=OuterRef("user"))
    return Place.objects.filter(~Exists(stays_out), removed=False, user__isnull=False)


def standings(course: Course, reader: User) -> list[tuple[Game, list[Line]]]:
    places = _in_standings().filter(course=course)
    names = dict(places.values_list("user", "name"))
    ratings = list(Rating.objects.filter(user__in=places.values("user")).order_by("-mu", "pk"))
    boards = []
    for key, game in games_to_contest(switches.off_for(reader, course)).items():
        own = sorted((r for r in ratings if r.game == key), key=lambda r: r.is_provisional)
        lines, first_with = [], dict[int, int]()
        for position, rating in enumerate(own, 1):
            place = None if rating.is_provisional else first_with.setdefault(rating.value, position)
            lines.append(Line(place, names.get(rating.user_id, ""), rating))
        boards.append((game, lines))
    return boards


def stays_out(course: Course, user: User) -> bool:
    return Absentee.objects.filter(course=course, user=user).exists()


def player_for(reader: User, user_id: int) -> tuple[User, str]:
    """Oneself, or somebody in the standings of one's courses, with their name there."""
    if user_id == reader.pk:
        return reader, reader.own_name
    place = (
        _in_standings().filter(user=user_id, course__in=courses_of(reader)).order_by("pk").last()
    )
    if place is None or place.user is None:
        raise Http404
    return place.user, place.name


def ratings_of(player: User, reader: User) -> list[tuple[Game, Rating]]:
    offered = games_to_contest(switches.off_for(reader))
    own = player.ratings.filter(game__in=list(offered)).order_by("-games", "pk")
    return [(offered[rating.game], rating) for rating in own]


def records_of(player: User, reader: User) -> list[Record]:
    return [
        Record(game, rating, list(rating.outcomes.order_by("-pk")[:GAMES_PLOTTED]))
        for game, rating in ratings_of(player, reader)
    ]
