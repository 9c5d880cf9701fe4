"""Chance cards: a few effects, applied in order."""

from msgspec.structs import replace

from modulopoly.edition import ChanceCard, Effect, Kind
from modulopoly.rules import questions, squares
from modulopoly.rules.board import CENTRE, START
from modulopoly.rules.state import BANK, Phase, State, pay, tell, with_player
from modulopoly.rules.turns import end_turn
from tables.chance import Chance
from tables.rules import Seat

COSTS = (Kind.LOSE, Kind.GIVE)
HARM_ONESELF = (*COSTS, Kind.MISS_TURN)
HARM_ANOTHER = (Kind.TAKE, Kind.SEND_TO_START)


def drawn(state: State) -> ChanceCard:
    assert state.card is not None
    return state.setup.chance[state.card]


def targets(state: State) -> list[Seat | None]:
    """Whom the card can be played on: [None] if it needs nobody, [] if it is beyond one's means."""
    card = drawn(state)
    cost = sum(effect.amount for effect in card.effects if effect.kind in COSTS)
    if card.optional and cost > state.player.points:
        return []
    if not any(effect.kind in (Kind.GIVE, *HARM_ANOTHER) for effect in card.effects):
        return [None]
    return [seat for seat in range(len(state.players)) if seat != state.current]


def play(state: State, target: Seat | None, dice: Chance) -> State:
    card, seat = drawn(state), state.current
    other = seat if target is None else target
    state = replace(state, card=None)
    effects = card.effects
    # What a player chooses to pay is no harm, so a protection does not make it free.
    if not card.optional:
        state, effects = _shield(state, seat, effects, HARM_ONESELF)
    state, effects = _shield(state, other, effects, HARM_ANOTHER)
    for effect in effects:
        match effect.kind:
            case Kind.ROLL_AGAIN:
                return replace(state, phase=Phase.ROLL_AGAIN)
            case Kind.MOVE:
                return squares.walk(state, effect.amount, dice)
            case Kind.QUESTION:
                return questions.ask(state, dice)
        state = _apply(state, effect, seat, other)
    return end_turn(state)


def _shield(
    state: State, seat: Seat, effects: tuple[Effect, ...], harms: tuple[Kind, ...]
) -> tuple[State, tuple[Effect, ...]]:
    """Spends one of the seat's protections on all that the card would do to them."""
    harmless = tuple(effect for effect in effects if effect.kind not in harms)
    held = state.players[seat].protections
    if not held or harmless == effects:
        return state, effects
    return tell(with_player(state, seat, protections=held - 1), "protected", seat), harmless


def _apply(state: State, effect: Effect, seat: Seat, other: Seat) -> State:
    player = state.players[seat]
    match effect.kind:
        case Kind.MISS_TURN:
            state = with_player(state, seat, turns_to_miss=player.turns_to_miss + 1)
            return tell(state, "will_miss", seat)
        case Kind.PROTECTION:
            return tell(with_player(state, seat, protections=player.protections + 1), "keeps", seat)
        case Kind.SEND_TO_START:
            if state.players[other].square == CENTRE:
                return tell(state, "out_of_reach", other)
            state = with_player(state, other, square=START)
            return tell(state, "sent_back", other, other=seat, path=(START,))
    payer, payee = {
        Kind.GAIN: (BANK, seat),
        Kind.LOSE: (seat, BANK),
        Kind.GIVE: (seat, other),
        Kind.TAKE: (other, seat),
    }[effect.kind]
    state, paid = pay(state, payer, payee, effect.amount)
    return tell(state, effect.kind.value, seat, other=other, amount=paid)
