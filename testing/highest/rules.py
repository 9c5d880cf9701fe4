from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tables.rules import (
    Absence,
    Action,
    Context,
    Deadline,
    Payment,
    Refused,
    Seat,
    Step,
    gettext_noop,
)

NUMBERS = range(1, 6)


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: int = 3
    stake: int = 0
    clock_ms: int = 30_000


class Pick(Action, frozen=True):
    number: int


class TimeUp(Action, frozen=True):
    pass


class State(Struct, frozen=True):
    options: Options
    scores: tuple[int, ...]
    picks: dict[Seat, int]
    ends_at: int
    round: int = 1


def setup(options: Options, seats: tuple[Seat, ...], context: Context) -> State:
    return State(options, (0,) * len(seats), {}, context.now + options.clock_ms)


def legal(state: State, seat: Seat | None) -> list[Action]:
    return [Pick(number) for number in NUMBERS if seat in waiting_on(state)]


def apply(state: State, action: Pick | TimeUp | Absence, context: Context) -> Step[State]:
    if isinstance(action, Absence):
        return Step(replace(state, ends_at=state.ends_at + action.ms))
    if isinstance(action, TimeUp):
        return _reveal(state, context, ())
    if context.seat is None or action not in legal(state, context.seat):
        raise Refused("cannot_pick", gettext_noop("You cannot pick that now."))
    stake = (Payment(context.seat, -state.options.stake, "stake"),)
    state = replace(state, picks={**state.picks, context.seat: action.number})
    return Step(state, stake) if waiting_on(state) else _reveal(state, context, stake)


def _reveal(state: State, context: Context, payments: tuple[Payment, ...]) -> Step[State]:
    numbers = list(state.picks.values())
    alone = [seat for seat, number in state.picks.items() if numbers.count(number) == 1]
    winner = max(alone, key=state.picks.__getitem__, default=None)
    for seat, stake in held(state).items():
        payments += (Payment(seat if winner is None else winner, stake, "payout"),)
    scores = tuple(score + (seat == winner) for seat, score in enumerate(state.scores))
    ends_at = context.now + state.options.clock_ms
    return Step(State(state.options, scores, {}, ends_at, state.round + 1), payments)


def view(state: State, seat: Seat | None) -> dict[str, Any]:
    own = None if seat is None else state.picks.get(seat)
    return {"round": state.round, "scores": state.scores, "own_pick": own}


def turn(state: State, action: Action) -> str:
    return str(state.round)


def deadline(state: State) -> Deadline:
    return Deadline(state.ends_at, TimeUp())


def waiting_on(state: State) -> list[Seat]:
    return [seat for seat in range(len(state.scores)) if seat not in state.picks]


def is_over(state: State) -> bool:
    return state.round > state.options.rounds


def held(state: State) -> dict[Seat, int]:
    return dict.fromkeys(state.picks, state.options.stake)
