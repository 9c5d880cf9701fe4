"""The deck, what a hand counts, and which of two hands wins."""

from collections.abc import Iterable, Sequence
from typing import Literal

from casino.chance import shuffled

Card = str  # its rank and then its suit: "AS", "10H"
Points = int  # 1 for an ace, 10 for a face
Variant = Literal["exact", "classic"]
Outcome = Literal["bust", "lost", "tie", "won", "blackjack"]

ACE: Points = 1
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
POINTS: dict[Card, Points] = {
    rank + suit: min(place, 10) for place, rank in enumerate(RANKS, 1) for suit in "SHDC"
}
# What comes back for each credit staked, in halves.
HALVES_RETURNED: dict[Outcome, int] = {"bust": 0, "lost": 0, "tie": 2, "won": 4, "blackjack": 5}


def deck(seed: str) -> list[Card]:
    return shuffled(POINTS, seed)


def points(cards: Iterable[Card]) -> list[Points]:
    return [POINTS[card] for card in cards]


def best_total(low: int, has_ace: bool) -> int:
    """`low` counts every ace as 1."""
    return low + 10 if has_ace and low <= 11 else low


def total(hand: Sequence[Points]) -> int:
    return best_total(sum(hand), ACE in hand)


def is_natural(hand: Sequence[Points]) -> bool:
    return len(hand) == 2 and total(hand) == 21


def unseen_after(seen: Iterable[Points]) -> list[int]:
    """How many cards are left, indexed by their points."""
    left = [0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 16]
    for card in seen:
        left[card] -= 1
    return left


def outcome(hand: Sequence[Points], dealer: Sequence[Points], variant: Variant) -> Outcome:
    ours, theirs = total(hand), total(dealer)
    if ours > 21:
        return "bust"
    if variant == "classic" and is_natural(hand) != is_natural(dealer):
        return "blackjack" if is_natural(hand) else "lost"
    if theirs > 21 or ours > theirs:
        return "won"
    return "tie" if ours == theirs else "lost"
