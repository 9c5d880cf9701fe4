"""Who had each finished turn's term: for the screens, the credits and the insights."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Lower

from documents.answers import Verdict
from quiz.models import Guess, Quiz, Turn
from tables.rules import Seat

CREDITS_FOR_A_GUESS = 5
_WORST_FIRST = (Verdict.WRONG, Verdict.CLOSE, Verdict.RIGHT)


@dataclass(frozen=True)
class Verdicts:
    """On one term, by its number: the best of each student's guesses."""

    term: int = -1
    by_seat: Mapping[Seat, Verdict] = field(default_factory=dict)

    @cached_property
    def right(self) -> int:
        return Counter(self.by_seat.values())[Verdict.RIGHT]


class Tally(NamedTuple):
    students: int
    right: int
    # The wrong guesses that several students made, in lower case.
    mistakes: Counter[str]


def verdicts_on(turn: Turn) -> Verdicts:
    rows = counted([turn]).values_list("participant__number", "verdict").distinct()
    in_order = sorted(((seat, Verdict(each)) for seat, each in rows), key=_merit)
    return Verdicts(turn.term.number, dict(in_order))


def latest_verdicts(quiz: Quiz) -> Verdicts:
    turn = quiz.turns.select_related("term").order_by("number").last()
    return verdicts_on(turn) if turn else Verdicts()


def counted(turns: Iterable[Turn]) -> QuerySet[Guess]:
    """A guess at a term that was skipped, or whose turn was undone, counts for nothing."""
    return Guess.objects.filter(term__in=[turn.term_id for turn in turns]).exclude(verdict="")


def credits_by_seat(quiz: Quiz) -> dict[Seat, int]:
    right = counted(quiz.turns.filter(void=False)).filter(verdict=Verdict.RIGHT)
    present = right.filter(participant__present=True).values_list("participant__number")
    terms = present.annotate(terms=Count("term", distinct=True))
    return {seat: CREDITS_FOR_A_GUESS * count for seat, count in terms}


def tallies_of(turns: Iterable[Turn]) -> dict[int, Tally]:
    """By the id of each turn's copy of its term."""
    guesses, students = counted(turns), Count("participant", distinct=True)
    right = Count("participant", distinct=True, filter=Q(verdict=Verdict.RIGHT))
    totals = guesses.values_list("term").annotate(students=students, right=right)
    tallies = {term: Tally(everyone, had_it, Counter()) for term, everyone, had_it in totals}
    wrong = (
        guesses.filter(verdict=Verdict.WRONG).exclude(text="").values_list("term", Lower("text"))
    )
    for term, text, count in wrong.annotate(students=students).filter(students__gt=1):
        tallies[term].mistakes[text] = count
    return tallies


def _merit(guess: tuple[Seat, Verdict]) -> int:
    return _WORST_FIRST.index(guess[1])
