from collections import Counter
from collections.abc import Iterable
from functools import reduce

from quiz.marks.formula import Outcome
from quiz.rules.state import Scores
from tables.rules import Seat

# Wins from one pair of representatives that the teacher should know of.
SUSPICIOUS_WINS = 3


def add(scores: Scores, outcome: Outcome[Seat]) -> Scores:
    if outcome.guesser is None or outcome.guesser_group is None:
        return scores
    groups, points = list(scores.groups), dict(scores.points)
    groups[outcome.guesser_group] += outcome.group_points
    for seat, award in outcome.awards():
        points[seat] = points.get(seat, 0) + award
    wins = (*scores.won_from.get(outcome.guesser, ()), tuple(sorted(outcome.askers)))
    return Scores((groups[0], groups[1]), points, {**scores.won_from, outcome.guesser: wins})


def tally(outcomes: Iterable[Outcome[Seat]]) -> Scores:
    return reduce(add, outcomes, Scores())


def leaders(scores: Scores, count: int) -> list[tuple[Seat, int]]:
    """The best few. A tie that does not fit is left out whole, unless it is for first place."""
    ranked = sorted(scores.points.items(), key=lambda entry: (-entry[1], entry[0]))
    first_left_out = ranked[count][1] if len(ranked) > count else 0
    return [entry for entry in ranked[:count] if entry[1] > first_left_out] or ranked[:count]


def place(scores: Scores, points: int) -> int | None:
    """Those who tie share a place. Whoever has not scored has none, so nobody is told "last"."""
    return 1 + sum(other > points for other in scores.points.values()) if points else None


def streaks(scores: Scores) -> list[tuple[Seat, tuple[Seat, ...], int]]:
    """Guessers who keep winning from the same representatives: who, from whom, how often."""
    return [
        (guesser, askers, times)
        for guesser, wins in sorted(scores.won_from.items())
        for askers, times in Counter(wins).items()
        if times >= SUSPICIOUS_WINS
    ]
