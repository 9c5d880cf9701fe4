"""How two words are related. Looking alike is never enough: the dictionaries must agree."""

import re
from dataclasses import replace
from enum import IntEnum

from rapidfuzz.distance import OSA

from documents.dictionary import lexicon
from documents.dictionary.inflection import Form, Reading
from documents.text import fold
from quiz.clues.function_words import FUNCTION_WORDS
from quiz.clues.words import Word, written_word

# A root this long is seldom shared by chance.
_LONG_ROOT = 5
# Patterns that seldom mislead: en-tram-ado, des-enlace, par-idad.
_BUILT = re.compile(r"e[nm](\w{4,})(?:ar|ado)|des(\w{6,})|(\w{3,})idad")
_EXTENSION = re.compile(r"(?<=\d)\D|(?<=\D)v?\d")
_DISGUISES = str.maketrans("013457аеорсухіοανρ", "oieastaeopcyxioavp")


class Kinship(IntEnum):
    NONE = 0
    TRANSLATED = 1
    DERIVED = 2
    SAME = 3  # the one that we are sure of


def kinship(clue: Word, other: Word) -> Kinship:
    if _is_same(clue, other):
        return Kinship.SAME
    if not clue.readings and any(clue.key in words for words in FUNCTION_WORDS.values()):
        return Kinship.TRANSLATED if clue.key in other.in_spanish else Kinship.NONE
    if other.is_acronym or not (clue.key.isalpha() and other.key.isalpha()):
        return _between_codes(clue, other)
    is_foreign = bool(clue.languages and other.languages) and not clue.languages & other.languages
    if is_foreign and _translates(clue, other):
        return Kinship.TRANSLATED
    if any(test(clue, other) for test in (_is_family, _is_disguised, _share_a_part, _is_clipped)):
        return Kinship.DERIVED
    if _translates(clue, other) or any(_translates(clue, part) for part in _open_parts(other)):
        return Kinship.TRANSLATED
    return Kinship.NONE


def is_plain_translation(clue: Word, word: Word, home: str) -> bool:
    """What any dictionary gives first. A word of the card's language is taken at face value."""
    meant = [r for r in clue.likely if r.language == home] or clue.likely
    return any(
        not set(lexicon.main_senses(*mine[:2])).isdisjoint(lexicon.main_senses(*theirs[:2]))
        for mine in meant
        for theirs in word.likely
        if mine.language != theirs.language and mine.form is not Form.PARTICIPLE
    )


def _is_same(one: Word, other: Word) -> bool:
    if one.key == other.key:
        return True
    if not (one.readings and other.readings) and fold(one.key) == fold(other.key):
        return True
    if _is_plural(one, other) or _is_plural(other, one):
        return True
    return any(
        mine[:2] == theirs[:2] and _is_sure(one, mine, other, theirs)
        for mine in one.readings
        for theirs in other.readings
    )


def _is_plural(plural: Word, singular: Word) -> bool:
    """Of words that the dictionaries lack, or have in different languages."""
    if len(singular.key) < 3 or plural.key not in (singular.key + "s", singular.key + "es"):
        return False
    return all(reading.lemma == singular.key for reading in plural.likely)


def _is_sure(one: Word, mine: Reading, other: Word, theirs: Reading) -> bool:
    """Two forms of one lemma, unless one of them is also a word with a meaning of its own."""
    if mine.form is theirs.form and mine.form is not Form.VERB:
        return True
    alone = [_stands_alone(one, mine), _stands_alone(other, theirs)]
    is_noun_of_verb = Form.VERB in (mine.form, theirs.form) and not all(alone)
    is_noun_of_verb &= one.languages == other.languages
    return not any(alone) or (is_noun_of_verb and not one.meanings.isdisjoint(other.meanings))


def _stands_alone(word: Word, reading: Reading) -> bool:
    own = [
        r.lemma
        for r in word.readings
        if r.language == reading.language
        and r.form in (Form.NOMINAL, Form.FEMININE)
        and r.lemma != reading.lemma
    ]
    if reading.form is Form.FEMININE:
        # "Óptica" is the noun of the adjective "óptico", but "cera" has nothing of "cero".
        noun = replace(word, readings=tuple(r for r in word.readings if r.lemma in own))
        is_its_noun = not noun.meanings.isdisjoint(replace(word, readings=(reading,)).meanings)
        return noun.is_translated and not (is_its_noun and lexicon.is_adjective(reading.lemma))
    if reading.form is Form.PARTICIPLE:
        return bool(own) and not any(map(lexicon.is_adjective, own))
    return bool(own) and reading.form is Form.VERB and word.key != reading.lemma


def _between_codes(clue: Word, other: Word) -> Kinship:
    """Acronyms and words with figures have no grammar: "802.11n" extends "802.11"."""
    if other.key.isalpha():
        if clue.key.translate(_DISGUISES) == other.key:
            return Kinship.DERIVED
        if other.is_acronym and other.key in clue.in_spanish:
            return Kinship.TRANSLATED
    shorter, longer = sorted((clue.key, other.key), key=len)
    extends = longer.startswith(shorter) and _EXTENSION.match(longer, len(shorter))
    letters = [re.sub(r"\d+$", "", key) for key in (shorter, longer)]
    is_version = letters[0] == letters[1] and len(letters[0]) > 2 and letters[0].isalpha()
    return Kinship.DERIVED if (extends and len(shorter) > 1) or is_version else Kinship.NONE


def _is_family(one: Word, other: Word) -> bool:
    if one.kin & other.lemmas or one.lemmas & other.kin or _share_a_verb(one, other):
        return True
    if _are_alike(one, other) and not one.meanings.isdisjoint(other.meanings):
        return True
    return _is_plainly_built_on(one, other) or _is_plainly_built_on(other, one)


def _are_alike(one: Word, other: Word) -> bool:
    """Enough for two words that share a meaning: it only has to tell a family from synonyms."""
    if one.roots.keys() & (other.roots | other.inner_roots) or other.roots.keys() & one.inner_roots:
        return True
    return not one.openings.isdisjoint(other.openings)


def _is_plainly_built_on(word: Word, base: Word) -> bool:
    """By form alone. The less the dictionaries know of a word, the likelier it means its parts."""
    is_rare = not word.is_translated or not base.is_translated
    is_foreign = word.languages.isdisjoint(base.languages)
    for root in word.roots.keys() & base.roots:
        suffixes, is_bare = word.roots[root], not base.roots[root]
        if len(root) >= _LONG_ROOT and (suffixes or is_rare or is_foreign):
            return True
        if is_rare and suffixes and is_bare and (len(root) > 3 or not is_foreign):
            return True
    shortest = _LONG_ROOT if is_rare else _LONG_ROOT + 2
    if any(len(root) >= shortest for root in word.inner_roots.keys() & base.roots):
        return True
    built = filter(None, map(_BUILT.fullmatch, word.lemmas))
    return any(found.expand(r"\1\2\3") in _stems(base) for found in built)


def _stems(word: Word) -> set[str]:
    return {stem for lemma in word.lemmas for stem in (lemma, lemma.rstrip("aeo"))}


def _share_a_verb(one: Word, other: Word) -> bool:
    """As "espera" and "esperar" do. Two nouns that only look like forms of one verb do not."""
    shared = {r[:2] for r in one.readings} & {r[:2] for r in other.readings}
    return any(not (one.is_nominal(code) and other.is_nominal(code)) for code, _ in shared)


def _is_disguised(clue: Word, other: Word) -> bool:
    """A clue that is in no dictionary, and is the word misspelt or with something stuck on."""
    if clue.readings or len(other.key) < 4:
        return False
    plain = clue.key.translate(_DISGUISES)
    if plain.startswith(other.key) or plain.endswith(other.key):
        return True
    return len(other.key) > 4 and OSA.distance(plain, other.key) <= 1 + (len(other.key) > 8)


def _is_clipped(clue: Word, other: Word) -> bool:
    """The word's start, as "config" and "ID" are, and no word of its language."""
    is_enough = len(clue.key) > 3 or (len(clue.key) > 1 and clue.text.isupper())
    return (
        is_enough and other.key.startswith(clue.key) and clue.languages.isdisjoint(other.languages)
    )


def _share_a_part(one: Word, other: Word) -> bool:
    return any(
        _is_same(part, word) or (len(part.key) > 3 and _is_close(part, word))
        for compound, word in ((one, other), (other, one))
        for part in compound.parts
    )


def _is_close(part: Word, word: Word) -> bool:
    return bool(part.roots.keys() & word.roots) and not part.meanings.isdisjoint(word.meanings)


def _open_parts(word: Word) -> tuple[Word, ...]:
    """The parts of a compound so new that people still hear them, and would translate them."""
    is_settled = any(
        lexicon.english("word", lemma) or lexicon.spanish("word", lemma) for lemma in word.lemmas
    )
    return () if is_settled else word.parts


def _translates(one: Word, other: Word) -> bool:
    if _means(one, other) or _means(other, one):
        return True
    # Neither is Spanish, as "réseau" and "network": they meet in it.
    return one.languages.isdisjoint(other.languages) and bool(one.in_spanish & other.in_spanish)


def _means(foreign: Word, word: Word) -> bool:
    if word.languages and "es" not in word.languages:
        return word.key in lexicon.jargon(foreign.key)
    for meaning in foreign.in_spanish:
        if meaning in word.lemmas or meaning == word.key:
            return True
        if any(lemma[:3] in meaning or meaning[:3] in lemma for lemma in word.lemmas):
            native = written_word(meaning, "es")
            if _is_same(native, word) or _is_family(native, word):
                return True
    return False
