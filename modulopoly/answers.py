"""Whether a typed answer is right at once, with no need of the reader."""

from collections.abc import Iterable

from documents.answers import Verdict, judge
from modulopoly.edition import Question


def is_match(typed: str, card: Question, deck: Iterable[Question] = ()) -> bool:
    """A close answer is not: the reader decides. Nor is another of the deck's terms."""
    terms = [other.answer for other in deck if other.from_term] if card.from_term else []
    wrong = [*card.choices, *(term for term in terms if term.casefold() != card.answer.casefold())]
    return judge(typed, [card.answer, *card.also], wrong=wrong).verdict is Verdict.RIGHT
