"""A finished game, move by move, as one of its seats saw it."""

from dataclasses import replace
from itertools import islice
from typing import Any

import msgspec

from accounts.models import User
from refusals import Refused, gettext_noop
from tables import frames, history, snapshots
from tables.game import Seating, games
from tables.models import Status, Table
from tables.rules import Absence
from tables.snapshots import Viewer

PAGE = 200


def exists(table: Table) -> bool:
    return (
        games[table.game].seating is Seating.GATHER
        and table.status == Status.FINISHED
        and bool(table.state)
    )


def page(table: Table, user: User, start: int) -> tuple[list[dict[str, Any]], bool]:
    """Up to PAGE frames from the move numbered `start`, and whether more follow."""
    if not exists(table):
        raise Refused("no_replay", gettext_noop("Only a game that has finished has a replay."))
    final = snapshots.of(table)
    seats = tuple(
        msgspec.structs.replace(seat, left=False, covered=False, won=False) for seat in final.seats
    )
    moves = (step for step in history.steps(table) if not isinstance(step.action, Absence))
    steps = list(islice(moves, start, start + PAGE + 1))
    shown = []
    for step in steps[:PAGE]:
        is_over = final.game.rules.is_over(step.state)
        then = replace(final, state=step.state, seats=final.seats if is_over else seats)
        frame = frames.as_dict(then, Viewer(user.pk))
        status = Status.FINISHED if is_over else Status.PLAYING
        shown.append({**frame, "version": step.version, "status": status, "replay": True})
    return shown, len(steps) > PAGE
