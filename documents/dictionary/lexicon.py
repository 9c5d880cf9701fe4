"""The language data: sorted lines, searched where they lie, so that loading builds no objects.

`scripts/build_lexicon.py` makes the packed files, and `data/README.md` gives their sources.
"""

import lzma
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from cachetools import func  # whose caches make simultaneous callers wait for the first

from documents.dictionary.spelling import lookup_key

DATA = Path(__file__).parent / "data"


@func.lru_cache(maxsize=None)
def _lines(name: str) -> bytes:
    return lzma.decompress((DATA / f"{name}.tsv.xz").read_bytes())


@lru_cache(maxsize=16384)
def _find(name: str, key: str) -> list[str]:
    lines, wanted = _lines(name), key.encode() + b"\t"
    low, high = 0, len(lines)
    while low < high:
        start = lines.rfind(b"\n", 0, (low + high) // 2) + 1
        end = lines.index(b"\n", start)
        line = lines[start:end]
        if line.startswith(wanted):
            return line.decode().split("\t")[1:]
        low, high = (end + 1, high) if line < wanted else (low, start)
    return []


@func.lru_cache(maxsize=None)
def glossary() -> dict[str, list[str]]:
    """The senses that words have in computing, which general dictionaries mostly lack."""
    entries = defaultdict(list)
    for word, meanings in _entries("computing.txt"):
        for meaning in meanings.split(", "):
            if word.isupper():
                entries[f"acronym:{word.lower()}"].append(meaning)
            else:
                entries[f"en:{word}"].append(meaning)
                entries[f"es:{meaning}"].append(word)
    return dict(entries)


def _entries(name: str) -> list[tuple[str, str]]:
    lines = (DATA / name).read_text("utf-8").splitlines()
    pairs = (line.split(": ", 1) for line in lines if line and not line.startswith("#"))
    return [(head, lookup_key(rest)) for head, rest in pairs]


@func.lru_cache(maxsize=None)
def _families() -> dict[tuple[str, str], list[str]]:
    listed = ((language, words.split()) for language, words in _entries("families.txt"))
    return {(language, word): family for language, family in listed for word in family}


def irregular_family(language: str, lemma: str) -> list[str]:
    return _families().get((language, lemma), [])


def spanish(table: str, key: str) -> list[str]:
    return _find("spanish", f"{table}:{key}")


def english(table: str, key: str) -> list[str]:
    return _find("english", f"{table}:{key}")


def translations(language: str, lemma: str) -> list[str]:
    """A Spanish word in English, or any other in Spanish."""
    key = f"{language}:{lemma}"
    variants = english("variant", lemma) if language == "en" else []
    spelt_otherwise = [word for v in variants for word in _find("translations", f"en:{v}")]
    return [*_find("translations", key), *glossary().get(key, []), *spelt_otherwise]


def main_senses(language: str, lemma: str) -> list[str]:
    """The Spanish that a word usually means: the dictionary's first, and its sense in computing."""
    if language == "es":
        return [lemma]
    return [*translations(language, lemma)[:1], *glossary().get(f"{language}:{lemma}", [])]


def jargon(word: str) -> list[str]:
    """The Spanish for an English word of computing, even when a Spanish text has borrowed it."""
    return glossary().get(f"en:{word}", [])


def is_adjective(lemma: str) -> bool:
    return bool(_find("translations", f"adjective:{lemma}"))


def expansions(acronym: str) -> list[str]:
    return glossary().get(f"acronym:{acronym}") or english("acronym", acronym)
