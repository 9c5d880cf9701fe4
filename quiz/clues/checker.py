"""The clue rules, in the order in which a teacher would apply them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from documents.dictionary import lexicon
from documents.dictionary.spelling import lookup_key
from documents.text import one_line
from quiz.clues.function_words import FUNCTION_WORDS
from quiz.clues.kinship import Kinship, is_plain_translation, kinship
from quiz.clues.texts import PIECE, CardWords, card_words, words_of
from quiz.clues.verdicts import Card, Check, Reason, Verdict
from quiz.clues.words import Word, typed_word

MAX_CLUES = 8
MAX_FROM_DESCRIPTION = 2
MAX_LENGTH = 40
_MAX_PIECES = 3
# Older rulings hold for their own spelling only.
_RULINGS_STUDIED = 20

Clue = tuple[Word, ...]  # the whole word first, then the pieces of one such as "semi-dúplex"


def override_key(word: str) -> str:
    """The spelling under which a teacher's override is kept."""
    return "".join(PIECE.findall(lookup_key(word))) or one_line(word)


def check(card: Card, earlier: Sequence[str], word: str) -> Check:
    """`earlier` holds the clues that already stand."""
    word = one_line(word)
    if len(word) > MAX_LENGTH:
        return Check(Verdict.REFUSED, Reason.TOO_LONG)
    if len(earlier) >= MAX_CLUES:
        return Check(Verdict.REFUSED, Reason.TOO_MANY)
    for given in earlier:
        if override_key(given) == override_key(word):
            return Check(Verdict.REFUSED, Reason.REPEATED, given)
    allowed = _override(card, word)
    if allowed is not None:
        if allowed:
            return Check(Verdict.OK, Reason.ALLOWED_BY_TEACHER)
        return Check(Verdict.REFUSED, Reason.REFUSED_BY_TEACHER)
    if not PIECE.search(word) or " " in word or re.search(r"[^\W\d][_,;+&|]+[^\W\d]", word):
        return Check(Verdict.REFUSED, Reason.NOT_ONE_WORD)

    words = card_words(card.term, card.expansion, card.description, tuple(card.forbidden))
    clue = _clue(word, words.language)
    others = [_clue(given[:MAX_LENGTH], words.language) for given in earlier]
    if _is_form_of_allowed(clue, card, words):
        return _against_earlier(clue, others) or Check(Verdict.OK, Reason.ALLOWED_BY_TEACHER)
    findings = [
        _against_term(clue, words),
        _against_refused(clue, _ruled(card, words, allowed=False)),
        _against_earlier(clue, others),
        _against_description(clue, others, words),
        Check(Verdict.SUSPECT, Reason.NOT_ONE_WORD) if len(clue) > _MAX_PIECES + 1 else None,
        Check(Verdict.OK, Reason.FAIR),
    ]
    severity = list(Verdict)
    return max(filter(None, findings), key=lambda finding: severity.index(finding.verdict))


def warm_up() -> None:
    """Loads the dictionaries, so that the first clue is checked as fast as the rest."""
    check(Card("Conectar", "Linked", "Unir las cosas."), [], "conexiones")


def _override(card: Card, word: str) -> bool | None:
    return {override_key(w): ok for w, ok in card.overrides.items()}.get(override_key(word))


def _ruled(card: Card, words: CardWords, *, allowed: bool) -> list[Word]:
    ruled = [word for word, ruling in card.overrides.items() if ruling is allowed]
    return [_clue(word[:MAX_LENGTH], words.language)[0] for word in ruled[-_RULINGS_STUDIED:]]


def _is_form_of_allowed(clue: Clue, card: Card, words: CardWords) -> bool:
    """Allowing "ondas" does not allow the term's own "onda"."""
    if any(clue[0].key == word.key for word, _reason in words.banned):
        return False
    allowed, refused = (_closest(clue[:1], _ruled(card, words, allowed=a)) for a in (True, False))
    return allowed[0] is Kinship.SAME and refused[0] is not Kinship.SAME


def _against_refused(clue: Clue, refused: Sequence[Word]) -> Check | None:
    relation, word = _closest(clue, refused)
    verdict = Verdict.REFUSED if relation is Kinship.SAME else Verdict.SUSPECT
    return Check(verdict, Reason.LIKE_REFUSED, word.text) if relation else None


def _clue(text: str, language: str) -> Clue:
    pieces = PIECE.findall(text)
    whole = typed_word("".join(pieces), language)
    if whole.key in FUNCTION_WORDS[language]:
        return (Word(text, whole.key),)  # "para" is no form of "parar" here
    if len(pieces) < 2:
        return (whole,)
    skipped = FUNCTION_WORDS[language] | FUNCTION_WORDS["en"]
    kept = (piece for piece in pieces if len(piece) > 1 and lookup_key(piece) not in skipped)
    # One more than is allowed is enough to flag it.
    studied = (typed_word(piece, language) for piece in islice(kept, _MAX_PIECES + 1))
    return (Word(text, whole.key, whole.readings), *studied)


def _closest(clue: Clue, words: Iterable[Word]) -> tuple[Kinship, Word]:
    """The word that the clue is most nearly, and how."""
    found = ((kinship(piece, word), word) for word in words for piece in clue)
    return max(found, key=lambda pair: pair[0], default=(Kinship.NONE, clue[0]))


def _against_term(clue: Clue, words: CardWords) -> Check | None:
    banned = [
        *words.banned,
        *((word, Reason.FORBIDDEN) for word in words.more_forbidden.near(clue)),
    ]
    relation, word = _closest(clue, (word for word, _reason in banned))
    if relation is Kinship.SAME:
        return Check(Verdict.REFUSED, dict(reversed(banned))[word], word.text)
    for original, _reason in banned if relation else ():
        if any(is_plain_translation(piece, original, words.language) for piece in clue):
            return Check(Verdict.REFUSED, Reason.TRANSLATED, original.text)
    if relation:
        reason = Reason.DERIVED if relation is Kinship.DERIVED else Reason.TRANSLATED
        return Check(Verdict.SUSPECT, reason, word.text)
    relation, word = _closest(clue, words.implied)
    if relation:
        return Check(Verdict.SUSPECT, Reason.IN_EXPANSION, word.text)
    if phrase := _abbreviated(clue[0], words):
        return Check(Verdict.SUSPECT, Reason.INITIALS, phrase)
    return None


def _abbreviated(clue: Word, words: CardWords) -> str:
    """The phrase of the card that the clue is an acronym of, in its language or another."""
    could_be_acronym = clue.text.isupper() or words.language not in clue.languages
    for initials, phrase in words.initials:
        if clue.key == initials or (could_be_acronym and sorted(clue.key) == sorted(initials)):
            return phrase
    banned = [word for word, _reason in words.banned]
    for phrase in lexicon.expansions(clue.key) if could_be_acronym else ():
        found = [_closest((word,), banned) for word in words_of(phrase, "en")]
        if found and all(relation for relation, _word in found):
            return " ".join(dict.fromkeys(word.text for _relation, word in found))
    return ""


def _against_earlier(clue: Clue, others: Sequence[Clue]) -> Check | None:
    relation, word = _closest(clue[:1], (other[0] for other in others))
    if relation is Kinship.SAME:
        return Check(Verdict.REFUSED, Reason.REPEATED, word.text)
    if not relation:
        relation, word = _closest(clue, (piece for other in others for piece in other))
    return Check(Verdict.SUSPECT, Reason.LIKE_EARLIER, word.text) if relation else None


def _against_description(clue: Clue, others: Sequence[Clue], words: CardWords) -> Check | None:
    relation, word = _in_description(clue, words)
    if not relation:
        return None
    used = [found for other in others if (found := _in_description(other, words)[0])]
    if len(used) < MAX_FROM_DESCRIPTION:
        return Check(Verdict.OK, Reason.FROM_DESCRIPTION, word.text)
    is_sure = relation is Kinship.SAME and used.count(Kinship.SAME) >= MAX_FROM_DESCRIPTION
    verdict = Verdict.REFUSED if is_sure else Verdict.SUSPECT
    return Check(verdict, Reason.THIRD_OF_DESCRIPTION, word.text)


@lru_cache(maxsize=256)
def _in_description(clue: Clue, words: CardWords) -> tuple[Kinship, Word]:
    return _closest(clue, (*words.description, *words.more_description.near(clue)))
