"""What finished turns tell practice about their terms."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from classroom.terms.models import Term
from quiz.models import Turn

# A term that the class needed more words for was hard.
EASY_WORDS = 4


class PastTurns:
    def has_clues(self) -> Exists:
        return Exists(_turns_with_clues().filter(term__source=OuterRef("pk")))

    def was_hard(self) -> Exists:
        hard = _turns().filter(Q(guesser=None) | Q(words_heard__gt=EASY_WORDS))
        return Exists(hard.filter(term__source=OuterRef("pk")))

    def best_clues(self, term: Term) -> list[str]:
        """Those of the turn in which it was guessed soonest, or else of its latest turn."""
        turns = _turns_with_clues().filter(term__source=term)
        turn = turns.exclude(guesser=None).order_by("words_heard", "-pk").first() or turns.last()
        return turn.clues if turn else []


def _turns() -> QuerySet[Turn]:
    return Turn.objects.filter(void=False, quiz__rehearsal=False)


def _turns_with_clues() -> QuerySet[Turn]:
    return _turns().filter(clues__1__isnull=False)
