"""How results are summed up and printed."""

import math
import statistics
from collections.abc import Sequence

median = statistics.median


def p99(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]


def spread(milliseconds: Sequence[float]) -> str:
    return f"median {median(milliseconds):.1f} ms, p99 {p99(milliseconds):.1f} ms"


def say(what: str, figure: object) -> None:
    print(f"{what:<58} {figure}", flush=True)


def target(what: str, figure: float, *, at_most: float = math.inf, at_least: float = 0) -> None:
    bound = f"at least {at_least:g}" if at_least else f"at most {at_most:g}"
    verdict = "met" if at_least <= figure <= at_most else "MISSED"
    say(what, f"{figure:.2f}  ({bound}: {verdict})")
