from collections.abc import Sequence

from documents.text import fold, words
from quiz.clues.verdicts import Card, Check, Reason, Verdict


def override_key(word: str) -> str:
    return fold(word.strip())


def check(card: Card, earlier: Sequence[str], word: str) -> Check:
    word = override_key(word)
    if len(word.split()) != 1:
        return Check(Verdict.REFUSED, Reason.NOT_ONE_WORD)
    if word in map(override_key, earlier):
        return Check(Verdict.REFUSED, Reason.REPEATED, word)
    if word in words(" ".join([card.term, card.expansion, *card.forbidden])):
        return Check(Verdict.REFUSED, Reason.IN_TERM, word)
    return Check(Verdict.OK, Reason.FAIR)
