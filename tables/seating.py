"""Who sits where: joining, leaving, bots, guests, starting, and covering for those who vanish."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F, Max, QuerySet

from accounts.models import User
from refusals import Malformed, Refused, TooMany, gettext_noop
from tables import queries
from tables.actions import AddBot, AddGuest, Cover, RemoveSeat, Start
from tables.dealer import Dealer
from tables.game import Seating
from tables.models import Seat, Status
from tables.rules import HOUSE, Action, Join, Leave
from tables.snapshots import Sitter, Snapshot

TABLES_AT_ONCE = 50


def legal(snapshot: Snapshot, seated: bool, covered: bool) -> list[Action]:
    """Without `leave` and `remove_seat`, so that a program that picks at random plays on."""
    game, status = snapshot.game, snapshot.table.status
    has_room = len(snapshot.seats) < game.max_seats
    if status == Status.FINISHED:
        return []
    if not seated:
        is_open = status == Status.WAITING or game.seating is Seating.DROP_IN
        return [Join()] if covered or (is_open and has_room) else []
    if status == Status.PLAYING:
        return [Join()] if covered else []
    start = [Start()] if len(snapshot.seats) >= game.min_seats else []
    return [*start, *(AddBot(bot) for bot in game.bots if has_room)]


def may_walk_away(snapshot: Snapshot, seat: Any, *, has_moves: bool) -> bool:
    """A drop-in game has no other end, so `leave` is offered, last, while it forfeits nothing."""
    game = snapshot.game
    if game.seating is not Seating.DROP_IN or not snapshot.in_play:
        return False
    is_stuck = seat in game.rules.waiting_on(snapshot.state) or snapshot.spendable.get(seat) == 0
    return (has_moves or is_stuck) and not game.held(snapshot.state).get(seat)


def handle(dealer: Dealer, user: User, action: Action) -> None:
    if isinstance(action, Join):
        return join(dealer, user)
    if not dealer.snapshot.seats_held_by(user.pk):
        raise not_seated()
    if isinstance(action, Leave):
        return leave(dealer, user.pk)
    if dealer.table.status != Status.WAITING:
        raise _already_started()
    match action:
        case AddBot():
            _add_bot(dealer, action)
        case AddGuest():
            _add_guest(dealer, user, action)
        case RemoveSeat():
            _remove_seat(dealer, user, action)
        case Start():
            _start(dealer)
    return None


def not_seated() -> Refused:
    return Refused("not_seated", gettext_noop("You have no seat at this table."))


def join(dealer: Dealer, user: User) -> None:
    """Sits the user down, or gives them their seat back. Joining twice changes nothing."""
    if own := [seat for seat in dealer.snapshot.seats if seat.user == user.pk]:
        return take_back(dealer, own)
    game = dealer.game
    if game.seating is Seating.GATHER and dealer.table.status != Status.WAITING:
        raise _already_started()
    _require_room(dealer)
    if queries.tables_of(user).count() >= TABLES_AT_ONCE:
        why = gettext_noop("You already sit at %(count)s tables. Leave one first.")
        raise TooMany("too_many_tables", why, count=TABLES_AT_ONCE)
    game.admit(user, msgspec.convert(dealer.table.options, game.options_type))
    with transaction.atomic():
        number = _new_seat(dealer, user=user)
        if game.seating is Seating.DROP_IN:
            dealer.play(Join(), dealer.context(number))
    return dealer.note(Join(), number)


def take_back(dealer: Dealer, own: Iterable[Sitter]) -> None:
    if away := [seat.number for seat in own if seat.covered or seat.misses]:
        dealer.resume()
        _rows(dealer, away).update(covered=False, left=False, misses=0)
        dealer.note(Join(), away[0])


def leave(dealer: Dealer, user_id: int) -> None:
    numbers = dealer.snapshot.seats_held_by(user_id)
    if not numbers or dealer.table.status == Status.FINISHED:
        return
    if dealer.table.status == Status.WAITING:
        _rows(dealer, numbers).delete()
    elif dealer.game.seating is Seating.GATHER:
        _rows(dealer, numbers).update(left=True, covered=True)
    else:
        dealer.play(Leave(), dealer.context(numbers[0]))
        _rows(dealer, numbers).update(left=True)
    dealer.note(Leave(), numbers[0])
    if dealer.table.host_id == user_id:
        dealer.table.host_id = next(iter(_people(dealer)), user_id)


def count_misses(dealer: Dealer, late: Iterable[Sitter]) -> None:
    """The clock had to play for these seats. Those who keep missing it are taken to be gone."""
    people = [seat for seat in late if not seat.played_by_bot]
    if not people or not dealer.snapshot.in_play:
        return
    _rows(dealer, [seat.number for seat in people]).update(misses=F("misses") + 1)
    dealer.reread()
    for seat in people:
        if seat.misses + 1 < dealer.game.misses_allowed or seat.user is None:
            continue
        if dealer.game.seating is Seating.DROP_IN:
            leave(dealer, seat.user)
        elif dealer.game.bots:
            _rows(dealer, [seat.number]).update(covered=True)
            dealer.note(Cover(), seat.number)


def wait_or_close(dealer: Dealer) -> None:
    """Bots do not play a game out by themselves while somebody may come back to it."""
    snapshot = dealer.snapshot
    if dealer.game.seating is not Seating.GATHER or not snapshot.in_play:
        close_if_deserted(dealer)
    elif not dealer.table.occasion and all(seat.played_by_bot for seat in snapshot.seats):
        dealer.pause()


def close_if_deserted(dealer: Dealer) -> None:
    snapshot = dealer.snapshot
    if not dealer.game.policies.closes_by_itself or dealer.table.occasion or _people(dealer):
        return
    held = dealer.game.held(snapshot.state) if snapshot.in_play else {}
    # A round with stakes in it is played out by the clock first.
    if not any(amount for seat, amount in held.items() if seat != HOUSE):
        dealer.close()


def _add_bot(dealer: Dealer, action: AddBot) -> None:
    bots = dealer.game.bots
    kind = action.bot or next(iter(bots), "")
    if kind not in bots:
        why = gettext_noop("This game has no such bot. Its bots: %(bots)s.")
        raise Malformed("unknown_bot", why, bots=", ".join(bots))
    _require_room(dealer)
    dealer.note(AddBot(kind), _new_seat(dealer, bot=kind))


def _add_guest(dealer: Dealer, user: User, action: AddGuest) -> None:
    if not dealer.game.shares_devices:
        why = gettext_noop("In this game each player needs a device of their own.")
        raise Refused("no_guests", why)
    name = " ".join(action.name.replace("\0", " ").split())
    if not name:
        raise Malformed("no_name", gettext_noop("Type the player's name."))
    _require_room(dealer)
    dealer.note(AddGuest(""), _new_seat(dealer, user=user, guest=name))


def _remove_seat(dealer: Dealer, user: User, action: RemoveSeat) -> None:
    if not any(
        seat.number == action.seat and (seat.bot or (seat.guest and seat.user == user.pk))
        for seat in dealer.snapshot.seats
    ):
        raise Refused("not_yours", gettext_noop("You can remove only bots and your own guests."))
    _rows(dealer, [action.seat]).delete()
    dealer.note(action)


def _start(dealer: Dealer) -> None:
    seats = dealer.snapshot.seats
    if len(seats) < dealer.game.min_seats:
        why = gettext_noop("This game needs at least %(count)s players. Add a bot, or wait.")
        raise Refused("too_few_players", why, count=dealer.game.min_seats)
    dealer.set_up(range(len(seats)))
    for number, seat in enumerate(seats):
        if number != seat.number:
            _rows(dealer, [seat.number]).update(number=number)
    dealer.reread()


def _new_seat(dealer: Dealer, **who: Any) -> int:
    last = Seat.objects.filter(table=dealer.table).aggregate(last=Max("number"))["last"]
    number = 0 if last is None else last + 1
    Seat.objects.create(table=dealer.table, number=number, **who)
    return number


def _require_room(dealer: Dealer) -> None:
    if len(dealer.snapshot.seats) >= dealer.game.max_seats:
        raise Refused("table_full", gettext_noop("This table is full."))


def _already_started() -> Refused:
    return Refused("already_started", gettext_noop("This game has already started."))


def _people(dealer: Dealer) -> list[int]:
    return [seat.user for seat in dealer.snapshot.seats if seat.user and not seat.left]


def _rows(dealer: Dealer, numbers: list[int]) -> QuerySet[Seat]:
    return Seat.objects.filter(table=dealer.table, number__in=numbers)
