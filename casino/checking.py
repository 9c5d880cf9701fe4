"""Redoes a past round from its seed, and compares that with what the table showed."""

from typing import NamedTuple

from casino.blackjack import cards
from casino.blackjack.cards import Card
from casino.models import GameKey, Round
from casino.roulette import wheel


class Dealt(NamedTuple):
    shown: Card
    from_seed: Card
    player: int | None  # counted from 1 in the order of play; None for the dealer


def deal(played: Round) -> list[Dealt]:
    """Two cards to each player, two to the dealer, and then what each of them drew in turn."""
    hands = [*enumerate(played.drawn["hands"], 1), (None, played.drawn["dealer"])]
    first = [(card, player) for player, hand in hands for card in hand[:2]]
    later = [(card, player) for player, hand in hands for card in hand[2:]]
    return [
        Dealt(card, from_seed, player)
        for (card, player), from_seed in zip(first + later, cards.deck(played.seed), strict=False)
    ]


def follows_from_seed(played: Round) -> bool:
    if played.game == GameKey.ROULETTE:
        return wheel.spin(played.seed) == played.drawn["pocket"]
    return all(card.shown == card.from_seed for card in deal(played))
