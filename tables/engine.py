"""The one way for a move: from a person, a bot or the clock, into one transaction."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import OperationalError, connection

from accounts.models import User
from accounts.moderation.queries import require_may_play
from live import clock, metrics, statements
from refusals import Refused, gettext_noop
from tables import actions, seating
from tables.actions import SEATING_ACTIONS, Request
from tables.dealer import Dealer, dealing
from tables.models import Receipt, Status, Table
from tables.rules import Action, Leave, Seat
from tables.snapshots import Snapshot
from tables.versions import game_of

log = logging.getLogger(__name__)

DEADLOCK = "40P01"
TRIES = 3
RECEIPTS_KEPT_MS = 30 * 24 * 3600 * 1000


@dataclass(frozen=True)
class BotMove:
    seat: Seat
    turn: str
    action: Action
    # Played if the rules refuse the bot's choice, so that a faulty bot cannot stall a table.
    fallback: Action


@dataclass(frozen=True)
class Wake:
    """Fires the table's deadline or closes it as idle or out of time, if either is due."""


Job = Request | BotMove | Wake


class NotSaved(Refused):
    status = 503

    def __init__(self) -> None:
        why = gettext_noop("The server could not save that, so nothing has changed. Try again.")
        super().__init__("not_saved", why)


def act(table_id: int, user: User, payload: Any) -> Snapshot:
    """Takes one action as a client sends it, with its `id`. Raises Refused."""
    game = game_of(Table.objects.only("game", "format", "rules_version").get(pk=table_id))
    request = actions.read(game, table_id, user, payload, clock.stamp())
    try:
        snapshot, [refusal] = run(table_id, [request])
    except OperationalError as error:
        log.error("Table %s could not be saved: %s", table_id, error)
        raise NotSaved from error
    if refusal:
        raise refusal
    return snapshot


@metrics.commit_seconds.time()
@metrics.failed_commits.count_exceptions()
def run(table_id: int, jobs: Sequence[Job]) -> tuple[Snapshot, list[Refused | None]]:
    """Does the jobs in order, with one commit. One job's refusal does not touch the others."""
    for _ in range(TRIES - 1):
        try:
            return _run_once(table_id, jobs)
        except OperationalError as error:
            deadlocked = getattr(error.__cause__, "sqlstate", None) == DEADLOCK
            if not deadlocked or connection.in_atomic_block:
                raise
    return _run_once(table_id, jobs)


def _run_once(table_id: int, jobs: Sequence[Job]) -> tuple[Snapshot, list[Refused | None]]:
    with dealing(table_id) as dealer:
        keys = [job.receipt_key for job in jobs if isinstance(job, Request)]
        known = statements.look_up(Receipt, "refusal", keys)
        receipts = []
        answers: list[Refused | None] = []
        for job in jobs:
            if isinstance(job, Request):
                if job.receipt_key not in known:
                    known[job.receipt_key] = answer = _answer(dealer, job)
                    receipts.append((job.receipt_key, answer, dealer.now))
                answers.append(_refusal(known[job.receipt_key]))
                continue
            if isinstance(job, BotMove):
                _play_for_bot(dealer, job)
            else:
                _wake(dealer)
            answers.append(None)
        seating.wait_or_close(dealer)
        statements.insert(Receipt, ("key", "refusal", "at"), receipts)
    return dealer.snapshot, answers


def _answer(dealer: Dealer, request: Request) -> str:
    try:
        with dealer.attempt():
            _take(dealer, request)
    except Refused as refusal:
        stored = (refusal.status, refusal.code, str(refusal.message), refusal.details)
        return msgspec.json.encode(stored).decode()
    dealer.stay_open()
    return ""


def _refusal(answer: str) -> Refused | None:
    if not answer:
        return None
    status, code, message, details = msgspec.json.decode(answer)
    refusal = Refused(code, message, **details)
    refusal.status = status
    return refusal


def _take(dealer: Dealer, request: Request) -> None:
    game, user, action = dealer.game, request.user, request.action
    policies, has_ended = game.policies, dealer.table.status == Status.FINISHED
    if dealer.table.closed or (has_ended and not policies.moves_after_end):
        raise Refused("table_finished", gettext_noop("This table has finished."))
    if policies.heeds_sanctions and not isinstance(action, Leave):
        require_may_play(user, dealer.table.pk)
    if policies.keeps_seats and isinstance(action, SEATING_ACTIONS):
        return seating.handle(dealer, user, action)

    snapshot = dealer.snapshot
    seat = game.seat_of(snapshot, user.pk)
    if seat is None and policies.keeps_seats:
        raise seating.not_seated()
    if snapshot.state is None:
        raise Refused("not_started", gettext_noop("This game has not started yet."))
    if request.turn is not None and request.turn != game.rules.turn(snapshot.state, action):
        raise Refused("turn_passed", gettext_noop("Too late: that turn has passed."))
    context = dealer.context(seat, game.is_host(snapshot, user.pk), request.sent)
    context = msgspec.structs.replace(context, shown=request.shown)
    # First, since the move may end the game, and whoever is away then comes last.
    seating.take_back(dealer, [own for own in snapshot.seats if own.user == user.pk])
    return dealer.play(game.prepare(dealer.snapshot, user, action), context)


def _play_for_bot(dealer: Dealer, move: BotMove) -> None:
    snapshot = dealer.snapshot
    still_due = any(seat.number == move.seat and seat.played_by_bot for seat in snapshot.awaited())
    if not still_due or move.turn != dealer.game.rules.turn(snapshot.state, move.action):
        return
    try:
        with dealer.attempt():
            dealer.play(move.action, dealer.context(move.seat))
    except Refused as refusal:
        log.warning("A bot's move at table %s was refused: %s", dealer.table.pk, refusal.code)
        dealer.play(move.fallback, dealer.context(move.seat))
    dealer.table.bots_at = None


def _wake(dealer: Dealer) -> None:
    deadline, table = dealer.snapshot.deadline, dealer.table
    if any(at is not None and at <= dealer.now for at in (table.idle_at, table.ends_at)):
        dealer.close()
    elif deadline and deadline.at <= dealer.now:
        late = dealer.snapshot.awaited()
        dealer.play(deadline.action, dealer.context())
        dealer.table.bots_at = None
        seating.count_misses(dealer, late)
        # Whoever is left may be waiting on others. Missed clocks will unseat them too, if not.
        people = [seat for seat in dealer.snapshot.seats if not seat.played_by_bot]
        if any(not seat.played_by_bot for seat in late) and people:
            dealer.stay_open()


def forget_old_receipts() -> None:
    Receipt.objects.filter(at__lt=clock.now() - RECEIPTS_KEPT_MS).delete()
