"""Lays out a player's result against what the odds predict, for an SVG template."""

from collections.abc import Sequence
from math import ceil, floor, log10, sqrt
from typing import NamedTuple

from casino.models import Play

LEFT, RIGHT, TOP, BOTTOM = 64, 404, 12, 212


class Tick(NamedTuple):
    value: int
    at: int


class Plot(NamedTuple):
    result: str
    expected: str
    luck: str
    credit_ticks: list[Tick]
    round_ticks: list[Tick]


def luck(variance: float) -> float:
    """How far from the prediction chance leaves about 19 players in 20."""
    return 2 * sqrt(variance)


def lay_out(trail: Sequence[Play]) -> Plot:
    plays = [Play(), *trail]
    result = [(play.rounds, float(play.net)) for play in plays]
    expected = [(play.rounds, play.expected) for play in plays]
    lucky = [(play.rounds, play.expected + luck(play.variance)) for play in plays]
    unlucky = [(play.rounds, play.expected - luck(play.variance)) for play in plays]

    values = [value for _, value in result + lucky + unlucky]
    step = _round_step(max(values) - min(values))
    low = floor(min(values) / step) * step
    high = max(ceil(max(values) / step) * step, low + step)
    rounds = plays[-1].rounds

    def x(number: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * number / rounds)

    def y(credits: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (credits - low) / (high - low))

    def path(points: list[tuple[int, float]]) -> str:
        return " ".join(f"{x(number)},{y(credits)}" for number, credits in points)

    return Plot(
        result=path(result),
        expected=path(expected),
        luck=path(lucky + unlucky[::-1]),
        credit_ticks=[Tick(value, y(value)) for value in range(low, high + 1, step)],
        round_ticks=[Tick(value, x(value)) for value in range(0, rounds + 1, _round_step(rounds))],
    )


def _round_step(span: float) -> int:
    """1, 2 or 5 times a power of ten, that cuts `span` into at most five parts."""
    least = max(span / 5, 1)
    power = 10 ** floor(log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)
