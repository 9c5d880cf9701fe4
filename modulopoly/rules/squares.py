"""Rolling, walking, and what the square that a pawn stops on asks for."""

from msgspec.structs import replace

from modulopoly.rules import board, questions
from modulopoly.rules.state import BANK, Phase, State, pay, tell, with_player
from modulopoly.rules.turns import end_turn
from tables.chance import Chance


def roll(state: State, dice: Chance) -> State:
    die = dice.randint(1, 6)
    state = tell(replace(state, die=die), "rolls", state.current, amount=die)
    return walk(state, die, dice)


def roll_from(state: State, square: int, dice: Chance) -> State:
    state = with_player(state, state.current, square=square)
    return roll(tell(state, "returns", state.current, path=(square,)), dice)


def walk(state: State, steps: int, dice: Chance) -> State:
    path = board.path(state.player.square, steps)
    square = path[-1]
    state = with_player(state, state.current, square=square)
    kind = "walks" if len(path) == abs(steps) else "must_stop"
    state = tell(state, kind, state.current, square=square, path=path)
    if square in board.QUESTION_SQUARES:
        return questions.ask(state, dice)
    if square in board.CHANCE_SQUARES:
        return _draw_chance(state, dice)
    if obstacle := _obstacle_to_buying(state):
        return end_turn(tell(state, obstacle, state.current, square=square))
    return replace(state, phase=Phase.BUY)


def _draw_chance(state: State, dice: Chance) -> State:
    size = len(state.setup.chance)
    card, *pile = state.chance_pile or dice.sample(range(size), size)
    return replace(state, phase=Phase.CHANCE, card=card, chance_pile=tuple(pile))


def _obstacle_to_buying(state: State) -> str | None:
    player = state.player
    colour = board.colour_of(player.square)
    still_without = sum(not each.modules[colour] for each in state.players)
    if player.modules[colour] and state.stock[colour] <= still_without:
        return "sold_out"
    if player.points < board.module_on(state.setup.board, player.square).price:
        return "cannot_pay"
    return None


def buy(state: State) -> State:
    seat, square = state.current, state.player.square
    colour = board.colour_of(square)
    state, price = pay(state, seat, BANK, board.module_on(state.setup.board, square).price)
    state = with_player(state, seat, modules=_added(state.player.modules, colour, 1))
    state = replace(state, stock=_added(state.stock, colour, -1))
    return end_turn(tell(state, "buys", seat, square=square, amount=price))


def _added(counts: tuple[int, ...], colour: int, change: int) -> tuple[int, ...]:
    return tuple(count + change * (each == colour) for each, count in enumerate(counts))
