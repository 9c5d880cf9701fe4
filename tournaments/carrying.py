"""A copy of a course has each tournament's shape. The game's options, which may name things that
stay behind, go back to their defaults."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from accounts.courses.models import Course
from classroom.activities.carrying import drafts_of, travelling
from classroom.copies.parts import Arrival, Value, contradictory
from tables.services import with_defaults
from tournaments.models import KIND, LONGEST_ROUND_MINUTES, MOST_ROUNDS, Tournament
from tournaments.queries import games_to_contest


class PackedTournament(Value, frozen=True):
    game: str
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    table_size: int
    minutes: Annotated[int, Meta(ge=1, le=LONGEST_ROUND_MINUTES)]
    programs: bool = False


class Packed(Value, frozen=True):
    tournaments: dict[int, PackedTournament] = {}  # by activity


def pack(course: Course) -> Packed:
    own = Tournament.objects.filter(activity__in=travelling(course)).order_by("pk")
    rows = own.values_list("activity", *PackedTournament.__struct_fields__)
    return Packed({activity: PackedTournament(*shape) for activity, *shape in rows})


def unpack(packed: Packed, into: Arrival) -> None:
    drafts = drafts_of(KIND, list(packed.tournaments), into)
    for draft, each in zip(drafts, packed.tournaments.values(), strict=True):
        game = games_to_contest().get(each.game)
        if game is None or not game.min_seats <= each.table_size <= game.max_seats:
            raise contradictory()
        options = with_defaults(game, game.short_options)
        Tournament.objects.create(activity=draft, options=options, **asdict(each))
