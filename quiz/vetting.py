"""Puts a word to the clue checker, with the teacher's earlier rulings on its term."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from classroom.terms.models import Term
from live.rates import Rate
from quiz import clues
from quiz.clues import Reason, Verdict
from quiz.marks.formula import MOST_WORDS
from quiz.rules.actions import LONGEST_WORD
from quiz.rules.state import Clue, Turn
from quiz.surroundings import Card
from refusals import Malformed, Refused, TooMany, gettext_noop

_tried = Rate(per_second=10, burst=100)
# The comma of "1,5" is part of the word.
_BETWEEN_WORDS = re.compile(r";|,(?!\d)|(?<!\d),")
_BECAUSE_OF_OTHERS = (
    *(Reason.THIRD_OF_DESCRIPTION, Reason.REPEATED, Reason.LIKE_EARLIER),
    *(Reason.TOO_MANY, Reason.LIKE_REFUSED),
)


def words_in(typed: str) -> list[str]:
    words = [word for part in _BETWEEN_WORDS.split(typed) if (word := part.strip(" "))] or [typed]
    if len(words) > MOST_WORDS or max(map(len, words)) > LONGEST_WORD:
        why = gettext_noop("Type at most %(most)s words, of up to %(length)s characters each.")
        raise Malformed("bad_action", why, most=MOST_WORDS, length=LONGEST_WORD)
    return words


def vet(card: Card, earlier: Sequence[str], word: str, ruled: Iterable[Clue] = ()) -> Clue:
    if not word.strip() or not word.isprintable():
        raise Refused("not_a_word", gettext_noop("Type one word."))
    return next(vet_each(card, earlier, [word.strip()], ruled))


def try_out(card: Card, turn: Turn, word: str, user_id: int) -> Clue:
    """The verdict on a word that is still being typed."""
    if not _tried.allows(user_id):
        raise TooMany("too_fast", gettext_noop("Too many actions at once. Wait a moment."))
    return vet(card, turn.standing, word, turn.clues)


def reconsider(card: Card, turn: Turn) -> Turn:
    """Lifts the verdicts that rested on a word which no longer stands."""
    severity = list(Verdict).index
    for clue in turn.clues:
        if clue.ruling is None and clue.reason in _BECAUSE_OF_OTHERS:
            others = [word for word in turn.standing if word != clue.word]
            again = vet(card, others, clue.word, turn.clues)
            if severity(Verdict(again.verdict)) <= severity(Verdict(clue.verdict)):
                turn = replace(turn, clues=tuple(again if c is clue else c for c in turn.clues))
    return turn


def vet_each(
    card: Card, earlier: Sequence[str], words: Iterable[str], ruled: Iterable[Clue] = ()
) -> Iterator[Clue]:
    """`ruled` is the turn's own clues, whose rulings may not be remembered, or not yet."""
    latest = {clues.override_key(c.word): c.ruling for c in ruled if c.ruling is not None}
    rulings = _rulings(card) | latest
    asked = clues.Card(card.text, card.expansion, card.description, card.forbidden, rulings)
    for word in words:
        found = clues.check(asked, earlier, word)
        yield Clue(word, found.verdict.value, found.reason.value, found.about)


def remember(card: Card, word: str, allowed: bool) -> None:
    rulings = {**_rulings(card), clues.override_key(word): allowed}
    Term.objects.filter(pk=card.source or 0).update(clue_overrides=rulings)


def _rulings(card: Card) -> dict[str, bool]:
    source = Term.objects.filter(pk=card.source or 0)
    return source.values_list("clue_overrides", flat=True).first() or {}
