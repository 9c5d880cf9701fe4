"""Whose turn it is."""

from msgspec.structs import replace

from modulopoly.rules.board import CENTRE
from modulopoly.rules.state import Phase, State, tell, with_player
from tables.chance import Chance
from tables.rules import Seat


def pick_pawn(state: State, pawn: int, dice: Chance) -> State:
    state = with_player(state, state.current, pawn=pawn)
    if state.current + 1 < len(state.players):
        return replace(state, current=state.current + 1)
    return _roll_for_the_start(state, dice)


def _roll_for_the_start(state: State, dice: Chance) -> State:
    contenders, rounds = list(range(len(state.players))), []
    while len(contenders) > 1:
        rolls = {seat: dice.randint(1, 6) for seat in contenders}
        contenders = [seat for seat, roll in rolls.items() if roll == max(rolls.values())]
        rounds.append(rolls)
    [first] = contenders
    state = replace(state, opening_rolls=tuple(rounds))
    return _begin_turn(tell(state, "starts", first, amount=rounds[-1][first]), first)


def end_turn(state: State) -> State:
    seat = state.left_of(state.current)
    while owed := state.players[seat].turns_to_miss:
        state = tell(with_player(state, seat, turns_to_miss=owed - 1), "sits_out", seat)
        seat = state.left_of(seat)
    return _begin_turn(state, seat)


def _begin_turn(state: State, seat: Seat) -> State:
    phase = Phase.RETURN if state.players[seat].square == CENTRE else Phase.ROLL
    return replace(state, current=seat, phase=phase, turns=state.turns + 1)
