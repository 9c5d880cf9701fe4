"""A table at one version: all that is needed to draw it or to move on it, with no more queries."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from django.db import transaction

from accounts.courses.queries import names_in
from tables.game import Game, Seating, games
from tables.models import Seat, Status, Table, Visibility
from tables.rules import Deadline
from tables.versions import game_of

MOST_KEPT = 2000


class Viewer(NamedTuple):
    user_id: int
    screen: str = ""


class Sitter(msgspec.Struct, frozen=True):
    """A seat, as everyone at the table sees it."""

    number: int
    name: str
    user: int | None
    bot: str  # the bot's kind, if the seat is a bot's
    program: bool  # an account that a program plays
    guest: bool
    covered: bool
    left: bool
    won: bool
    misses: int
    look: dict[str, Any]
    place: int | None = None  # in the finishing order
    prize: int = 0

    @property
    def played_by_bot(self) -> bool:
        return bool(self.bot) or self.covered


class Rematch(msgspec.Struct, frozen=True):
    """As the finished game and the new waiting room both show it."""

    has_started: bool
    expected: list[str]  # who played, and has not sat down again


@dataclass(frozen=True)
class Snapshot:
    table: Table
    game: Game
    state: Any  # None in the waiting room
    seats: tuple[Sitter, ...]
    surroundings: Any
    spendable: Mapping[int, int]  # by seat
    rematch: Rematch | None = None

    def seats_held_by(self, user_id: int) -> list[int]:
        return [seat.number for seat in self.seats if seat.user == user_id and not seat.left]

    @property
    def in_play(self) -> bool:
        return self.table.status == Status.PLAYING

    @property
    def is_running(self) -> bool:
        """Whether its clocks and bots are."""
        return self.in_play and self.table.paused_at is None

    @property
    def goes_stale(self) -> bool:
        """Whether its surroundings may change while its version stays."""
        return self.game.rereads_when_finished and self.table.status == Status.FINISHED

    @property
    def deadline(self) -> Deadline | None:
        return self.game.rules.deadline(self.state) if self.is_running else None

    def awaited(self) -> list[Sitter]:
        if not self.is_running or not self.seats:
            return []
        numbers = self.game.rules.waiting_on(self.state)
        return [seat for seat in self.seats if seat.number in numbers]


_kept: OrderedDict[int, Snapshot] = OrderedDict()
_kept_lock = threading.Lock()


def load(table_id: int) -> Snapshot:
    return of(Table.objects.get(pk=table_id))


def of(table: Table) -> Snapshot:
    """Decodes and reads only what has changed since this process last saw the table."""
    game = game_of(table)
    kept = _kept.get(table.pk)
    if kept and kept.table.revision == table.revision and not kept.goes_stale:
        seats, surroundings, rematch = kept.seats, kept.surroundings, kept.rematch
    else:
        seats, surroundings, rematch = sitters(table), game.surroundings(table), rematch_of(table)
    if kept and kept.table.version == table.version:
        state = kept.state
    else:
        state = msgspec.json.decode(table.state, type=game.state_type) if table.state else None
    snapshot = Snapshot(table, game, state, seats, surroundings, spendable(game, seats), rematch)
    keep(snapshot)
    return snapshot


def keep(snapshot: Snapshot) -> None:
    """Remembers the snapshot, unless its transaction is rolled back."""

    def remember() -> None:
        table = snapshot.table
        with _kept_lock:
            known = _kept.pop(table.pk, snapshot)
            _kept[table.pk] = known if known.table.version > table.version else snapshot
            if len(_kept) > MOST_KEPT:
                _kept.popitem(last=False)

    transaction.on_commit(remember)


def sitters(table: Table, *, past_too: bool = False) -> tuple[Sitter, ...]:
    game = games[table.game]
    if not game.policies.keeps_seats:
        return ()
    seats = Seat.objects.filter(table=table).select_related("user").order_by("number")
    if game.seating is Seating.DROP_IN and not past_too:
        seats = seats.filter(left=False)
    names = names_at(table, (seat.user_id for seat in seats))
    return tuple(sitter(seat, names.get(seat.user_id, "")) for seat in seats)


def names_at(table: Table, user_ids: Iterable[int | None]) -> dict[int | None, str]:
    """A course's own table uses its roster's names. Anywhere else people go by their nicknames."""
    if table.course_id and table.visibility == Visibility.COURSE:
        return names_in(table.course_id, user_ids)
    return {}


def sitter(seat: Seat, on_the_roster: str = "") -> Sitter:
    own = None if seat.guest else seat.user
    return Sitter(
        number=seat.number,
        name=(on_the_roster or own.name) if own else seat.guest,
        user=seat.user_id,
        bot=seat.bot,
        program=bool(own and own.is_bot),
        guest=bool(seat.guest),
        covered=seat.covered,
        left=seat.left,
        won=seat.won,
        misses=seat.misses,
        look=own.look if own else {},
        place=seat.place,
        prize=seat.prize,
    )


def rematch_of(table: Table) -> Rematch | None:
    """None too if its waiting room was abandoned, since another may then be asked for."""
    tables, is_gathering = Table.objects.defer("state"), table.status == Status.WAITING
    if table.rematch_id:
        first, again = table, tables.get(pk=table.rematch_id)
    elif is_gathering and table.host_id and (found := tables.filter(rematch=table).first()):
        first, again = found, table
    else:
        return None
    if again.status != Status.WAITING:
        return None if again.closed else Rematch(has_started=True, expected=[])
    seated = set(again.seats.values_list("user", flat=True))
    played = (each for each in sitters(first) if each.user and not (each.guest or each.left))
    return Rematch(False, [each.name for each in played if each.user not in seated])


def spendable(game: Game, seats: tuple[Sitter, ...]) -> dict[int, int]:
    people = {seat.number: seat.user for seat in seats if seat.user is not None}
    credits = game.spendable(list(people.values())) if people else {}
    return {number: credits[user] for number, user in people.items() if user in credits}
