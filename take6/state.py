"""The values of a game: its options, its actions, its state and what one seat sees of it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tables.rules import Action, Milliseconds, Seat
from take6.cards import BULLS, Card, Row, Rows

Phase = Literal["picking", "choosing", "over"]

FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
LOWEST_LIMIT, HIGHEST_LIMIT = 1, 200
SHORTEST_CLOCK, LONGEST_CLOCK = 5, 300


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    limit: Annotated[int, Meta(ge=LOWEST_LIMIT, le=HIGHEST_LIMIT)] = 66
    single_round: bool = False
    pick_seconds: Annotated[int, Meta(ge=SHORTEST_CLOCK, le=LONGEST_CLOCK)] = 30
    experts: bool = False


class Constants(Struct, frozen=True):
    """Frozen at set-up. The defaults are for tables that stored none, so they never change."""

    showing_ms: int = 1500
    placing_ms: int = 1200
    scoring_ms: int = 5000


class Pick(Action, frozen=True):
    card: Card


class TakeRow(Action, frozen=True):
    row: int


class TimeUp(Action, frozen=True):
    """The clock makes the safest move for whoever is late."""


class Play(Struct, frozen=True):
    """A card that has been shown. Its `row` is None until it is placed."""

    seat: Seat
    card: Card
    row: int | None = None
    taken: Row = ()


class Turn(Struct, frozen=True):
    rows: Rows  # as they stood when the cards were picked
    plays: tuple[Play, ...]  # from the lowest card to the highest


class State(Struct, frozen=True):
    options: Options
    phase: Phase
    round: int
    hands: tuple[Row, ...]
    rows: Rows
    picks: tuple[Card | None, ...]
    # This round's. While a row is being chosen, the last of them is shown but not placed.
    turns: tuple[Turn, ...]
    # The last turn of the round before, which screens still have to play out after the deal.
    closing_turn: Turn | None
    sheet: tuple[tuple[int, ...], ...]  # bulls by finished round and seat
    due: Milliseconds
    constants: Constants = Constants()


class View(Struct, frozen=True):
    options: Options
    phase: Phase
    round: int
    seat: Seat | None
    hand: Row
    pick: Card | None
    changes: tuple[dict[str, object], ...]  # picks that may replace it, as they are sent
    picked: tuple[bool, ...]
    chooser: Seat | None
    rows: Rows
    turns: tuple[Turn, ...]
    closing_turn: Turn | None
    sheet: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]  # with the round under way
    winners: tuple[Seat, ...]
    highest_card: Card
    bulls: tuple[int, ...] = BULLS
