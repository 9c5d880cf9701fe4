"""Lays out column charts in percentages, so that they fit any width while their text stays put."""

from collections.abc import Sequence
from typing import NamedTuple

# Of the chart's height: room for the tallest column's figure above, and for the labels below.
TOP, BASE = 12, 86
GAP = 0.2


class Column(NamedTuple):
    label: str
    value: int
    left: str
    middle: str
    width: str
    top: str
    height: str
    base: str = f"{BASE}%"


def columns(values: Sequence[tuple[str, int]]) -> list[Column]:
    tallest = max((value for _label, value in values), default=0) or 1
    laid_out = []
    for index, (label, value) in enumerate(values):
        slot, height = 100 / len(values), (BASE - TOP) * value / tallest
        across = (slot * (index + GAP / 2), slot * (index + 0.5), slot * (1 - GAP))
        lengths = (f"{length:.2f}%" for length in (*across, BASE - height, height))
        laid_out.append(Column(label, value, *lengths))
    return laid_out
