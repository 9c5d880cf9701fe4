"""What a blackjack table shows. The hole card and the seed appear only in a settled round."""

from typing import Any

from casino.blackjack import cards, edges
from casino.blackjack.cards import Card, points
from casino.blackjack.state import BET_STEP, Finished, Hand, State
from casino.chance import fingerprint
from casino.stakes import LARGEST_STAKE, SEATS
from tables.rules import Seat


def view(state: State, seat: Seat | None) -> dict[str, Any]:
    return {
        "variant": state.variant,
        "round": state.round,
        "hash": fingerprint(state.seed),
        "phase": "playing" if state.is_dealt else "betting",
        "players": state.seats,
        "sitting_out": state.sitting_out,
        "turn": state.in_turn.seat if state.in_turn else None,
        "hands": [_hand(hand) for hand in state.hands],
        "dealer": _counted(state.dealer[:1]),
        "bet_step": BET_STEP,
        "largest_bet": LARGEST_STAKE,
        "edges": [edges.odds(state.variant, players + 1).edge for players in range(SEATS)],
        "leave_warning": state.forfeit(seat),
        "last": state.last and _finished(state.last),
    }


def _counted(held: tuple[Card, ...]) -> dict[str, Any]:
    return {"cards": held, "total": cards.total(points(held))}


def _hand(hand: Hand) -> dict[str, Any]:
    return {
        "seat": hand.seat,
        "stake": hand.stake,
        "doubled": hand.doubled,
        "status": hand.status,
        **_counted(hand.cards),
    }


def _finished(last: Finished) -> dict[str, Any]:
    returned = {result.seat: result.returned for result in last.results}
    return {
        "round": last.number,
        "hash": fingerprint(last.seed),
        "seed": last.seed,
        "dealer": _counted(last.dealer),
        "choices": last.choices,
        "hands": [
            {**_hand(hand), "outcome": outcome, "net": returned.get(hand.seat, 0) - hand.stake}
            for hand, outcome in zip(last.hands, last.outcomes, strict=True)
        ],
    }
