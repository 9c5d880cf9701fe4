"""A blackjack table, and what can be done at one."""

from typing import Literal

from msgspec import Struct, field

from casino.blackjack.cards import Card, Outcome, Variant
from casino.blackjack.dealer import Choice
from casino.stakes import Result
from tables.rules import Action, Milliseconds, Seat

BET_STEP = 10  # so that every payout is whole


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    variant: Variant = "exact"


class Constants(Struct, frozen=True):
    """Frozen at set-up. The defaults are for tables that stored none, so they never change."""

    idle_ms: int = 60_000
    betting_ms: int = 25_000
    away_ms: int = 6_000
    turn_ms: int = 30_000
    halves_returned: dict[Outcome, int] = field(
        default_factory=lambda: {"bust": 0, "lost": 0, "tie": 2, "won": 4, "blackjack": 5}
    )


class Bet(Action, frozen=True):
    amount: int


class SitOut(Action, frozen=True):
    """Lets the others play this round without waiting."""


class Hit(Action, frozen=True):
    pass


class Stand(Action, frozen=True):
    pass


class Double(Action, frozen=True):
    pass


class Hand(Struct, frozen=True):
    seat: Seat
    stake: int
    cards: tuple[Card, ...] = ()
    doubled: bool = False
    status: Literal["open", "over", "forfeited"] = "open"


class Finished(Struct, frozen=True):
    """A settled round, all of which is public."""

    number: int
    seed: str
    hands: tuple[Hand, ...]
    outcomes: tuple[Outcome | Literal["forfeited"], ...]
    dealer: tuple[Card, ...]
    choices: tuple[Choice, ...]
    results: tuple[Result, ...]

    @property
    def drawn(self) -> dict[str, object]:
        return {"hands": [hand.cards for hand in self.hands], "dealer": self.dealer}


class State(Struct, frozen=True):
    variant: Variant
    round: int
    seed: str
    seats: tuple[Seat, ...] = ()
    hands: tuple[Hand, ...] = ()
    dealer: tuple[Card, ...] = ()  # empty until the deal
    sitting_out: tuple[Seat, ...] = ()
    # Those who let the last betting clock run out. The others wait only a moment for them.
    away: tuple[Seat, ...] = ()
    clock: Milliseconds | None = None
    last: Finished | None = None
    constants: Constants = Constants()

    @property
    def is_dealt(self) -> bool:
        return bool(self.dealer)

    @property
    def in_turn(self) -> Hand | None:
        waiting = (hand for hand in self.hands if hand.status == "open")
        return next(waiting, None) if self.is_dealt else None

    @property
    def yet_to_bet(self) -> tuple[Seat, ...]:
        decided = {*self.sitting_out, *(hand.seat for hand in self.hands)}
        return () if self.is_dealt else tuple(seat for seat in self.seats if seat not in decided)

    def hand_of(self, seat: Seat | None) -> Hand | None:
        return next((hand for hand in self.hands if hand.seat == seat), None)

    def forfeit(self, seat: Seat | None) -> int:
        """What the seat would lose by leaving now."""
        hand = self.hand_of(seat)
        return hand.stake if hand and hand.status == "open" else 0
