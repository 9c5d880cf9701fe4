"""Which dictionary words a spelling can be a form of."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from documents.dictionary import lexicon
from documents.dictionary.spelling import lookup_key

LANGUAGES = ("es", "en", "fr", "ca")


class Form(Enum):
    NOMINAL = auto()  # a noun, an adjective or anything else but a verb, singular or plural
    FEMININE = auto()
    PARTICIPLE = auto()
    VERB = auto()


class Reading(NamedTuple):
    language: str
    lemma: str
    form: Form
    spelling: str = ""  # with its accents, where the dictionary has them


_VERB_FLAGS = frozenset("REIX")
_SPANISH_FORMS = {"S": Form.NOMINAL, "G": Form.FEMININE, "D": Form.PARTICIPLE}
# Each rule is an ending, a colon, and what stands in its place in the dictionary.
_ENGLISH_PLURALS = "s: ses:s xes:x zes:z oes:o ches:ch shes:sh ies:y"
_ENGLISH_VERBS = _ENGLISH_PLURALS + " ed: ed:e ing: ing:e"
_ENDINGS = {
    "es": {Form.NOMINAL: "s: es: ces:z", Form.FEMININE: "ora:or oras:or"},
    "fr": {
        Form.NOMINAL: "s: x: aux:al",
        Form.FEMININE: "ee:e ees:e ale:al ales:al ive:if ives:if euse:eux elle:el elles:el",
        Form.VERB: "e:er es:er ee:er ees:er ent:er ant:er ons:er ez:er ait:er it:ir issent:ir",
    },
    "ca": {Form.NOMINAL: "s: es:a ns: os: ques:ca ces:ca", Form.PARTICIPLE: "at:ar ada:ar"},
}


@lru_cache(maxsize=8192)
def readings(key: str, language: str) -> tuple[Reading, ...]:
    if language == "en":
        return tuple(_english(key))
    found = tuple(_spanish(key)) if language == "es" else ()
    if not found and language == "es" and readings(key, "en"):
        return ()  # borrowed, as "software" is
    return found or tuple(_by_regular_endings(key, language))


def _spanish(key: str) -> Iterator[Reading]:
    for lemma, flags in _spanish_entries(key):
        yield Reading("es", key, Form.VERB if _VERB_FLAGS & set(flags) else Form.NOMINAL, lemma)
    for cut in range(len(key) + 1):
        for flag, strip, add, condition, stripped in _spanish_endings(key[cut:]):
            for lemma, flags in _spanish_entries(key[:cut] + stripped):
                if flag in flags and lemma.endswith(strip) and re.search(f"{condition}$", lemma):
                    form = _SPANISH_FORMS.get(flag, Form.VERB)
                    if form is Form.FEMININE and not add.endswith(("a", "as")):
                        form = Form.NOMINAL
                    yield Reading("es", lookup_key(lemma), form, lemma.removesuffix(strip) + add)


@lru_cache(maxsize=4096)
def _spanish_entries(key: str) -> list[list[str]]:
    return [entry.split("/") for entry in lexicon.spanish("word", key)]


@lru_cache(maxsize=2048)
def _spanish_endings(ending: str) -> list[list[str]]:
    rules = [rule.split("/") for rule in lexicon.spanish("ending", ending)]
    return [[*rule, lookup_key(rule[1])] for rule in rules]


def _english(key: str) -> Iterator[Reading]:
    kinds = lexicon.english("word", key)
    if set(kinds) - {"v"} or (not kinds and _is_only_translated(key)):
        yield Reading("en", key, Form.NOMINAL)
    if "v" in kinds:
        yield Reading("en", key, Form.VERB)
    for lemma, kind in (entry.split("/") for entry in lexicon.english("form", key)):
        yield Reading("en", lemma, Form.VERB if kind == "v" else Form.NOMINAL)
    for lemma in _without(key, _ENGLISH_PLURALS):
        if "n" in lexicon.english("word", lemma) or _is_only_translated(lemma):
            yield Reading("en", lemma, Form.NOMINAL)
    for lemma in _without(key, _ENGLISH_VERBS):
        if "v" in lexicon.english("word", lemma):
            yield Reading("en", lemma, Form.VERB)


def _is_only_translated(key: str) -> bool:
    return not lexicon.english("word", key) and bool(lexicon.translations("en", key))


def _by_regular_endings(key: str, language: str) -> Iterator[Reading]:
    """For the words that we know only from the bilingual dictionaries."""
    if lexicon.translations(language, key):
        is_verb = language == "fr" and any(
            v.endswith("ar") for v in lexicon.translations("fr", key)
        )
        yield Reading(language, key, Form.VERB if is_verb and key.endswith("er") else Form.NOMINAL)
    for form, endings in _ENDINGS[language].items():
        for lemma in _without(key, endings):
            if lexicon.translations(language, lemma):
                yield Reading(language, lemma, form)


def _without(key: str, rules: str) -> Iterator[str]:
    for ending, restored in (rule.split(":") for rule in rules.split()):
        if key.endswith(ending) and len(lemma := key.removesuffix(ending) + restored) > 2:
            yield lemma
