"""The deck and the four rows: what a card costs, and where it goes."""

from collections.abc import Iterable

Card = int
Row = tuple[Card, ...]
Rows = tuple[Row, ...]

HIGHEST_CARD = 104
HAND_SIZE = 10
ROW_COUNT = 4
FULL_ROW = 5


def _bulls_on(card: Card) -> int:
    if card == 55:
        return 7
    if card % 11 == 0:
        return 5
    if card % 10 == 0:
        return 3
    return 2 if card % 5 == 0 else 1


# Indexed by card. There is no card 0.
BULLS = (0, *(_bulls_on(card) for card in range(1, HIGHEST_CARD + 1)))


def bulls(cards: Iterable[Card]) -> int:
    return sum(BULLS[card] for card in cards)


def row_for(card: Card, rows: Rows) -> int | None:
    """The row that `card` must join, or None when it is lower than all of them."""
    lower = [number for number, row in enumerate(rows) if row[-1] < card]
    return max(lower, key=lambda number: rows[number][-1], default=None)


def cheapest_row(rows: Rows) -> int:
    return min(range(len(rows)), key=lambda number: bulls(rows[number]))


def place(card: Card, number: int, rows: Rows) -> tuple[Rows, Row]:
    """The rows once `card` is in row `number`, and the cards that its player takes."""
    row = rows[number]
    takes = len(row) == FULL_ROW or card < row[-1]
    new_row = (card,) if takes else (*row, card)
    return (*rows[:number], new_row, *rows[number + 1 :]), row if takes else ()


def risk(card: Card, rows: Rows) -> tuple[int, int, Card]:
    """Orders cards by their cost if placed now and alone, then by gap, then by number."""
    number = row_for(card, rows)
    if number is None:
        return bulls(rows[cheapest_row(rows)]), HIGHEST_CARD, card
    row = rows[number]
    return bulls(row) if len(row) == FULL_ROW else 0, card - row[-1], card


def safest_card(hand: Iterable[Card], rows: Rows) -> Card:
    return min(hand, key=lambda card: risk(card, rows))
