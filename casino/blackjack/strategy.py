"""The player who plays well, whose losses are a table's stated edge.

It plans against the table's dealer as if it sat alone, from its first two cards and the dealer's
open card. Later cards are taken to come with the chances that those three leave.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal

from casino.blackjack.cards import ACE, Points, Variant, best_total, unseen_after
from casino.blackjack.dealer import CLASSIC_STANDS_ON

Play = Literal["hit", "stand", "double"]


def choose(hand: Sequence[Points], upcard: Points, variant: Variant) -> Play:
    plan = _plan(min(hand[:2]), max(hand[:2]), upcard, variant)
    return plan(sum(hand), ACE in hand, len(hand) == 2)


@cache
def _plan(
    first: Points, second: Points, upcard: Points, variant: Variant
) -> Callable[[int, bool, bool], Play]:
    unseen = unseen_after((first, second, upcard))
    chances = [(card, copies / sum(unseen)) for card, copies in enumerate(unseen) if copies]

    def after_a_card(worth: Callable[[int, bool], float], low: int, has_ace: bool) -> float:
        return sum(chance * worth(low + card, has_ace or card == ACE) for card, chance in chances)

    @cache
    def standing_on(ours: int) -> float:
        @cache
        def against(low: int, has_ace: bool) -> float:
            theirs = best_total(low, has_ace)
            if theirs > 21:
                return 1
            settled = (ours > theirs) - (ours < theirs)
            if variant == "exact":
                return min(settled, after_a_card(against, low, has_ace))
            return settled if theirs >= CLASSIC_STANDS_ON else after_a_card(against, low, has_ace)

        def with_hole_card(low: int, has_ace: bool) -> float:
            natural = variant == "classic" and best_total(low, has_ace) == 21
            return -1 if natural else against(low, has_ace)

        return -1 if ours > 21 else after_a_card(with_hole_card, upcard, upcard == ACE)

    def standing(low: int, has_ace: bool) -> float:
        return standing_on(best_total(low, has_ace))

    @cache
    def playing_on(low: int, has_ace: bool) -> float:
        if best_total(low, has_ace) >= 21:
            return standing(low, has_ace)
        return max(standing(low, has_ace), after_a_card(playing_on, low, has_ace))

    @cache
    def best(low: int, has_ace: bool, may_double: bool) -> Play:
        worth: dict[Play, float] = {
            "stand": standing(low, has_ace),
            "hit": after_a_card(playing_on, low, has_ace),
        }
        if may_double:
            worth["double"] = 2 * after_a_card(standing, low, has_ace)
        return max(worth, key=worth.__getitem__)

    return best
