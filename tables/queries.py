"""Finding tables, and who may see them."""

from collections.abc import Callable
from typing import Any

from django.db.models import Prefetch, Q, QuerySet

from accounts import switches
from accounts.courses.models import Course
from accounts.courses.queries import courses_of
from accounts.models import User
from accounts.moderation.models import Kind
from accounts.moderation.queries import in_force, require_may_play
from tables.game import Game, Seating, games
from tables.models import Seat, Status, Table, Visibility
from tables.versions import game_of

OPEN = (Status.WAITING, Status.PLAYING)

# Each gives the ids of courses at whose tables a program's account may sit, with no place in them.
passes: list[Callable[[User], Any]] = []


def courses_open_to(user: User) -> QuerySet[Course]:
    return courses_of(user) | courses_by_pass(user)


def courses_by_pass(user: User) -> QuerySet[Course]:
    courses = Course.objects.none()
    for ids_for in passes if user.is_bot else ():
        courses |= Course.objects.filter(pk__in=ids_for(user))
    return courses


def lobby_games() -> dict[str, Game]:
    return {key: game for key, game in games.items() if game.policies.in_lobby}


def rated_games() -> list[str]:
    return [key for key, game in games.items() if game.is_rated]


def games_for(user: User) -> dict[str, Game]:
    """Those of the lobby that are not switched off."""
    off = switches.off_for(user)
    return {key: game for key, game in lobby_games().items() if key not in off}


def is_hall(table_id: int) -> bool:
    first = [key for key, game in games.items() if game.policies.comes_first]
    return Table.objects.filter(pk=table_id, game__in=first).exists()


def table_for(user: User, table_id: int) -> Table | None:
    """The one way to a table from an id that a client gave. A sanction raises Forbidden."""
    table = Table.objects.filter(pk=table_id, game__in=list(games)).first()
    return table if table is not None and _may_see(user, table) else None


def _may_see(user: User, table: Table) -> bool:
    game = game_of(table)
    if game.policies.in_lobby and table.game in switches.off_for(user):
        return False
    if game.policies.heeds_sanctions:
        require_may_play(user, table.pk)
    if table.visibility == Visibility.COURSE:
        is_member = table.course_id and courses_open_to(user).filter(pk=table.course_id).exists()
        if not is_member and not table.seats.filter(user=user).exists():
            return False
    return game.may_see(table, user)


def rooms_for(user: User) -> QuerySet[Table]:
    """The open tables that the lobby lists for this user, with their seats."""
    own = Seat.objects.filter(user=user, left=False, table__status__in=OPEN).values("table")
    for_them = Q(visibility=Visibility.PUBLIC) | Q(
        visibility=Visibility.COURSE, course__in=courses_open_to(user)
    )
    listed = (for_them & Q(paused_at=None)) | Q(pk__in=own)
    rooms = Table.objects.filter(listed, status__in=OPEN, game__in=list(games_for(user)))
    for key, game in lobby_games().items():
        if hidden := game.hidden_from(user):
            rooms = rooms.exclude(hidden & Q(game=key))
    return with_seats(rooms)


def tables_of(user: User) -> QuerySet[Table]:
    """The open tables that the user sits at."""
    seated = Table.objects.filter(status__in=OPEN, seats__user=user, seats__left=False)
    return seated.distinct().order_by("-created_at")


def tables_awaiting(user: User) -> QuerySet[Table]:
    """Those that the user sits at, and the games that they left and may come back to."""
    seats = Seat.objects.filter(Q(left=False) | Q(covered=True), user=user, table__status__in=OPEN)
    barred = in_force(user).filter(kind=Kind.REMOVE, table_id__isnull=False).values("table_id")
    own = Table.objects.filter(pk__in=seats.values("table"), game__in=list(games_for(user)))
    return own.exclude(pk__in=barred).order_by("-created_at")


def next_table(user_id: int, occasion: str) -> int | None:
    """Where the user is now seated for that occasion."""
    seats = Seat.objects.filter(user=user_id, left=False, table__status=Status.PLAYING)
    return seats.filter(table__occasion=occasion).values_list("table", flat=True).first()


def finished_games_of(user: User) -> QuerySet[Table]:
    gathered = [key for key, game in games_for(user).items() if game.seating is Seating.GATHER]
    played = Table.objects.filter(seats__user=user, status=Status.FINISHED, closed=False)
    return played.filter(game__in=gathered).distinct().order_by("-created_at")


def with_seats(tables: QuerySet[Table]) -> QuerySet[Table]:
    present = Seat.objects.filter(Q(left=False) | Q(covered=True)).select_related("user")
    seats = Prefetch("seats", present.order_by("number"))
    return tables.defer("state").select_related("course").prefetch_related(seats)


def has_room(table: Table) -> bool:
    """For a table that came `with_seats`."""
    game = games[table.game]
    takes_people = table.status == Status.WAITING or game.seating is Seating.DROP_IN
    return takes_people and table.status in OPEN and len(table.seats.all()) < game.max_seats
