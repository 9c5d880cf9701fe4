"""The draws that rules make from a move's seed. Logs depend on them, so they never change.

Python may change how `Random` shuffles, chooses and reads a text seed. So those are written here,
giving what they gave in 3.11, over the 32-bit words of the standard Mersenne Twister.
"""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha512
from random import Random
from typing import Any, TypeVar

Thing = TypeVar("Thing")

WORD_BITS = 32


class Chance:
    def __init__(self, seed: str) -> None:
        self._seed = seed.encode()

    @cached_property
    def _twister(self) -> Random:
        """Made when first needed, since most moves draw nothing."""
        return Random(int.from_bytes(self._seed + sha512(self._seed).digest(), "big"))

    def _bits(self, count: int) -> int:
        number = 0
        for filled in range(0, count, WORD_BITS):
            spare = max(0, filled + WORD_BITS - count)
            number |= self._twister.getrandbits(WORD_BITS) >> spare << filled
        return number

    def randrange(self, stop: int) -> int:
        if stop < 1:
            raise ValueError("there is nothing to draw from")
        while (drawn := self._bits(stop.bit_length())) >= stop:
            pass
        return drawn

    def randint(self, least: int, most: int) -> int:
        return least + self.randrange(most - least + 1)

    def randbytes(self, count: int) -> bytes:
        return self._bits(8 * count).to_bytes(count, "little")

    def choice(self, things: Sequence[Thing]) -> Thing:
        return things[self.randrange(len(things))]

    def shuffle(self, things: list[Any]) -> None:
        for last in range(len(things) - 1, 0, -1):
            drawn = self.randrange(last + 1)
            things[last], things[drawn] = things[drawn], things[last]

    def sample(self, things: Sequence[Thing], count: int) -> list[Thing]:
        pile, taken = list(things), []
        for _ in range(count):
            drawn = self.randrange(len(pile))
            taken.append(pile[drawn])
            pile[drawn] = pile[-1]
            pile.pop()
        return taken
