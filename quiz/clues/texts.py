"""Splits a card into the words that count, each in its own language."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from documents.dictionary import lexicon
from documents.dictionary.inflection import LANGUAGES, readings
from documents.dictionary.spelling import lookup_key
from documents.text import visible
from quiz.clues.function_words import FUNCTION_WORDS
from quiz.clues.verdicts import Reason
from quiz.clues.words import Word, written_word

# `802.11` and `C++` are one piece; `wi-fi` and `TCP/IP` are one word of two pieces.
PIECE = re.compile(r"(?:[^\W_]|(?<=\d)[.,](?=\d))+(?:\+\+|#)?")
_JOINED = re.compile(r"(?<![^\W_])[^\W_]+(?:[-‐‑/·.][^\W_]+)+")
_CONTRACTION = re.compile(r"(?<=\w)(?:['’]s|n['’]t)\b", re.IGNORECASE)
_MAX_ACRONYM = 6
# After these, "enseña" is "teaches" and not "banner".
_BEFORE_A_VERB = ("que", "se", "le", "les")
# The start of a text is studied word by word. Of the rest, only what is spelt most like the clue.
STUDIED_LENGTH = 600
LONGEST_TEXT = 50_000
_NEIGHBOURS = 3
_MOST_ACRONYMS = 8


@dataclass(frozen=True, eq=False)
class Remainder:
    """What follows the studied words of a long text, in alphabetical order."""

    language: str = "es"
    entries: tuple[tuple[str, str], ...] = ()  # each word's key and spelling

    def near(self, clue: Iterable[Word]) -> Iterator[Word]:
        for piece in clue:
            at = bisect(self.entries, (piece.key, ""))
            for _key, text in self.entries[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]:
                yield written_word(text, self.language)


@dataclass(frozen=True, eq=False)
class CardWords:
    language: str
    banned: tuple[tuple[Word, Reason], ...]
    # What an acronym in the term usually stands for. The card does not say, so it is only suspect.
    implied: tuple[Word, ...]
    # The initials of the term and of its expansion, in any order, each with its phrase.
    initials: tuple[tuple[str, str], ...]
    description: tuple[Word, ...]
    more_description: Remainder = Remainder()
    more_forbidden: Remainder = Remainder()


@lru_cache(maxsize=256)
def card_words(
    term: str, expansion: str, description: str, forbidden: tuple[str, ...]
) -> CardWords:
    term, expansion = _split([term])[0][0], _split([expansion])[0][0]
    [description], undescribed = _split([description])
    studied, unstudied = _split(forbidden)
    home = language_of(description or term, "es")
    sources = [(term, Reason.IN_TERM), (expansion, Reason.IN_EXPANSION)]
    sources += [(text, Reason.FORBIDDEN) for text in studied if text]
    banned = [
        (word, reason)
        for text, reason in sources
        for word in words_of(text, home, has_expansion=bool(expansion) and text == term)
    ]
    acronyms = [
        word
        for word, reason in banned
        if word.is_acronym and (reason is Reason.IN_EXPANSION or not expansion)
    ]
    phrases = [
        phrase
        for word in acronyms[:_MOST_ACRONYMS]
        for phrase in _spelt_out(word.text, description) or lexicon.expansions(word.key)
    ]
    return CardWords(
        language=home,
        banned=tuple(banned),
        implied=tuple(word for phrase in phrases for word in words_of(phrase, home)),
        initials=tuple(
            (initials, text) for text in (term, expansion) for initials in _initials(text, home)
        ),
        description=tuple(dict.fromkeys(words_of(description, home))),
        more_description=_remainder(undescribed, home),
        more_forbidden=_remainder(unstudied, home),
    )


def _split(texts: Iterable[str]) -> tuple[list[str], str]:
    """The start of each text, in whole words until enough has been taken, and all the rest."""
    starts, rests, room = [], [], STUDIED_LENGTH
    for whole in texts:
        text = visible(whole[:LONGEST_TEXT])
        cut = next((word.start() for word in PIECE.finditer(text) if word.end() > room), len(text))
        room = room - cut if cut == len(text) else 0
        starts.append(text[:cut])
        rests.append(text[cut:])
    return starts, " ".join(rests)[:LONGEST_TEXT]


def _remainder(text: str, home: str) -> Remainder:
    spellings = {lookup_key(piece): piece for piece in dict.fromkeys(PIECE.findall(text))}
    counted = (entry for entry in spellings.items() if entry[0] not in FUNCTION_WORDS[home])
    return Remainder(home, tuple(sorted(counted)))


def language_of(text: str, home: str) -> str:
    """The language that knows most of its words. A tie goes to `home`."""
    keys = [lookup_key(piece) for piece in PIECE.findall(text)[:30]]

    grammar = {code: sum(key in FUNCTION_WORDS[code] for key in keys) for code in LANGUAGES}
    most = max(grammar.values())

    def score(language: str) -> int:
        return sum(
            2 if k in FUNCTION_WORDS[language] else bool(readings(k, language)) for k in keys
        )

    candidates = dict.fromkeys((home, *(LANGUAGES if len(keys) > 2 else LANGUAGES[:2])))
    likely = [code for code in candidates if most < 4 or grammar[code] == most]
    return max(likely, key=score) if len(likely) > 1 else likely[0]


def words_of(text: str, home: str, *, has_expansion: bool = False) -> list[Word]:
    text = _CONTRACTION.sub("", visible(text))
    language = language_of(text, home)
    pieces = PIECE.findall(text)
    is_shouted = text.isupper() and not has_expansion
    words = []
    for before, piece in pairwise(["", *pieces]):
        word = written_word(piece, language)
        if before.lower() in _BEFORE_A_VERB and word.verbs:
            word = replace(word, readings=word.verbs)
        is_word = is_shouted and (word.readings or word.key in FUNCTION_WORDS[language])
        if piece.isupper() and 1 < len(piece) <= _MAX_ACRONYM and not is_word:
            words.append(Word(piece, word.key, is_acronym=True))
        elif word.key not in FUNCTION_WORDS[language] or len(pieces) == 1:
            words.append(word)
    for joined in _JOINED.findall(text):
        if PIECE.fullmatch(joined) is None:
            whole = written_word("".join(PIECE.findall(joined)), language)
            words.append(Word(joined, whole.key, whole.readings))
    return words


def _spelt_out(acronym: str, description: str) -> list[str]:
    """What the description itself says, as in "el protocolo de Internet (IP)"."""
    before, found, _ = description.partition(f"({acronym})")
    skipped = FUNCTION_WORDS["es"] | FUNCTION_WORDS["en"]
    last = [p for p in PIECE.findall(before) if lookup_key(p) not in skipped][-len(acronym) :]
    fits = sorted(lookup_key(piece)[:1] for piece in last) == sorted(lookup_key(acronym))
    return [" ".join(last)] if found and fits else []


def _initials(text: str, home: str) -> set[str]:
    keys = [lookup_key(piece) for piece in PIECE.findall(text)]
    skipped = FUNCTION_WORDS[language_of(text, home)]
    counted = [key for key in keys if key not in skipped]
    return {"".join(key[:1] for key in some) for some in (keys, counted) if len(some) > 1}
