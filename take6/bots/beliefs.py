"""What the cards shown so far say about each opponent's style, and about the cards they hold.

A style is a number q. Sort a hand from the safest card to the riskiest: the player picks the
card of rank k with a chance proportional to q**k. So 0 is always the safest, and 1 is any card.
Each card that was passed over for a riskier one thus multiplies a hand's likelihood by q.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tables.rules import Seat
from take6.bots.playouts import Board
from take6.cards import HAND_SIZE, HIGHEST_CARD, Card
from take6.state import View

STYLES = np.array([0.001, 0.5, 1.0])
PRIOR = np.array([0.35, 0.3, 0.35])


class Belief(NamedTuple):
    styles: NDArray[np.float64]  # the chance of each of STYLES
    holding: NDArray[np.float64]  # by style and unseen card: how likely it is to be held


def unseen_cards(view: View) -> list[Card]:
    seen = set(view.hand).union(*view.rows)
    for turn in view.turns:
        seen.update(*turn.rows, (play.card for play in turn.plays))
    return [card for card in range(1, view.highest_card + 1) if card not in seen]


def about_opponents(view: View) -> dict[Seat, Belief]:
    unseen = unseen_cards(view)
    risks = np.zeros((len(view.turns), HIGHEST_CARD + 1), dtype=np.int64)
    picks = np.zeros((len(view.totals), len(view.turns)), dtype=np.int64)
    deck = np.arange(HIGHEST_CARD + 1, dtype=np.uint16)
    for number, turn in enumerate(view.turns):
        risks[number] = Board(turn.rows, (1,)).risks(deck).astype(np.int64) * len(deck) + deck
        for play in turn.plays:
            picks[play.seat, number] = play.card
    opponents = [seat for seat in range(len(picks)) if seat != view.seat]
    return {seat: _belief(picks[seat], risks, unseen) for seat in opponents}


def _belief(picks: NDArray[np.int64], risks: NDArray[np.int64], unseen: list[Card]) -> Belief:
    turns = np.arange(len(picks))
    was_safer = risks < risks[turns, picks][:, None]  # by turn and card
    holding = STYLES[:, None] ** was_safer[:, unseen].sum(axis=0)
    # A later pick is known to have been in the hand at every earlier turn.
    passed_over = np.triu(was_safer[:, picks]).sum()
    ranks_total = np.cumsum(STYLES[:, None] ** np.arange(HAND_SIZE), axis=1)
    likelihood = STYLES**passed_over / ranks_total[:, HAND_SIZE - 1 - turns].prod(axis=1)
    if still_held := HAND_SIZE - len(picks):
        likelihood *= holding.mean(axis=1) ** still_held
    posterior = PRIOR * likelihood
    return Belief(posterior / posterior.sum(), holding)


def imagine_deals(
    view: View, count: int, chance: np.random.Generator
) -> tuple[NDArray[np.uint16], NDArray[np.float64]]:
    """Hands by (place in hand, seat, deal), and styles by (seat, deal), that fit the view."""
    unseen = np.array(unseen_cards(view), dtype=np.uint16)
    size, seats = len(view.hand), len(view.totals)
    hands = np.empty((size, seats, count), dtype=np.uint16)
    hands[:] = np.array(view.hand)[:, None, None]
    styles = np.zeros((seats, count))
    if not size:
        return hands, styles
    dealt = np.zeros((count, len(unseen)), dtype=np.float32)
    for seat, belief in about_opponents(view).items():
        style = chance.choice(len(STYLES), size=count, p=belief.styles)
        styles[seat] = STYLES[style]
        # A weighted draw without replacement: the first cards home in an exponential race.
        slowness = (1 / belief.holding).astype(np.float32)
        race = chance.standard_exponential(dealt.shape, dtype=np.float32) * slowness[style] + dealt
        held = np.sort(race.argpartition(size - 1, axis=1)[:, :size], axis=1)
        np.put_along_axis(dealt, held, np.inf, axis=1)
        hands[:, seat] = unseen[held].T
    return hands, styles
