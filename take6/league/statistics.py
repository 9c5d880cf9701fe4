"""Means, and how far chance may have put them out."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

# With fewer, the normal approximation would promise too much.
FEWEST_DEALS = 10


class Estimate(NamedTuple):
    mean: float
    margin: float | None  # at 95%


def estimate(values: Sequence[int]) -> Estimate:
    is_enough = len(values) >= FEWEST_DEALS
    return Estimate(fmean(values), 1.96 * stdev(values) / sqrt(len(values)) if is_enough else None)


def difference(own: Sequence[int], other: Sequence[int]) -> Estimate:
    """Deal by deal, which is where the luck of the cards cancels."""
    return estimate([mine - theirs for mine, theirs in zip(own, other, strict=True)])
