"""One word of a card or a clue, with all that the checker knows of it."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer
from snowballstemmer.spanish_stemmer import SpanishStemmer

from documents.dictionary import lexicon
from documents.dictionary.inflection import LANGUAGES, Form, Reading, readings
from documents.dictionary.spelling import lookup_key
from documents.text import listing
from quiz.clues.function_words import FUNCTION_WORDS
from quiz.clues.roots import (
    CLEAR_PREFIXES,
    FUSED_PREFIXES,
    PREFIXES,
    is_suffix,
    roots,
    without_prefix,
)

_NOMINAL = (Form.NOMINAL, Form.FEMININE)
# Each cut of a compound costs dictionary searches.
_LONGEST_COMPOUND = 22


@dataclass(frozen=True)
class Word:
    text: str
    key: str
    readings: tuple[Reading, ...] = ()
    is_acronym: bool = False

    @cached_property
    def languages(self) -> frozenset[str]:
        return frozenset(reading.language for reading in self.readings)

    def is_nominal(self, language: str) -> bool:
        return any(r.language == language and r.form in _NOMINAL for r in self.readings)

    @cached_property
    def verbs(self) -> tuple[Reading, ...]:
        return tuple(reading for reading in self.readings if reading.form is Form.VERB)

    @cached_property
    def likely(self) -> tuple[Reading, ...]:
        """A Spanish noun is taken for a noun: "tramo" is hardly ever "I plot"."""
        unlikely = Form.VERB if self.is_nominal("es") else None
        return tuple(r for r in self.readings if r.language != "es" or r.form is not unlikely)

    @cached_property
    def lemmas(self) -> frozenset[str]:
        singular = re.sub("(?<=[^aeiou])es$|(?<=...)s$", "", self.key)
        return frozenset(reading.lemma for reading in self.likely) or frozenset([singular])

    @cached_property
    def kin(self) -> frozenset[str]:
        """Its lemmas, their irregular relatives, and what the dictionaries derive them from."""
        return self.lemmas.union(
            *(lexicon.irregular_family(r.language, r.lemma) for r in self.likely),
            *(lexicon.english("kin", r.lemma) for r in self.likely if r.language == "en"),
            *(lexicon.spanish("base", r.lemma) for r in self.likely if r.language == "es"),
        )

    @cached_property
    def roots(self) -> dict[str, int]:
        return self._roots_of(self.lemmas)

    @cached_property
    def inner_roots(self) -> dict[str, int]:
        """Its roots once a prefix or two is taken off."""
        once = {rest for lemma in self.lemmas for rest in without_prefix(lemma, PREFIXES)}
        twice = {rest for stem in once for rest in without_prefix(stem, PREFIXES)}
        return self._roots_of(frozenset(once | twice))

    @cached_property
    def openings(self) -> frozenset[str]:
        """How its roots start: four letters, and at least two past any prefix."""
        found = set()
        for root in self.roots:
            prefix = max(cut for cut in range(8) if not cut or root[:cut] in PREFIXES)
            if len(root) >= (length := max(4, prefix + 2)):
                found.add(root[:length])
        return frozenset(found)

    def _roots_of(self, stems: frozenset[str]) -> dict[str, int]:
        verbs = [r.lemma for r in self.likely if r.language == "es" and r.form not in _NOMINAL]
        found: dict[str, int] = {}
        for stem in sorted(stems):
            found |= roots(stem, is_verb=any(verb.endswith(stem) for verb in verbs))
        return found

    @cached_property
    def is_translated(self) -> bool:
        return any(lexicon.translations(r.language, r.lemma) for r in self.likely)

    @cached_property
    def meanings(self) -> frozenset[str]:
        """The stems of its translations. Words of one family share some; look-alikes do not."""
        stems: set[str] = set()
        for language, lemma in {(r.language, r.lemma) for r in self.likely}:
            for translation in lexicon.translations(language, lemma):
                stems |= _meaning(translation, "en" if language == "es" else "es")
            if language == "en":
                stems |= _meaning(lemma, "en")
        return frozenset(stems)

    @cached_property
    def in_spanish(self) -> frozenset[str]:
        """What it means, when it is read as a word of another language."""
        foreign = {(r.language, r.lemma) for r in self.likely if r.language != "es"}
        foreign |= {("en", kin) for kin in self.kin if self.languages == {"en"}}
        phrases = [phrase for reading in foreign for phrase in lexicon.translations(*reading)]
        phrases += [] if self.is_acronym else [p for w in self.lemmas for p in lexicon.jargon(w)]
        inside = {word for phrase in phrases for word in phrase.split()} - FUNCTION_WORDS["es"]
        return frozenset(inside.union(phrase for phrase in phrases if " " not in phrase))

    @cached_property
    def parts(self) -> tuple["Word", ...]:
        """The words inside a compound, as "red" in "subred" and "sum" in "checksum"."""
        if self.is_acronym or len(self.key) > _LONGEST_COMPOUND:
            return ()
        found = []
        for lemma in sorted(self.lemmas | {self.key}):
            for rest in without_prefix(lemma, CLEAR_PREFIXES):
                if not is_suffix(rest):
                    found += [part for part in [self._part(rest)] if part.readings]
            for cut in range(3, len(lemma) - 2):
                head, tail = lemma[:cut], re.sub("^rr", "r", lemma[cut:])
                if self._may_join(head, tail) and (last := self._part(tail)).readings:
                    first = self._part(head)
                    found += [first, last] if first.readings else []
        return tuple(dict.fromkeys(found))

    def _may_join(self, head: str, tail: str) -> bool:
        if is_suffix(tail) or head in FUSED_PREFIXES or len(head) + len(tail) < 7:
            return False
        if "es" not in self.languages:
            return True
        # "Cortafuegos" and "ferrocarril" are compounds; "algoritmo" only sounds like one.
        return min(len(head), len(tail)) >= 4 and (
            tail.endswith("s") or not self.meanings.isdisjoint(self._part(tail).meanings)
        )

    def _part(self, key: str) -> "Word":
        languages = [language for language in LANGUAGES[:2] if language in self.languages]
        found = (r for language in languages or LANGUAGES[:2] for r in readings(key, language))
        # Any few letters are some form of some Spanish verb.
        kept = (r for r in found if r.form is not Form.VERB or len(key) > 4 or r.language != "es")
        return Word(key, key, tuple(r for r in kept if lexicon.translations(r.language, r.lemma)))


@lru_cache(maxsize=8192)
def _meaning(translation: str, language: str) -> frozenset[str]:
    # A stemmer keeps state, so threads cannot share one.
    stemmer = EnglishStemmer() if language == "en" else SpanishStemmer()
    words = set(translation.split()) - FUNCTION_WORDS[language]
    if language == "en":
        words |= {kin for word in words for kin in lexicon.english("kin", word)}
        words |= {
            rest
            for word in words
            for rest in without_prefix(word, _english_prefixes(word))
            if len(rest) > 3 and lexicon.english("word", rest)
        }
        bases = (re.sub("(?<=....)(or|er|let)$", "", word) for word in words)  # debtor, debt
        words |= {base for base in bases if lexicon.english("word", base)}
    return frozenset(f"{language}:{stemmer.stemWord(word)[:7]}" for word in words)


def _english_prefixes(word: str) -> frozenset[str]:
    """Those that leave a word in its family. "In-" denies an adjective, but not "formation"."""
    denials = " a in im il ir" if "a" in lexicon.english("word", word) else ""
    return listing("un re de dis en sub" + denials)


@lru_cache(maxsize=4096)
def written_word(text: str, language: str) -> Word:
    """A word of a text whose language we know. Its accents can be trusted."""
    key = lookup_key(text)
    for candidate in (language, *LANGUAGES):
        if found := readings(key, candidate):
            return Word(text, key, _as_spelt(found, text))
    return Word(text, key)


@lru_cache(maxsize=1024)
def typed_word(text: str, home: str) -> Word:
    """A clue, which may be in any language. The card's own comes first."""
    key = lookup_key(text)
    found = readings(key, home)
    if key != text.lower():
        found = _as_spelt(found, text)
    at_home = any(reading.form in _NOMINAL or reading.lemma == key for reading in found)
    for language in LANGUAGES:
        foreign = readings(key, language) if language != home else ()
        # "Error" is English too, but a Spanish student who types it is not translating "fallo".
        is_shared = any(r.lemma in lexicon.translations(language, r.lemma) for r in foreign)
        if not at_home or (language in LANGUAGES[:2] and not is_shared):
            found += foreign
    return Word(text, key, found)


def _as_spelt(found: tuple[Reading, ...], text: str) -> tuple[Reading, ...]:
    return tuple(reading for reading in found if reading.spelling == text.lower()) or found
