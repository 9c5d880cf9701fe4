"""One duplicate deal. Each seat has a board of its own, a round of ¡Toma 6! against the house, and
all boards have the same cards. They move in step, so nobody sees a card of the house's before
everybody has picked."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tables.chance import Chance
from tables.rules import Absence, Action, Context, Deadline, Refused, Seat, Step, gettext_noop
from take6 import cards
from take6 import rules as take6
from take6 import state as board
from take6.state import Pick, TakeRow, TimeUp

OWN = 0
# Beside the team sit two that play as `greedy` does, and one that plays as `random` does.
CAREFUL, CARELESS = (1, 2), 3


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    seconds: Annotated[int, Meta(ge=board.SHORTEST_CLOCK, le=board.LONGEST_CLOCK)] = 5


class StandIn(Action, frozen=True):
    """`random`'s move, for a seat whose program is away."""


class State(Struct, frozen=True):
    boards: tuple[board.State, ...]
    # By seat: the moves that were made for it.
    missed: tuple[int, ...]
    house_seed: str
    due: int
    # Whether the turn's cards are shown, and some seats have still to choose a row.
    choosing: bool = False


def setup(options: Options, seats: tuple[Seat, ...], context: Context) -> State:
    one_round = board.Options(single_round=True, pick_seconds=options.seconds)
    dealt = take6.setup(one_round, (OWN, *CAREFUL, CARELESS), Context(0, context.seed))
    due = context.now + options.seconds * 1000
    return State((dealt,) * len(seats), (0,) * len(seats), f"house/{context.seed}", due)


def apply(state: State, action: Action, context: Context) -> Step[State]:
    seat = context.seat
    if isinstance(action, Absence):
        return Step(replace(state, due=state.due + action.ms))
    if isinstance(action, TimeUp):
        for late in waiting_on(state):
            state = _stand_in(state, late, context)
    elif seat is None or seat not in waiting_on(state):
        raise Refused("not_your_turn", gettext_noop("It is not your turn."))
    elif isinstance(action, StandIn):
        state = _stand_in(state, seat, context)
    else:
        state = _move(state, seat, action)
    return Step(_move_on(state, context))


def legal(state: State, seat: Seat | None) -> Sequence[Action]:
    return (
        take6.legal(state.boards[seat], OWN)
        if seat is not None and seat in waiting_on(state)
        else []
    )


def view(state: State, seat: Seat | None) -> board.View | dict[str, object]:
    """The same as at an ordinary table, so that one program plays at both."""
    return {} if seat is None else replace(take6.view(state.boards[seat], OWN), changes=())


def turn(state: State, action: Action) -> str:
    return f"{len(state.boards[0].turns)}.{state.choosing}"


def deadline(state: State) -> Deadline | None:
    return None if is_over(state) else Deadline(state.due, TimeUp())


def waiting_on(state: State) -> Sequence[Seat]:
    phase = "choosing" if state.choosing else "picking"
    own = enumerate(state.boards)
    return [seat for seat, each in own if each.phase == phase and OWN in take6.waiting_on(each)]


def is_over(state: State) -> bool:
    return all(map(take6.is_over, state.boards))


def bulls(state: State) -> list[int]:
    return [take6.totals(each)[OWN] for each in state.boards]


def _play(on: board.State, seat: Seat, action: Action) -> board.State:
    return take6.apply(on, action, Context(0, seat=seat)).state


def _move(state: State, seat: Seat, action: Action) -> State:
    boards = list(state.boards)
    boards[seat] = _play(boards[seat], OWN, action)
    return replace(state, boards=tuple(boards))


def _stand_in(state: State, seat: Seat, context: Context) -> State:
    own, chance = state.boards[seat], Chance(f"{context.seed}/{seat}")
    move = (
        TakeRow(cards.cheapest_row(own.rows))
        if state.choosing
        else Pick(chance.choice(own.hands[OWN]))
    )
    missed = tuple(count + (each == seat) for each, count in enumerate(state.missed))
    return replace(_move(state, seat, move), missed=missed)


def _move_on(state: State, context: Context) -> State:
    while not (waiting_on(state) or is_over(state)):
        if state.choosing:
            boards = tuple(map(_with_last_card_picked, state.boards))
        else:
            boards = tuple(_after_the_house(each, state.house_seed) for each in state.boards)
        due = context.now + boards[0].options.pick_seconds * 1000
        state = replace(state, boards=boards, choosing=not state.choosing, due=due)
    return state


def _with_last_card_picked(on: board.State) -> board.State:
    return _play(on, OWN, Pick(on.hands[OWN][0])) if len(on.hands[OWN]) == 1 else on


def _after_the_house(on: board.State, seed: str) -> board.State:
    picks = {seat: cards.safest_card(on.hands[seat], on.rows) for seat in CAREFUL}
    picks[CARELESS] = Chance(f"{seed}/{len(on.turns)}").choice(on.hands[CARELESS])
    for seat, card in picks.items():
        on = _play(on, seat, Pick(card))
    chooser = take6.chooser(on)
    return _play(on, chooser, TakeRow(cards.cheapest_row(on.rows))) if chooser else on
