from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casino.blackjack import cards, dealer


@pytest.mark.parametrize(
    ("hand", "total"),
    [([1, 1, 9], 21), ([1, 6, 10], 17), ([1, 1], 12), ([1, 10], 21), ([10, 10, 2], 22)],
)
def test_an_ace_counts_11_unless_that_passes_21(hand, total):
    assert cards.total(hand) == total


@pytest.mark.parametrize(
    ("players", "hand", "draws", "why"),
    [
        ([[10, 3]], [10, 4], False, "beats_all"),
        ([[10, 9]], [10, 8], True, "nothing_to_lose"),
        ([[10, 9]], [10, 9], False, "no_better"),
        ([[10, 4], [10, 5], [10, 10]], [10, 6], False, "no_better"),
        ([[10, 4], [10, 5], [10, 6]], [8, 6], True, "better"),
    ],
)
def test_the_rule_books_table(players, hand, draws, why):
    unseen = cards.unseen_after(card for each in (*players, hand) for card in each)

    choice = dealer.choose(hand, [cards.total(each) for each in players], unseen, "exact")

    assert (choice.draws, choice.why) == (draws, why)


def test_it_stands_when_no_card_left_can_help():
    assert not dealer.draws([10, 10], [21], cards.unseen_after([1, 1, 1, 1, 10, 10]), "exact")
    assert dealer.draws([10, 10], [21], cards.unseen_after([1, 1, 1, 10, 10]), "exact")


def test_it_stands_when_drawing_is_worth_exactly_the_same():
    one_two_and_one_ten = [0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1]

    assert dealer.scores([10, 9], [19], one_two_and_one_ten) == (0, 0)
    assert not dealer.draws([10, 9], [19], one_two_and_one_ten, "exact")


@pytest.mark.parametrize(("hand", "draws"), [([10, 6], True), ([10, 7], False), ([1, 6], False)])
def test_the_classic_dealer_stands_on_every_17(hand, draws):
    for rivals in ([12], [20]):
        assert dealer.draws(hand, rivals, cards.unseen_after(hand), "classic") == draws


def score(hand, rivals):
    totals = [sum(hand) + extra for extra in ((0, 10) if 1 in hand else (0,))]
    ours = max((total for total in totals if total <= 21), default=0)
    return sum(ours > theirs for theirs in rivals) - sum(ours < theirs for theirs in rivals)


def best_over(orders, hand, rivals):
    """The most that a dealer who cannot tell these decks apart can score over all of them."""
    standing = score(hand, rivals) * len(orders)
    if sum(hand) > 21 or not orders[0]:
        return standing
    return max(standing, drawing_over(orders, hand, rivals))


def drawing_over(orders, hand, rivals):
    return sum(
        best_over([order[1:] for order in orders if order[0] == top], [*hand, top], rivals)
        for top in {order[0] for order in orders}
    )


card = st.integers(1, 10)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    hand=st.lists(card, min_size=2, max_size=3).filter(lambda hand: sum(hand) <= 21),
    rivals=st.lists(st.integers(8, 21), min_size=1, max_size=3),
    deck=st.lists(card, min_size=1, max_size=6),
)
def test_it_agrees_with_a_count_over_every_order_of_a_small_deck(hand, rivals, deck):
    orders = list(permutations(deck))
    standing, drawing = (
        score(hand, rivals),
        Fraction(drawing_over(orders, hand, rivals), len(orders)),
    )
    unseen = [deck.count(points) for points in range(11)]

    assert dealer.scores(hand, rivals, unseen) == (standing, drawing)
    assert dealer.draws(hand, rivals, unseen, "exact") == (drawing > standing)
