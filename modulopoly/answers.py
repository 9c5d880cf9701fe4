"""Whether a typed answer is right at once, with no need of the reader."""

from collections.abc import Iterable
from math import inf

from rapidfuzz.distance import OSA

from documents.answers import matches
from documents.text import fold, one_line
from modulopoly.edition import Question


def is_match(typed: str, card: Question) -> bool:
    """A typo is forgiven, unless it could as well be one of the card's wrong answers."""
    wrong = [choice for choice in card.choices if choice != card.answer]
    return _nearest(typed, (card.answer, *card.also)) < _nearest(typed, wrong)


def _nearest(typed: str, answers: Iterable[str]) -> tuple[float, float]:
    """Case and accents count only between answers that differ in nothing else."""
    typed = one_line(typed)
    distances = (
        (OSA.distance(fold(typed), fold(answer)), OSA.distance(typed, answer))
        for answer in answers
        if matches(typed, answer)
    )
    return min(distances, default=(inf, inf))
