"""Puts a word to the clue checker, with the teacher's earlier rulings on its term."""

from collections.abc import Iterable, Iterator, Sequence

from accounts.refusals import Refused, TooMany, gettext_noop
from live.rates import Rate
from quiz import clues
from quiz.rules.state import Clue, Turn
from quiz.surroundings import Card
from quiz.terms.models import Term

_tried = Rate(per_second=10, burst=100)


def vet(card: Card, earlier: Sequence[str], word: str) -> Clue:
    if not word.strip() or not word.isprintable():
        raise Refused("not_a_word", gettext_noop("Type one word."))
    return next(vet_each(card, earlier, [word.strip()]))


def try_out(card: Card, turn: Turn, word: str, user_id: int) -> Clue:
    """The verdict on a word that is still being typed."""
    if not _tried.allows(user_id):
        raise TooMany("too_fast", gettext_noop("Too many actions at once. Wait a moment."))
    return vet(card, turn.standing, word)


def vet_each(card: Card, earlier: Sequence[str], words: Iterable[str]) -> Iterator[Clue]:
    asked = clues.Card(card.text, card.expansion, card.description, card.forbidden, _rulings(card))
    for word in words:
        found = clues.check(asked, earlier, word)
        yield Clue(word, found.verdict.value, found.reason.value, found.about)


def remember(card: Card, word: str, allowed: bool) -> None:
    rulings = {**_rulings(card), clues.override_key(word): allowed}
    Term.objects.filter(pk=card.source or 0).update(clue_overrides=rulings)


def _rulings(card: Card) -> dict[str, bool]:
    source = Term.objects.filter(pk=card.source or 0)
    return source.values_list("clue_overrides", flat=True).first() or {}
