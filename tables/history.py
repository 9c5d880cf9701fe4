"""Replays a table's log through its rules."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from tables.actions import loggable
from tables.models import Move, Table
from tables.rules import Absence, Action, Context, Payment
from tables.versions import game_of


class Replayed(NamedTuple):
    version: int
    action: Action | None  # None for the set-up
    context: Context
    state: Any
    payments: tuple[Payment, ...]


def steps(table: Table) -> Iterator[Replayed]:
    """Each move that the rules saw, with the state that it led to."""
    game = game_of(table)
    read_action = msgspec.json.Decoder(loggable(game)).decode
    read_context = msgspec.json.Decoder(Context).decode
    moves = table.moves.exclude(kind=Move.Kind.SEATING).order_by("version")
    moves = moves.filter(version__lte=table.version)
    state = None
    for version, kind, logged, raw in moves.values_list("version", "kind", "action", "context"):
        context = read_context(raw)
        if kind == Move.Kind.SETUP:
            setup = msgspec.json.decode(logged)
            options = msgspec.convert(
                setup["options"], game.setup_type or game.options_type, str_keys=True
            )
            state = game.rules.setup(options, tuple(setup["seats"]), context)
            yield Replayed(version, None, context, state, ())
        else:
            action = read_action(logged)
            step = game.rules.apply(state, action, context)
            state = step.state
            yield Replayed(version, action, context, state, step.payments)


def has_moves(table: Table) -> bool:
    """Whether anybody, or the clock, has played since it was set up."""
    return any(step.action and not isinstance(step.action, Absence) for step in steps(table))
