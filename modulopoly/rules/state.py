"""The state of a game, and the smallest changes to it."""

from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from modulopoly.edition import Board, ChanceCard, Question
from modulopoly.rules.board import ALL_POINTS, CARDS_OF_A_COLOUR, COLOURS, START
from tables.rules import Milliseconds, Seat

EVENTS_KEPT = 14
BANK = None


class Setup(Struct, frozen=True):
    """The edition as it was when play started."""

    name: str
    language: str
    board: Board
    chance: tuple[ChanceCard, ...]
    questions: tuple[Question, ...]
    seconds: int = 60
    bots: tuple[Seat, ...] = ()


class Constants(Struct, frozen=True):
    """Frozen at set-up. The defaults are for tables that stored none, so they never change."""

    all_points: int = 34_000
    cards_of_a_colour: int = 9
    least_roll_to_pass: int = 4
    quick_move_ms: int = 700


class Phase(StrEnum):
    PAWN = "pawn"
    ROLL = "roll"
    ROLL_AGAIN = "roll_again"
    BUY = "buy"
    CHANCE = "chance"
    ANSWER = "answer"
    CHOOSE = "choose"
    JUDGE = "judge"
    EXAM_ROLL = "exam_roll"
    RETURN = "return"
    OVER = "over"


class Player(Struct, frozen=True):
    points: int = 0
    pawn: int | None = None
    square: int = START
    modules: tuple[int, ...] = (0,) * COLOURS
    protections: int = 0
    turns_to_miss: int = 0


class Asking(Struct, frozen=True):
    question: int
    seat: Seat
    reader: Seat
    exam: bool
    order: tuple[int, ...]  # the choices, shuffled
    helped: bool = False
    given: str = ""


class Verdict(Struct, frozen=True):
    asking: Asking
    right: bool
    earned: int


class Event(Struct, frozen=True, omit_defaults=True):
    """Something that everybody saw happen."""

    serial: int
    kind: str
    seat: Seat
    other: Seat | None = None
    amount: int | None = None
    square: int | None = None
    path: tuple[int, ...] = ()


class State(Struct, frozen=True):
    setup: Setup
    players: tuple[Player, ...]
    since: Milliseconds
    bank: int = ALL_POINTS
    stock: tuple[int, ...] = (CARDS_OF_A_COLOUR,) * COLOURS
    phase: Phase = Phase.PAWN
    current: Seat = 0
    turns: int = 0
    prompt: int = 0  # counts the decisions asked for
    die: int | None = None
    chance_pile: tuple[int, ...] = ()
    question_pile: tuple[int, ...] = ()
    withdrawn: tuple[int, ...] = ()
    card: int | None = None
    asking: Asking | None = None
    verdict: Verdict | None = None
    opening_rolls: tuple[dict[Seat, int], ...] = ()
    events: tuple[Event, ...] = ()
    quick_moves: int = 0  # in a row, by people, each sooner than a screen can be read
    constants: Constants = Constants()

    @property
    def player(self) -> Player:
        return self.players[self.current]

    def left_of(self, seat: Seat) -> Seat:
        return (seat + 1) % len(self.players)

    def right_of(self, seat: Seat) -> Seat:
        return (seat - 1) % len(self.players)


def with_player(state: State, seat: Seat, **changes: Any) -> State:
    players = list(state.players)
    players[seat] = replace(players[seat], **changes)
    return replace(state, players=tuple(players))


def tell(state: State, kind: str, seat: Seat, **details: Any) -> State:
    serial = state.events[-1].serial + 1 if state.events else 1
    event = Event(serial, kind, seat, **details)
    return replace(state, events=(*state.events[1 - EVENTS_KEPT :], event))


def pay(state: State, payer: Seat | None, payee: Seat | None, amount: int) -> tuple[State, int]:
    """Moves as much of `amount` as the payer has, and says how much that was."""
    amount = min(amount, state.bank if payer is BANK else state.players[payer].points)
    for holder, change in ((payer, -amount), (payee, amount)):
        if holder is BANK:
            state = replace(state, bank=state.bank + change)
        else:
            state = with_player(state, holder, points=state.players[holder].points + change)
    return state, amount
