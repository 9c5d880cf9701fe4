"""What `simulate blackjack` measured. docs/casino.md has the commands."""

from typing import NamedTuple

from casino.blackjack.cards import Variant
from casino.blackjack.state import Hand
from casino.stakes import Prospect
from tables.rules import Seat


class Odds(NamedTuple):
    edge: float  # the share of a first bet that a player who plays well loses on average
    variance: float


_EXACT_BY_PLAYERS = {1: Odds(0.11916, 0.917), 2: Odds(0.10053, 0.939), 3: Odds(0.08895, 0.951)}
_CLASSIC = Odds(0.00498, 1.227)


def odds(variant: Variant, players: int) -> Odds:
    """The classic dealer ignores the players, so their number does not count there."""
    return _CLASSIC if variant == "classic" else _EXACT_BY_PLAYERS[players]


def prospects(variant: Variant, hands: tuple[Hand, ...]) -> dict[Seat, Prospect]:
    edge, variance = odds(variant, len(hands))
    bets = {hand.seat: hand.stake // 2 if hand.doubled else hand.stake for hand in hands}
    return {seat: Prospect(-edge * bet, variance * bet**2) for seat, bet in bets.items()}
