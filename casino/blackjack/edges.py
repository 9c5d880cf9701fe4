"""What `simulate blackjack` measured. docs/casino.md has the commands."""

from typing import NamedTuple

from casino.blackjack.cards import Variant


class Odds(NamedTuple):
    edge: float  # the share of a first bet that a player who plays well loses on average
    variance: float


_EXACT_BY_PLAYERS = {1: Odds(0.12, 0.92), 2: Odds(0.10, 0.93), 3: Odds(0.08, 0.95)}
_CLASSIC = Odds(0.004, 1.23)


def odds(variant: Variant, players: int) -> Odds:
    """The classic dealer ignores the players, so their number does not count there."""
    return _CLASSIC if variant == "classic" else _EXACT_BY_PLAYERS[max(players, 1)]
