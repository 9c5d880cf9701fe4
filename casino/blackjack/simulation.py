"""`simulate blackjack`: measures the house's edge over a player who plays well."""

import random
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Mapping
from math import sqrt
from typing import Any, get_args

from casino.blackjack import cards, dealer, strategy
from casino.blackjack.cards import Points, Variant
from casino.stakes import SEATS

MOST_HANDS = 100_000_000
ROUNDS_PER_REPORT = 50_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--table", choices=get_args(Variant), help="both, if left out")
    parser.add_argument("--seats", type=int, choices=range(1, SEATS + 1), default=1)
    parser.add_argument("--hands", "--rounds", type=_hand_count, default=1_000_000)
    parser.add_argument("--seed", default="1")


def _hand_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_HANDS:
        raise ArgumentTypeError(f"give a whole number from 1 to {MOST_HANDS}")
    return int(text)


def run(options: Mapping[str, Any]) -> dict[str, Any]:
    variants = [options["table"]] if options["table"] else get_args(Variant)
    return {
        "tables": [
            measure(variant, options["seats"], options["hands"], options["seed"])
            for variant in variants
        ]
    }


def measure(variant: Variant, seats: int, hands: int, seed: str) -> dict[str, Any]:
    """Figures are shares of the first bet, before any doubling."""
    chance = random.Random(f"{seed}/{variant}/{seats}")
    deck = cards.points(cards.POINTS)
    rounds = -(-hands // seats)
    won = hand_squares = round_squares = 0.0
    for number in range(1, rounds + 1):
        gains = play_round(_drawing_from(deck.copy(), chance), seats, variant)
        won += sum(gains)
        round_squares += sum(gains) ** 2
        hand_squares += sum(gain * gain for gain in gains)
        if number % ROUNDS_PER_REPORT == 0 and sys.stderr.isatty():
            print(f"{variant}: {number / rounds:.0%}", end="\r", file=sys.stderr)
    mean = won / (rounds * seats)
    # Hands of one round share a dealer, so it is rounds that are independent.
    round_variance = round_squares / rounds - (won / rounds) ** 2
    return {
        "table": variant,
        "seats": seats,
        "hands": rounds * seats,
        "edge": round(-mean, 5),
        "standard_error": round(sqrt(round_variance / rounds) / seats, 5),
        "variance": round(hand_squares / (rounds * seats) - mean**2, 3),
    }


def _drawing_from(deck: list[Points], chance: random.Random) -> Callable[[], Points]:
    return lambda: deck.pop(int(chance.random() * len(deck)))


def play_round(draw: Callable[[], Points], seats: int, variant: Variant) -> list[float]:
    """Each seat's gain on a bet of 1: the rules' round, without the cost of a state per move."""
    hands = [[draw(), draw()] for _ in range(seats)]
    house = [draw(), draw()]
    stakes = [_play_hand(hand, house[0], draw, variant) for hand in hands]
    rivals = [total for total in map(cards.total, hands) if total <= 21]
    unseen = cards.unseen_after(card for hand in (*hands, house) for card in hand)
    while dealer.draws(house, rivals, unseen, variant):
        house.append(draw())
        unseen[house[-1]] -= 1
    return [
        stake * (cards.HALVES_RETURNED[cards.outcome(hand, house, variant)] / 2 - 1)
        for hand, stake in zip(hands, stakes, strict=True)
    ]


def _play_hand(
    hand: list[Points], upcard: Points, draw: Callable[[], Points], variant: Variant
) -> int:
    """Adds the cards taken to `hand`, and gives the final stake."""
    while cards.total(hand) < 21:
        play = strategy.choose(hand, upcard, variant)
        if play == "stand":
            break
        hand.append(draw())
        if play == "double":
            return 2
    return 1
