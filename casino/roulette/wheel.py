"""The 37 pockets, the spots that can be bet on, and what each pays."""

from typing import Literal

from casino.chance import shuffled

Pocket = int
Spot = str
Colour = Literal["red", "black", "green"]

POCKETS = range(37)
NUMBERS = range(1, 37)
RED = frozenset({1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36})
COLOURS: tuple[Colour, ...] = ("red", "black", "green")

OUTSIDE: dict[Spot, frozenset[Pocket]] = {
    "red": RED,
    "black": frozenset(NUMBERS) - RED,
    "even": frozenset(NUMBERS[1::2]),
    "odd": frozenset(NUMBERS[::2]),
    "low": frozenset(NUMBERS[:18]),
    "high": frozenset(NUMBERS[18:]),
    **{f"dozen{n + 1}": frozenset(NUMBERS[12 * n : 12 * n + 12]) for n in range(3)},
    **{f"column{n + 1}": frozenset(NUMBERS[n::3]) for n in range(3)},
}
ODDS_SPOTS = OUTSIDE | {str(pocket): frozenset({pocket}) for pocket in POCKETS}
COVERS = ODDS_SPOTS | {"green": frozenset({0})}
EDGE = 1 / len(POCKETS)


def spin(seed: str) -> Pocket:
    return shuffled(POCKETS, seed)[0]


def colour(pocket: Pocket) -> Colour:
    return "green" if pocket == 0 else "red" if pocket in RED else "black"


def pays(spot: Spot) -> int:
    """Besides the stake. It would be fair if there were no zero."""
    return len(NUMBERS) // len(COVERS[spot]) - 1
