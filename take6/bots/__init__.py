"""Each bot chooses from one seat's view. With the same view and seed it chooses the same."""

from collections.abc import Sequence
from random import Random

from tables.rules import Action
from take6.bots import search
from take6.cards import cheapest_row, safest_card
from take6.state import Pick, TakeRow, View


def random(view: View, legal: Sequence[Action], seed: str) -> Action:
    if view.phase == "choosing":
        return TakeRow(cheapest_row(view.rows))
    return Pick(Random(seed).choice(view.hand))


def greedy(view: View, legal: Sequence[Action], seed: str) -> Action:
    """The yardstick. It must not change."""
    if view.phase == "choosing":
        return TakeRow(cheapest_row(view.rows))
    return Pick(safest_card(view.hand, view.rows))


def strong(view: View, legal: Sequence[Action], seed: str) -> Action:
    if view.phase == "choosing":
        return TakeRow(search.best(search.weigh_rows(view, seed)))
    if len(view.hand) == 1:
        return Pick(view.hand[0])
    return Pick(search.best(search.weigh_cards(view, seed)))


def sharp(view: View, legal: Sequence[Action], seed: str) -> Action:
    """A step between the two."""
    return Random(seed).choice((greedy, strong))(view, legal, seed)


BOTS = {"strong": strong, "greedy": greedy, "random": random, "sharp": sharp}
