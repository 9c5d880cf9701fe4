"""Plays thousands of imagined rounds at once.

The last axes of every array run over the playouts, and numbers are 16 bits wide, so that each
step is a few passes of the processor's vector instructions. Multiplying by a mask stands in for
`np.where`, which branches.
"""

import numpy as np
from numpy.typing import NDArray

from take6.cards import BULLS, FULL_ROW, ROW_COUNT, Rows, bulls

Numbers = NDArray[np.uint16]

_BULLS = np.array(BULLS, dtype=np.uint16)
# Above any real gap. A card minus a higher one wraps round to far above this.
_BELOW_EVERY_ROW = 127
# A row holds at most 27 bulls, a gap takes 7 bits, and a seat or a place in a hand takes 4.
_COST_BITS, _GAP_BITS, _INDEX_BITS = 5, 7, 4
_INDEX_MASK = (1 << _INDEX_BITS) - 1


class Board:
    """The four rows of each playout, by (row, *playouts)."""

    def __init__(self, rows: Rows, playouts: tuple[int, ...]) -> None:
        def spread(values: list[int]) -> Numbers:
            return np.multiply.outer(np.array(values, np.uint16), np.ones(playouts, np.uint16))

        self.last = spread([row[-1] for row in rows])
        self.length = spread([len(row) for row in rows])
        self.bulls = spread([bulls(row) for row in rows])
        self.numbers = spread(list(range(ROW_COUNT)))

    def risks(self, cards: Numbers) -> Numbers:
        """`cards.risk` as one number: the cost, and under it the gap."""
        cost = self.bulls * (self.length == FULL_ROW)
        offsets = cost - (self.last << _COST_BITS)
        shifted = cards << _COST_BITS
        nearest = np.minimum(
            shifted + offsets[0], self.bulls.min(axis=0) + (_BELOW_EVERY_ROW << _COST_BITS)
        )
        for offset in offsets[1:]:
            np.minimum(nearest, shifted + offset, out=nearest)
        return (nearest & ((1 << _COST_BITS) - 1)) << _GAP_BITS | nearest >> _COST_BITS

    def place(self, card: Numbers, choice: Numbers | None = None) -> Numbers:
        """Gives the bulls taken. Below every row, it takes the row `choice`, or the cheapest."""
        preference = self.bulls if choice is None else (self.numbers != choice).astype(np.uint16)
        order = np.minimum(card - self.last, preference + _BELOW_EVERY_ROW) << 2 | self.numbers
        joins = order == order.min(axis=0)
        takes = joins & ((self.length == FULL_ROW) | (card < self.last))
        taken = self.bulls * takes
        self.bulls += _BULLS.take(card) * joins - taken
        self.length += joins - self.length * takes
        self.last += (card - self.last) * joins
        return taken.sum(axis=0, dtype=np.uint16)


class Playouts:
    """Every choice tried on every deal. Arrays end in (choice, deal)."""

    def __init__(
        self,
        rows: Rows,
        hands: Numbers,
        styles: NDArray[np.float64],
        choices: int,
        chance: np.random.Generator,
    ) -> None:
        seats, deals = styles.shape
        self.board = Board(rows, (choices, deals))
        self.hands = np.repeat(hands[:, :, None], choices, axis=2)
        self.styles = styles[:, None]
        self.seats = np.arange(seats, dtype=np.uint16)[:, None, None]
        self.taken = np.zeros((seats, choices, deals), dtype=np.uint16)
        self.chance = chance

    def pick(self) -> Numbers:
        """The place in its hand of each seat's pick: the safest, or by its style, any."""
        ranked = self.board.risks(self.hands) << _INDEX_BITS | self._places()
        safest = ranked.min(axis=0) & _INDEX_MASK
        # Choices share their luck, so that less of it shows in the differences between them.
        careless = self.chance.random(self.styles.shape) < self.styles
        any_place = self.chance.integers(len(self.hands), size=careless.shape, dtype=np.uint16)
        return safest + (any_place - safest) * careless

    def play(self, places: Numbers) -> None:
        hands, all_places = self.hands, self._places()
        picks = (hands * (all_places == places)).sum(axis=0, dtype=np.uint16)
        self.hands = hands[:-1] + (hands[1:] - hands[:-1]) * (all_places[:-1] >= places)
        self.place(picks)

    def place(self, picks: Numbers, choice: Numbers | None = None) -> None:
        waiting = picks
        for _ in self.seats:
            lowest = waiting.min(axis=0)
            is_next = waiting == lowest
            self.taken += self.board.place(lowest, choice) * is_next
            waiting = waiting + is_next * np.uint16(_BELOW_EVERY_ROW)

    def finish(self) -> NDArray[np.float64]:
        """The mean bulls still to be taken in the round, by (seat, choice)."""
        while len(self.hands):
            self.play(self.pick())
        return self.taken.mean(axis=2)

    def _places(self) -> Numbers:
        return np.arange(len(self.hands), dtype=np.uint16)[:, None, None, None]
