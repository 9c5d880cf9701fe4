"""After a game: a player's costliest pick, and what the strong bot would have played."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from tables.rules import Action, Context, Seat
from take6 import cards, rules
from take6.bots import search
from take6.cards import Card, Rows
from take6.state import Pick, State, Turn

Move = tuple[Action | None, Context, State]  # with the state that it led to


class Outlook(Struct, frozen=True):
    card: Card
    bulls: float  # expected, from this pick to the end of the round


class Review(Struct, frozen=True):
    round: int
    turn: int
    rows: Rows
    card: Card
    bulls: int
    strong_card: Card
    strong_bulls: int  # in that turn, had the others picked as they did
    hand: tuple[Outlook, ...]


def costliest_pick(moves: Iterable[Move], seat: Seat) -> Review | None:
    """None if no pick took a bull. A round's last card is forced, so it is not a pick."""
    picks = [(state, turn) for state, turn in _own_turns(moves, seat) if len(state.hands[seat]) > 1]
    if not picks:
        return None
    state, turn = max(picks, key=lambda pick: _bulls_of(seat, pick[1]))
    if not _bulls_of(seat, turn):
        return None
    forecasts = search.weigh_cards(rules.view(state, seat), "review")
    advice = search.best(forecasts)
    return Review(
        round=state.round,
        turn=len(state.turns) + 1,
        rows=state.rows,
        card=next(play.card for play in turn.plays if play.seat == seat),
        bulls=_bulls_of(seat, turn),
        strong_card=advice,
        strong_bulls=_bulls_of(seat, _with_another_pick(turn, seat, advice)),
        hand=tuple(Outlook(card, round(each.own, 1)) for card, each in forecasts.items()),
    )


def _own_turns(moves: Iterable[Move], seat: Seat) -> Iterator[tuple[State, Turn]]:
    """The turns whose card the person chose, each as placed, after the state in which it began."""
    began, picked = None, False
    for action, context, state in moves:
        # Only what a person sends has a time of sending: the clock and a covering bot have none.
        picked |= isinstance(action, Pick) and context.seat == seat and context.sent > 0
        if began is None:
            began = state
        elif state.phase != "choosing" and state.hands != began.hands:
            placed = state.turns[-1] if state.turns else state.closing_turn
            assert placed is not None
            if picked:
                yield began, placed
            began, picked = state, False


def _bulls_of(seat: Seat, turn: Turn) -> int:
    return sum(cards.bulls(play.taken) for play in turn.plays if play.seat == seat)


def _with_another_pick(turn: Turn, seat: Seat, card: Card) -> Turn:
    shown = rules.show(turn.rows, {play.seat: play.card for play in turn.plays} | {seat: card})
    lowest = turn.plays[0]
    if shown.plays[0].card == lowest.card and lowest.row is not None:
        return rules.place_all(shown, lowest.row)[0]
    return rules.place_all(shown, cards.cheapest_row(turn.rows))[0]
