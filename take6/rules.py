"""¡Toma 6!, by Wolfgang Kramer."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from tables.chance import Chance
from tables.rules import (
    Absence,
    Action,
    Context,
    Deadline,
    Milliseconds,
    Refused,
    Seat,
    Step,
    gettext_noop,
)
from take6 import cards
from take6.cards import HAND_SIZE, HIGHEST_CARD, ROW_COUNT, Card, Rows
from take6.state import Constants, Options, Pick, Play, State, TakeRow, TimeUp, Turn, View

# Screens play a turn out after the server has settled it. The clock allows for that.
SHOWING_MS = 1500
PLACING_MS = 1200
SCORING_MS = 5000

Value = TypeVar("Value")


def setup(options: Options, seats: tuple[Seat, ...], context: Context) -> State:
    hands, rows = _deal(options, len(seats), context.seed)
    constants = context.frozen(Constants)
    return State(
        options=options,
        phase="picking",
        round=1,
        hands=hands,
        rows=rows,
        picks=(None,) * len(seats),
        turns=(),
        closing_turn=None,
        sheet=(),
        due=_due(options, context, constants.showing_ms),
        constants=constants,
    )


def apply(state: State, action: Action, context: Context) -> Step[State]:
    if state.phase == "over":
        raise Refused("game_over", gettext_noop("The game is over."))
    match action:
        case Pick(card) if context.seat is not None:
            return Step(_pick(state, context.seat, card, context))
        case TakeRow(row) if context.seat is not None:
            return Step(_take_row(state, context.seat, row, context))
        case Absence(ms):
            return Step(replace(state, due=state.due + ms))
        case TimeUp():
            return Step(_play_for_the_late(state, context))
    raise Refused("not_seated", gettext_noop("Only the players at this table can do that."))


def legal(state: State, seat: Seat | None) -> Sequence[Action]:
    """Changes of pick are left out, or a program that sends whatever is legal would never rest."""
    if seat is not None and state.phase == "picking" and state.picks[seat] is None:
        return [Pick(card) for card in state.hands[seat]]
    if seat is not None and seat == chooser(state):
        return [TakeRow(row) for row in range(ROW_COUNT)]
    return []


def view(state: State, seat: Seat | None) -> View:
    return View(
        options=state.options,
        phase=state.phase,
        round=state.round,
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        pick=None if seat is None else state.picks[seat],
        changes=_changes(state, seat),
        picked=tuple(pick is not None for pick in state.picks),
        chooser=chooser(state),
        rows=state.rows,
        turns=state.turns,
        closing_turn=state.closing_turn,
        sheet=state.sheet,
        totals=totals(state),
        winners=winners(state),
        highest_card=highest_card(state.options, len(state.hands)),
    )


def turn(state: State, action: Action) -> str:
    return f"{state.round}.{len(state.turns)}.{state.phase}"


def deadline(state: State) -> Deadline | None:
    return None if is_over(state) else Deadline(state.due, TimeUp())


def waiting_on(state: State) -> Sequence[Seat]:
    if state.phase == "picking":
        return [seat for seat, pick in enumerate(state.picks) if pick is None]
    seat = chooser(state)
    return [] if seat is None else [seat]


def is_over(state: State) -> bool:
    return state.phase == "over"


def highest_card(options: Options, players: int) -> Card:
    return HAND_SIZE * players + ROW_COUNT if options.experts else HIGHEST_CARD


def chooser(state: State) -> Seat | None:
    """Only a turn's lowest card can be below every row, since it then starts one."""
    return state.turns[-1].plays[0].seat if state.phase == "choosing" else None


def totals(state: State) -> tuple[int, ...]:
    rounds = state.sheet if is_over(state) else (*state.sheet, _bulls_this_round(state))
    return tuple(sum(column) for column in zip(*rounds, strict=True))


def winners(state: State) -> tuple[Seat, ...]:
    if not is_over(state):
        return ()
    scores = totals(state)
    return tuple(seat for seat, score in enumerate(scores) if score == min(scores))


def place_all(shown: Turn, chosen_row: int) -> tuple[Turn, Rows]:
    """The turn with its cards placed, and the rows that it leaves."""
    rows, plays = shown.rows, []
    for play in shown.plays:
        row = cards.row_for(play.card, rows)
        if row is None:
            row = chosen_row
        rows, taken = cards.place(play.card, row, rows)
        plays.append(Play(play.seat, play.card, row, taken))
    return Turn(shown.rows, tuple(plays)), rows


def show(rows: Rows, picks: dict[Seat, Card]) -> Turn:
    in_order = sorted(picks.items(), key=lambda pick: pick[1])
    return Turn(rows, tuple(Play(seat, card) for seat, card in in_order))


def _changes(state: State, seat: Seat | None) -> tuple[dict[str, object], ...]:
    if seat is None or state.picks[seat] is None:
        return ()
    others = (Pick(card) for card in state.hands[seat] if card != state.picks[seat])
    return tuple({**to_builtins(pick), "turn": turn(state, pick)} for pick in others)


def _deal(options: Options, players: int, seed: str) -> tuple[Rows, Rows]:
    deck = list(range(1, highest_card(options, players) + 1))
    Chance(seed).shuffle(deck)
    hands = tuple(tuple(sorted(deck.pop() for _ in range(HAND_SIZE))) for _ in range(players))
    return hands, tuple((deck.pop(),) for _ in range(ROW_COUNT))


def _due(options: Options, context: Context, allowance: Milliseconds) -> Milliseconds:
    return context.now + allowance + options.pick_seconds * 1000


def _with(values: tuple[Value, ...], index: int, value: Value) -> tuple[Value, ...]:
    return (*values[:index], value, *values[index + 1 :])


def _pick(state: State, seat: Seat, card: Card, context: Context) -> State:
    if state.phase != "picking":
        message = gettext_noop("The cards have been shown. A row must be chosen first.")
        raise Refused("cards_shown", message)
    if card not in state.hands[seat]:
        raise Refused("not_in_hand", gettext_noop("That card is not in your hand."))
    state = replace(state, picks=_with(state.picks, seat, card))
    return state if waiting_on(state) else _show_picks(state, context)


def _show_picks(state: State, context: Context) -> State:
    shown = show(state.rows, {seat: card for seat, card in enumerate(state.picks) if card})
    state = replace(
        state,
        hands=tuple(tuple(c for c in hand if c not in state.picks) for hand in state.hands),
        picks=(None,) * len(state.picks),
        turns=(*state.turns, shown),
    )
    row = cards.row_for(shown.plays[0].card, state.rows)
    if row is None:
        due = _due(state.options, context, state.constants.showing_ms)
        return replace(state, phase="choosing", due=due)
    return _end_turn(state, row, context)


def _take_row(state: State, seat: Seat, row: int, context: Context) -> State:
    if seat != chooser(state):
        raise Refused("not_choosing", gettext_noop("You have no row to choose now."))
    if row not in range(ROW_COUNT):
        raise Refused("no_such_row", gettext_noop("There is no such row."))
    return _end_turn(state, row, context)


def _play_for_the_late(state: State, context: Context) -> State:
    if state.phase == "choosing":
        return _end_turn(state, cards.cheapest_row(state.rows), context)
    picks = tuple(
        pick or cards.safest_card(hand, state.rows)
        for pick, hand in zip(state.picks, state.hands, strict=True)
    )
    return _show_picks(replace(state, picks=picks), context)


def _end_turn(state: State, first_row: int, context: Context) -> State:
    placed, rows = place_all(state.turns[-1], first_row)
    playing_out = state.constants.showing_ms + state.constants.placing_ms * len(placed.plays)
    due = _due(state.options, context, playing_out)
    state = replace(state, phase="picking", rows=rows, turns=(*state.turns[:-1], placed), due=due)
    return state if state.hands[0] else _end_round(state, context)


def _end_round(state: State, context: Context) -> State:
    is_last = state.options.single_round or max(totals(state)) >= state.options.limit
    state = replace(state, sheet=(*state.sheet, _bulls_this_round(state)))
    if is_last:
        return replace(state, phase="over")
    hands, rows = _deal(state.options, len(state.hands), context.seed)
    return replace(
        state,
        round=state.round + 1,
        hands=hands,
        rows=rows,
        turns=(),
        closing_turn=state.turns[-1],
        due=state.due + state.constants.scoring_ms,
    )


def _bulls_this_round(state: State) -> tuple[int, ...]:
    taken = [0] * len(state.hands)
    for played in state.turns:
        for play in played.plays:
            taken[play.seat] += cards.bulls(play.taken)
    return tuple(taken)
