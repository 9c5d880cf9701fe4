"""What a crowd types is gathered, and written once a commit."""

from collections import defaultdict

from classroom.learning.reporting import Score, report
from documents.answers import Verdict
from quiz.models import KIND, Guess
from quiz.rules import actions as a
from quiz.rules import silent
from quiz.rules.state import State
from quiz.silent import recall
from quiz.silent.judging import Judge
from quiz.surroundings import Surroundings
from tables import memo
from tables.rules import Action, Seat

_GUESSES, _RECALLS = "quiz guesses", "quiz recalls"


def gather(state: State, around: Surroundings, seat: Seat, move: Action) -> None:
    if isinstance(move, a.Guess):
        term = around.cards[state.play.current.term]
        memo.of(_GUESSES)[term.pk, around.people[seat].pk, silent.reading(state)] = move.text
    elif isinstance(move, a.Recalled):
        asked, place = recall.term_for(state, around), around.people[seat].place
        if asked and place:
            scores = memo.of(_RECALLS).setdefault(state.play.current.term, {})
            scores[place] = Score(place, move.right, asked.source)


def write(around: Surroundings) -> None:
    """It forgets nothing, since a move that called it may yet be refused and rolled back."""
    Guess.objects.bulk_create(
        [Guess(None, *whose, text) for whose, text in memo.of(_GUESSES).items()],
        update_conflicts=True,
        unique_fields=["term", "participant", "reading"],
        update_fields=["text"],
    )
    for term, scores in memo.of(_RECALLS).items():
        occasion = f"{around.quiz}:before:{term}"
        report(KIND, occasion, scores.values(), activity_id=around.activity, places=scores)


def judge_guesses(term_id: int) -> bool:
    """False if there were none."""
    guesses = Guess.objects.filter(term=term_id)
    typed = set(guesses.values_list("text", flat=True))
    if not typed:
        return False
    judge, by_verdict = Judge(term_id), defaultdict(list)
    for text in typed:
        by_verdict[judge.verdict(text)].append(text)
    guesses.update(verdict=Verdict.WRONG)
    for verdict in (Verdict.RIGHT, Verdict.CLOSE):
        guesses.filter(text__in=by_verdict[verdict]).update(verdict=verdict)
    return True
