"""What can be done to a table besides moving on it."""

from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet

from accounts import switches
from accounts.courses.models import Course
from accounts.models import User
from accounts.moderation.queries import require_may_play
from live.rates import Rate
from refusals import Malformed, Refused, TooMany, gettext_noop
from tables import chat, engine, queries, seating
from tables.actions import AddBot, AddGuest, with_id
from tables.dealer import dealing
from tables.game import Game, Seating, games
from tables.models import Status, Table, Visibility

QUICK_PLAY_LOOKS_AT = 50

_opened = Rate(per_second=2, burst=100)


@transaction.atomic
def open_table(
    *,
    game: str,
    host: User,
    options: Any = None,
    course: Course | None = None,
    visibility: Visibility | None = None,
) -> Table:
    """A new table with its maker seated. One of a course is for that course's people only."""
    kind = games[game]
    chosen = with_defaults(kind, options)
    if kind.policies.in_lobby and game in switches.off_for(host, course):
        raise Refused("switched_off", gettext_noop("That game is not offered here."))
    if kind.policies.heeds_sanctions:
        require_may_play(host)
        if not _opened.allows(host.pk):
            raise TooMany("too_fast", gettext_noop("Too many new tables at once. Wait a moment."))
    table = Table.objects.create(
        game=game,
        host=host,
        options=chosen,
        rules_version=kind.rules_version,
        course=course,
        visibility=visibility or (Visibility.COURSE if course else Visibility.PUBLIC),
    )
    with dealing(table.pk) as dealer:
        if kind.seating is not Seating.GATHER:
            dealer.set_up(())
        if kind.policies.keeps_seats:
            seating.join(dealer, host)
        else:
            dealer.reread()
        dealer.stay_open()
    table.refresh_from_db()
    return table


def with_defaults(game: Game, options: Any) -> dict[str, Any]:
    """The options as a table stores them. Raises Malformed."""
    try:
        chosen = msgspec.convert(msgspec.to_builtins(options or {}), game.options_type)
        return msgspec.json.decode(msgspec.json.encode(chosen))
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        why = gettext_noop("Those options cannot be used: %(cause)s.")
        raise Malformed("bad_options", why, cause=ascii(str(error))[1:-1][:200]) from None


def join(table: Table, user: User) -> None:
    engine.act(table.pk, user, with_id({"type": "join"}))


def quick_play(
    *, game: str, user: User, options: Any = None, course: Course | None = None
) -> Table:
    """Seats the user at the fullest open room, or a new one, of any options and course given."""
    options = with_defaults(games[game], options) if options else None
    listed = queries.rooms_for(user).filter(game=game).exclude(visibility=Visibility.LINK)
    listed = listed.filter(course=course) if course else listed
    fitting = [
        table
        for table in listed.order_by("-created_at")[:QUICK_PLAY_LOOKS_AT]
        if options in (None, table.options) and games[game].may_see(table, user)
    ]
    for table in fitting:
        if any(seat.user_id == user.pk and not seat.left for seat in table.seats.all()):
            return table
    for table in sorted(filter(queries.has_room, fitting), key=lambda room: -len(room.seats.all())):
        try:
            join(table, user)
        except Refused:
            continue  # Somebody was quicker.
        return table
    return open_table(game=game, host=user, options=options, course=course)


def rematch(*, table: Table, user: User) -> Table:
    """The first to ask opens a table with the same options and bots. The others join it."""
    with dealing(table.pk) as dealer:
        seats = dealer.snapshot.seats
        if dealer.table.status != Status.FINISHED or all(seat.user != user.pk for seat in seats):
            why = gettext_noop("Only those who played a finished game can ask for a rematch.")
            raise Refused("no_rematch", why)
        if table.course and not queries.courses_open_to(user).contains(table.course):
            raise Refused("no_rematch", gettext_noop("You are no longer in this table's course."))
        if dealer.table.occasion:
            raise Refused("no_rematch", gettext_noop("The site arranges these games itself."))
        again = Table.objects.filter(pk=dealer.table.rematch_id or 0, closed=False).first()
        if again and again.status != Status.WAITING:
            if again.seats.filter(user=user).exists():
                return again
            raise Refused("already_started", gettext_noop("The rematch has started without you."))
        bots = [] if again else [AddBot(seat.bot) for seat in seats if seat.bot]
        again = again or open_table(
            game=table.game,
            host=user,
            options=table.options,
            course=table.course,
            visibility=Visibility(table.visibility),
        )
        guests = [AddGuest(seat.name) for seat in seats if seat.guest and seat.user == user.pk]
        # Stored at once, for the new waiting room to find who is expected.
        dealer.table.rematch_id = again.pk
        Table.objects.filter(pk=table.pk).update(rematch=again)
        with dealing(again.pk) as next_dealer:
            is_new = len(next_dealer.snapshot.seats_held_by(user.pk)) <= 1
            seating.join(next_dealer, user)
            for action in [*bots, *(guests if is_new else [])]:
                seating.handle(next_dealer, user, action)
            next_dealer.reread()
        dealer.reread()
    return again


def refresh(table_id: int) -> None:
    """Reads the table's seats and surroundings again, and redraws every screen."""
    with dealing(table_id) as dealer:
        dealer.reread()


@transaction.atomic
def outdate(tables: QuerySet[Table]) -> None:
    """Has their seats and surroundings read again when they are next used. Redraws nothing."""
    locked = tables.select_for_update(no_key=True).order_by("pk")
    Table.objects.filter(pk__in=locked.values("pk")).update(revision=F("revision") + 1)


def close(table_id: int) -> None:
    """Ends the table now. Every open stake is settled or returned."""
    with dealing(table_id) as dealer:
        dealer.close()


def remove(table_id: int, user: User) -> None:
    """Has the user leave the table."""
    with dealing(table_id) as dealer:
        seating.leave(dealer, user.pk)
        seating.close_if_deserted(dealer)
        seating.wait_or_close(dealer)


def require_no_game_in_play(user: User, **_signal: Any) -> None:
    """Programs are not rated, so a player who is losing could claim to be one."""
    if user.seats.filter(
        table__status=Status.PLAYING, table__game__in=queries.rated_games()
    ).exists():
        raise Refused("in_a_game", gettext_noop("Finish your games before you change that."))


def redraw_player(user: User, **_signal: Any) -> None:
    # After the commit: a move locks its table and then wallets, and a purchase holds a wallet.
    def redraw() -> None:
        for table in queries.tables_of(user):
            refresh(table.pk)
        chat.redraw_name_of(user)

    transaction.on_commit(redraw)
