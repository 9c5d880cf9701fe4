"""When the dealer draws. It is given what it has not seen, never the order of the deck.

Its score is the number of players that it beats, less the number who beat it. A player who has
gone over or left has lost whatever it does, and so is not one of its `rivals`.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import factorial
from typing import Literal

from msgspec import Struct

from casino.blackjack.cards import ACE, Points, Variant, best_total, total

CLASSIC_STANDS_ON = 17

Why = Literal[
    "no_rivals", "under_17", "reached_17", "beats_all", "nothing_to_lose", "better", "no_better"
]


class Choice(Struct, frozen=True):
    """One of the dealer's decisions, with what the table shows to explain it."""

    total: int
    draws: bool
    why: Why
    score_standing: int | None = None
    score_drawing: float | None = None


def draws(
    hand: Sequence[Points], rivals: Sequence[int], unseen: Sequence[int], variant: Variant
) -> bool:
    now = total(hand)
    if not rivals or now >= 21:
        return False
    if variant == "classic":
        return now < CLASSIC_STANDS_ON
    # Most positions are one of these two, which need no search of every draw.
    if now > max(rivals):
        return False
    if now < min(rivals):
        return _can_reach(min(rivals), sum(hand), ACE in hand, list(unseen))
    standing, drawing = scores(hand, rivals, unseen)
    return drawing > standing


def choose(
    hand: Sequence[Points], rivals: Sequence[int], unseen: Sequence[int], variant: Variant
) -> Choice:
    now, drawn = total(hand), draws(hand, rivals, unseen, variant)
    if not rivals:
        return Choice(now, drawn, "no_rivals")
    if variant == "classic":
        return Choice(now, drawn, "under_17" if drawn else "reached_17")
    if now > max(rivals):
        return Choice(now, drawn, "beats_all")
    if drawn and now < min(rivals):
        return Choice(now, drawn, "nothing_to_lose")
    standing, drawing = scores(hand, rivals, unseen)
    return Choice(now, drawn, "better" if drawn else "no_better", standing, float(drawing))


def scores(
    hand: Sequence[Points], rivals: Sequence[int], unseen: Sequence[int]
) -> tuple[int, Fraction]:
    """The score for standing, and the expected score for drawing and then playing on at best.

    Scores are summed over every order of the unseen cards, not averaged, so that they stay whole
    numbers and a tie between the two choices is exact.
    """
    score_on = _score_by_total(tuple(rivals))
    best_possible, bust = score_on[21], -len(rivals)
    counts = list(unseen)
    known: dict[tuple[int, ...], int] = {}

    def at_best(low: int, has_ace: bool, left: int) -> int:
        score = score_on[best_total(low, has_ace)]
        if score == best_possible or not left:
            return score * _orders(left)
        key = tuple(counts)
        if key not in known:
            known[key] = max(score * _orders(left), by_drawing(low, has_ace, left))
        return known[key]

    def by_drawing(low: int, has_ace: bool, left: int) -> int:
        summed, busting = 0, left
        for card in range(1, min(10, 21 - low) + 1):
            if copies := counts[card]:
                busting -= copies
                counts[card] -= 1
                summed += copies * at_best(low + card, has_ace or card == ACE, left - 1)
                counts[card] += 1
        return summed + (busting * bust * _orders(left - 1) if busting else 0)

    left = sum(counts)
    return score_on[total(hand)], Fraction(by_drawing(sum(hand), ACE in hand, left), _orders(left))


_orders = cache(factorial)


@cache
def _score_by_total(rivals: tuple[int, ...]) -> list[int]:
    return [sum((ours > theirs) - (ours < theirs) for theirs in rivals) for ours in range(22)]


def _can_reach(goal: int, low: int, has_ace: bool, unseen: list[int]) -> bool:
    """Whether some run of unseen cards brings the hand to `goal` or more, without going over."""
    if best_total(low, has_ace) >= goal:
        return True
    for card in range(min(10, 21 - low), 0, -1):
        if unseen[card]:
            unseen[card] -= 1
            reached = _can_reach(goal, low + card, has_ace or card == ACE, unseen)
            unseen[card] += 1
            if reached:
                return True
    return False
