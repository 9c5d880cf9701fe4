"""A locked table and the moves made on it in one transaction."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from live import clock, hub, metrics, savepoints, statements
from tables import finishing, memo, payments, pulse, signals, snapshots
from tables.actions import Close
from tables.models import Move, Status, Table
from tables.rules import Absence, Action, Context, Payment, Refused, Seat

IDLE_MS = {Status.WAITING: 30 * 60_000, Status.PLAYING: 10 * 60_000}
LONGEST_PAUSE_MS = 30 * 60_000
LONGEST_WIND_UP = 100
WAKE_TOPIC = "wake"
LOBBY = "lobby"

_dealing: ContextVar[tuple["Dealer", ...]] = ContextVar("dealing", default=())


@statements.prepared
def _lock(ids: Sequence[int]) -> QuerySet[Table]:
    return Table.objects.select_for_update(no_key=True).filter(pk__in=ids)


class Dealer:
    def __init__(self, table_id: int) -> None:
        if not (locked := _lock(table_id)):
            raise Table.DoesNotExist
        # Snapshots share their row, so the one that we change is a copy.
        found = snapshots.of(locked[0])
        self.table = _copy(found.table)
        self.snapshot = replace(found, table=self.table)
        self.game = found.game
        self._pulse = pulse.read()
        self.now = self._pulse.at if self._pulse else clock.now()
        # True once the host or the clock has moved: everyone is waiting to see that.
        self.urgent = False
        self._before = found
        self._moves: list[tuple[Any, ...]] = []

    def context(self, seat: Seat | None = None, by_host: bool = False, sent: float = 0) -> Context:
        return Context(self.now, secrets.token_hex(16), seat, by_host, sent)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A refusal from within leaves nothing, here or in the database."""
        row, logged = vars(self.table).copy(), len(self._moves)
        snapshot, urgent = self.snapshot, self.urgent
        try:
            with savepoints.undone_by(Refused):
                yield
        except Refused:
            vars(self.table).update(row)
            del self._moves[logged:]
            self.snapshot, self.urgent = snapshot, urgent
            raise

    def allow_for_absence(self) -> None:
        if self.table.version == 0:
            self.table.away_ms = self._pulse.away_ms if self._pulse else pulse.recorded()
        owed = self._pulse.away_ms - self.table.away_ms if self._pulse else 0
        if owed > 0 and self.table.status != Status.FINISHED:
            self.table.away_ms += owed
            self.give_back(owed)

    def give_back(self, ms: int) -> None:
        """Puts off the table's clocks by a time in which nobody could play."""
        for moment in ("idle_at", "ends_at", "paused_at"):
            if (at := getattr(self.table, moment)) is not None:
                setattr(self.table, moment, at + ms)
        if self.snapshot.in_play and Absence in self.game.inner_actions:
            state, context = self.snapshot.state, self.context()
            if self.game.rules.apply(state, Absence(ms), context).state != state:
                self.play(Absence(ms), context)

    def pause(self) -> None:
        """Stops the clocks and the bots, until `resume`."""
        if self.table.paused_at is None:
            self.table.paused_at, self.table.idle_at = self.now, self.now + LONGEST_PAUSE_MS
            self.reread()

    def resume(self) -> None:
        if (since := self.table.paused_at) is not None:
            self.table.paused_at = None
            self.give_back(self.now - since)

    def set_up(self, seats: Sequence[Seat]) -> None:
        options = msgspec.convert(self.table.options, self.game.options_type)
        options = self.game.setup_options(self.table, options)
        constants = msgspec.to_builtins(self.game.constants(), str_keys=True)
        context = msgspec.structs.replace(self.context(), constants=constants)
        state = self.game.rules.setup(options, tuple(seats), context)
        self._log(Move.Kind.SETUP, {"options": options, "seats": list(seats)}, context)
        self._become(state)

    def play(self, action: Action, context: Context) -> None:
        """Applies the rules. To carry on after a refusal, call it within `attempt`."""
        redacted = self.game.redact(action, context)
        step = self.game.rules.apply(self.snapshot.state, *redacted)
        if step.payments:
            payments.post(self.table, self.table.version + 1, step.payments)
        self._log(Move.Kind.RULES, *redacted)
        self.game.record(self.snapshot, action, context, step)
        self._become(step.state)
        self.urgent |= context.seat is None or context.by_host

    def note(self, action: Action, seat: Seat | None = None) -> None:
        """Logs a change of seating, and reads the seats again."""
        self._log(Move.Kind.SEATING, action, Context(self.now, seat=seat))
        self.reread()

    def reread(self) -> None:
        self.table.revision += 1
        seats = snapshots.sitters(self.table)
        self.snapshot = replace(
            self.snapshot,
            seats=seats,
            surroundings=self.game.surroundings(self.table),
            spendable=snapshots.spendable(self.game, seats),
            rematch=snapshots.rematch_of(self.table),
        )

    def close(self) -> None:
        if self.table.closed or self.table.status == Status.FINISHED:
            return
        for _ in range(LONGEST_WIND_UP):
            action = self.game.wind_up(self.snapshot.state) if self.snapshot.in_play else None
            if action is None:
                break
            self.play(action, self.context())
        was_in_play = self.snapshot.in_play
        self.table.closed, self.table.status = True, Status.FINISHED
        if was_in_play and self.table.occasion:
            finishing.store_places(self.snapshot)
        self.note(Close())
        if was_in_play:
            self._return_stakes()

    def stay_open(self) -> None:
        """Called when a person moves."""
        waits = self.table.paused_at is not None
        if self.game.policies.closes_by_itself and not (waits or self.table.occasion):
            self.table.idle_at = self.now + IDLE_MS.get(Status(self.table.status), 0)

    def save(self) -> None:
        table, before = self.table, self._before.table
        if table.revision != before.revision and table.version == before.version:
            table.version += 1
        if table.version == before.version:
            if table.away_ms != before.away_ms:
                self._plan_waking()
                statements.update(table, before)
            return
        self.game.flush(self.snapshot)
        if self.snapshot.state is not self._before.state:
            table.state = msgspec.json.encode(self.snapshot.state).decode()
            spendable = snapshots.spendable(self.game, self.snapshot.seats)
            self.snapshot = replace(self.snapshot, spendable=spendable)
        self._plan_waking()
        statements.insert(Move, ("table_id", "version", "kind", "action", "context"), self._moves)
        statements.update(table, before)
        self._announce()
        if table.status == Status.FINISHED and before.status != Status.FINISHED:
            signals.ended.send(Table, snapshot=self.snapshot)

    def _announce(self) -> None:
        table, before = self.table, self._before
        snapshots.keep(self.snapshot)
        transaction.on_commit(lambda: metrics.moves.labels(table.game).inc(len(self._moves)))
        news = {"version": table.version, "urgent": self.urgent}
        hub.publish(hub.table_topic(table.pk), news, self.snapshot)
        if table.wake_at != before.table.wake_at:
            hub.tell_this_process(WAKE_TOPIC, table)
        listing_changed = table.status != before.table.status or [
            (seat.number, seat.left) for seat in self.snapshot.seats
        ] != [(seat.number, seat.left) for seat in before.seats]
        if listing_changed and self.game.policies.in_lobby:
            hub.nudge(LOBBY)
        if listing_changed and before.table.status == Status.WAITING and not table.occasion:
            transaction.on_commit(lambda: _redraw_game_before(table.pk), robust=True)

    def _log(self, kind: Move.Kind, action: Any, context: Context) -> None:
        self.table.version += 1
        logged = (msgspec.json.encode(part).decode() for part in (action, context))
        self._moves.append((self.table.pk, self.table.version, kind.value, *logged))

    def _become(self, state: Any) -> None:
        self.snapshot = replace(self.snapshot, state=state)
        was_over = self.table.status == Status.FINISHED
        is_over = self.game.rules.is_over(state)
        self.table.status = Status.FINISHED if is_over else Status.PLAYING
        if is_over and not was_over:
            self._return_stakes()
            if winners := self.game.winners(state):
                payments.reward(self.snapshot, winners)
                finishing.store_places(self.snapshot)
                self.reread()

    def _return_stakes(self) -> None:
        held = self.game.held(self.snapshot.state)
        refunds = [Payment(seat, amount, "refund") for seat, amount in held.items()]
        payments.post(self.table, "end", refunds)

    def _plan_waking(self) -> None:
        table = self.table
        if table.status == Status.FINISHED:
            table.idle_at = table.ends_at = table.paused_at = None
        if not any(seat.played_by_bot for seat in self.snapshot.awaited()):
            table.bots_at = None
        elif table.bots_at is None:
            table.bots_at = self.now + self.game.bot_pause(self.snapshot.state)
        deadline = self.snapshot.deadline
        times = [table.bots_at, table.idle_at, table.ends_at, deadline.at if deadline else None]
        table.wake_at = min((at for at in times if at is not None), default=None)


@contextmanager
def dealing(table_id: int) -> Iterator[Dealer]:
    """Locks the table, and saves what was done to it. It may be nested, as a game's hooks do."""
    for dealer in _dealing.get():
        if dealer.table.pk == table_id:
            with dealer.attempt():
                yield dealer
            return
    with transaction.atomic(), memo.fresh():
        dealer = Dealer(table_id)
        token = _dealing.set((*_dealing.get(), dealer))
        try:
            dealer.allow_for_absence()
            yield dealer
        finally:
            _dealing.reset(token)
        dealer.save()


def _redraw_game_before(rematch_id: int) -> None:
    """After the commit, since asking for a rematch locks the two tables in the other order."""
    for table_id in Table.objects.filter(rematch=rematch_id).values_list("pk", flat=True):
        with dealing(table_id) as dealer:
            dealer.reread()


def _copy(table: Table) -> Table:
    names = [field.attname for field in Table._meta.concrete_fields]
    return Table.from_db(table._state.db, names, [getattr(table, name) for name in names])
