"""Lays out a rating, game by game, for an SVG template."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from tournaments.ratings.models import Outcome

LEFT, RIGHT, TOP, BOTTOM = 48, 408, 12, 168


class Plot(NamedTuple):
    line: str
    last: tuple[int, int]
    ticks: list[tuple[int, int]]  # a rating, and its height


def lay_out(latest_first: Sequence[Outcome]) -> Plot:
    values = [latest_first[-1].before, *(each.after for each in reversed(latest_first))]
    step = 50 * max(1, ceil((max(values) - min(values)) / 200))
    low = floor(min(values) / step) * step
    high = max(ceil(max(values) / step) * step, low + step)

    def y(value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    points = [(LEFT + (RIGHT - LEFT) * n // len(latest_first), y(v)) for n, v in enumerate(values)]
    ticks = [(value, y(value)) for value in range(low, high + 1, step)]
    return Plot(" ".join(f"{x},{height}" for x, height in points), points[-1], ticks)
