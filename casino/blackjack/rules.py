"""Blackjack: bets, the deal, each player's turn, the dealer's, and the payout."""

from msgspec.structs import replace

from casino import stakes
from casino.blackjack import cards, dealer
from casino.blackjack.cards import Card, Outcome, points
from casino.blackjack.state import (
    BET_STEP,
    Bet,
    Constants,
    Double,
    Finished,
    Hand,
    Hit,
    Options,
    SitOut,
    Stand,
    State,
)
from casino.blackjack.view import view as view
from casino.chance import round_seed
from casino.stakes import Result, TimeUp
from tables.rules import (
    Absence,
    Action,
    Context,
    Deadline,
    Join,
    Leave,
    Refused,
    Seat,
    Step,
    gettext_noop,
)

IDLE_MS = 60_000  # while nobody has bet
BETTING_MS = 25_000  # from the first bet
AWAY_MS = 6_000
TURN_MS = 30_000


def setup(options: Options, seats: tuple[Seat, ...], context: Context) -> State:
    constants = context.frozen(Constants)
    empty = State(options.variant, round=0, seed="", seats=seats, constants=constants)
    return _new_round(empty, context)


def apply(state: State, action: Action, context: Context) -> Step[State]:
    if isinstance(action, Absence):
        return Step(replace(state, clock=state.clock and state.clock + action.ms))
    step = _act(state, action, context)
    state = step.state if step.state.is_dealt else _deal_when_ready(step.state, context)
    if not state.is_dealt or state.in_turn:
        return Step(state, step.payments)
    last = _finish(state)
    payments = step.payments + stakes.settle_with_house(last.results)
    return Step(_new_round(replace(state, last=last), context), payments)


def _act(state: State, action: Action, context: Context) -> Step[State]:
    if isinstance(action, TimeUp):
        return Step(_time_up(state, context))
    if isinstance(action, Join) and context.seat is not None:
        return Step(_join(state, context.seat, context))
    seat = stakes.seated(context.seat, state.seats)
    state = replace(state, away=stakes.without(state.away, seat))
    match action:
        case Leave():
            return _leave(state, seat, context)
        case Bet(amount):
            return _bet(state, seat, amount, context)
        case SitOut():
            _check_may_bet(state, seat)
            return Step(replace(state, sitting_out=(*state.sitting_out, seat)))
    return _play(state, seat, action, context)


def _join(state: State, seat: Seat, context: Context) -> State:
    return replace(
        state,
        seats=(*state.seats, seat),
        clock=state.clock or context.now + state.constants.idle_ms,
    )


def _leave(state: State, seat: Seat, context: Context) -> Step[State]:
    forfeit, hand = state.forfeit(seat), state.hand_of(seat)
    state = replace(state, seats=stakes.without(state.seats, seat))
    if hand and not state.is_dealt:
        state = replace(state, hands=tuple(each for each in state.hands if each != hand))
    elif hand and forfeit:
        state = _with_hand(state, replace(hand, status="forfeited"), context)
    return Step(state, stakes.to_house(forfeit))


def _check_may_bet(state: State, seat: Seat) -> None:
    if state.is_dealt:
        message = gettext_noop("The cards are dealt. You can bet in the next round.")
        raise Refused("bets_closed", message)
    if state.hand_of(seat):
        raise Refused("already_bet", gettext_noop("You have already bet in this round."))
    if seat in state.sitting_out:
        raise Refused("sitting_out", gettext_noop("You are sitting this round out."))


def _bet(state: State, seat: Seat, amount: int, context: Context) -> Step[State]:
    _check_may_bet(state, seat)
    stakes.check_amount(amount, step=BET_STEP)
    hands = tuple(sorted((*state.hands, Hand(seat, amount)), key=lambda hand: hand.seat))
    clock = state.clock if state.hands else context.now + state.constants.betting_ms
    return Step(replace(state, hands=hands, clock=clock), stakes.stake(seat, amount))


def _play(state: State, seat: Seat, action: Action, context: Context) -> Step[State]:
    hand = state.in_turn
    if hand is None or hand.seat != seat:
        raise Refused("not_your_turn", gettext_noop("It is not your turn."))
    if isinstance(action, Stand):
        return Step(_with_hand(state, replace(hand, status="over"), context))
    held = (*hand.cards, _undealt(state)[0])
    if isinstance(action, Hit):
        return Step(_with_hand(state, _holding(hand, held), context))
    if len(hand.cards) > 2:
        message = gettext_noop("You can double only on your first two cards.")
        raise Refused("too_late_to_double", message)
    doubled = Hand(seat, 2 * hand.stake, held, doubled=True, status="over")
    return Step(_with_hand(state, doubled, context), stakes.stake(seat, hand.stake))


def _time_up(state: State, context: Context) -> State:
    if hand := state.in_turn:
        return _with_hand(state, replace(hand, status="over"), context)
    state = replace(state, away=state.yet_to_bet)
    if state.hands:
        return _deal(state, context)
    return replace(state, sitting_out=(), clock=context.now + state.constants.idle_ms)


def _deal_when_ready(state: State, context: Context) -> State:
    if not state.seats:
        return replace(state, clock=None, sitting_out=())
    if not state.yet_to_bet:
        return _deal(state, context) if state.hands else replace(state, sitting_out=())
    if state.hands and state.clock and set(state.yet_to_bet) <= set(state.away):
        return replace(state, clock=min(state.clock, context.now + state.constants.away_ms))
    return state


def _deal(state: State, context: Context) -> State:
    deck = iter(cards.deck(state.seed))
    hands = tuple(_holding(hand, (next(deck), next(deck))) for hand in state.hands)
    return replace(
        state,
        hands=hands,
        dealer=(next(deck), next(deck)),
        clock=context.now + state.constants.turn_ms,
    )


def _holding(hand: Hand, held: tuple[Card, ...]) -> Hand:
    return replace(hand, cards=held, status="over" if cards.total(points(held)) >= 21 else "open")


def _with_hand(state: State, hand: Hand, context: Context) -> State:
    was_in_turn = state.in_turn == state.hand_of(hand.seat)
    hands = tuple(hand if each.seat == hand.seat else each for each in state.hands)
    return replace(
        state,
        hands=hands,
        clock=context.now + state.constants.turn_ms if was_in_turn else state.clock,
    )


def _undealt(state: State) -> list[Card]:
    dealt = len(state.dealer) + sum(len(hand.cards) for hand in state.hands)
    return cards.deck(state.seed)[dealt:]


def _finish(state: State) -> Finished:
    held, choices = _play_dealer(state)
    outcomes = {
        hand: cards.outcome(points(hand.cards), points(held), state.variant)
        for hand in state.hands
        if hand.status != "forfeited"
    }
    return Finished(
        number=state.round,
        seed=state.seed,
        hands=state.hands,
        outcomes=tuple(outcomes.get(hand, "forfeited") for hand in state.hands),
        dealer=held,
        choices=choices,
        results=tuple(_result(state, hand, outcome) for hand, outcome in outcomes.items()),
    )


def _play_dealer(state: State) -> tuple[tuple[Card, ...], tuple[dealer.Choice, ...]]:
    on_table = [card for hand in state.hands for card in hand.cards]
    totals = [cards.total(points(hand.cards)) for hand in state.hands if hand.status == "over"]
    rivals = [total for total in totals if total <= 21]
    deck, held, choices = iter(_undealt(state)), list(state.dealer), []
    while cards.total(points(held)) <= 21:
        unseen = cards.unseen_after(points(on_table + held))
        choices.append(dealer.choose(points(held), rivals, unseen, state.variant))
        if not choices[-1].draws:
            break
        held.append(next(deck))
    return tuple(held), tuple(choices)


def _result(state: State, hand: Hand, outcome: Outcome) -> Result:
    return Result(hand.seat, hand.stake, hand.stake * state.constants.halves_returned[outcome] // 2)


def _new_round(state: State, context: Context) -> State:
    return State(
        variant=state.variant,
        round=state.round + 1,
        seed=round_seed(context.seed, state.round + 1),
        seats=state.seats,
        away=tuple(seat for seat in state.away if seat in state.seats),
        clock=context.now + state.constants.idle_ms if state.seats else None,
        last=state.last,
        constants=state.constants,
    )


def legal(state: State, seat: Seat | None) -> list[Action]:
    if seat in state.yet_to_bet:
        return [Bet(BET_STEP), SitOut()] if len(state.seats) > 1 else [Bet(BET_STEP)]
    hand = state.in_turn
    if hand is None or hand.seat != seat:
        return []
    return [Stand(), Hit(), Double()] if len(hand.cards) == 2 else [Stand(), Hit()]


def cost(state: State, action: Action, seat: Seat | None) -> int:
    if isinstance(action, Double) and (hand := state.hand_of(seat)):
        return hand.stake
    return action.amount if isinstance(action, Bet) else 0


def turn(state: State, action: Action) -> str:
    if isinstance(action, Bet | SitOut):
        return f"{state.round}"
    hand = state.in_turn
    return f"{state.round}.{hand.seat}.{len(hand.cards)}" if hand else ""


def deadline(state: State) -> Deadline | None:
    return Deadline(state.clock, TimeUp()) if state.clock else None


def waiting_on(state: State) -> tuple[Seat, ...]:
    return (state.in_turn.seat,) if state.in_turn else state.yet_to_bet


def held(state: State) -> dict[Seat, int]:
    return {hand.seat: hand.stake for hand in state.hands if hand.status != "forfeited"}


def is_over(state: State) -> bool:
    return False
