"""Moodle's texts in several languages, of which a reader is shown one."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

_SPAN = re.compile(r"<(/?)(?:span|lang)\b([^<>]*+)>", re.IGNORECASE)
_LANGUAGE = re.compile(r"""\blang=["']?([a-z]+)""", re.IGNORECASE)
_MLANG = re.compile(r"\{\s*mlang\s*([\w, -]*+)\}", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:\s|&nbsp;|</?(?:p|br|div)\b[^<>]*+>)*+")


class Version(NamedTuple):
    languages: list[str]
    start: int
    end: int
    text: str


def languages_in(text: str) -> Counter[str]:
    return Counter(language for version in _versions(text) for language in version.languages)


def in_language(text: str, language: str) -> str:
    """Of versions that stand together, the one in that language, or else the first."""
    runs: list[list[Version]] = []
    for version in _versions(text):
        follows = runs and _BETWEEN.fullmatch(text, runs[-1][-1].end, version.start)
        if follows and version.languages != runs[-1][0].languages:
            runs[-1].append(version)
        else:
            runs.append([version])
    pieces, position = [], 0
    for run in runs:
        shown = max(run, key=lambda each: (language in each.languages, "other" in each.languages))
        pieces += [text[position : run[0].start], shown.text]
        position = run[-1].end
    return "".join([*pieces, text[position:]])


def _versions(text: str) -> Iterator[Version]:
    return _in_braces(text) if _MLANG.search(text) else _in_spans(text)


def _in_braces(text: str) -> Iterator[Version]:
    """`{mlang es}hola{mlang}`"""
    opened = None
    for mark in _MLANG.finditer(text):
        if opened and not mark[1].strip():
            languages = re.findall(r"(?<![\w-])[a-z]+", opened[1].lower())
            yield Version(languages, opened.start(), mark.end(), text[opened.end() : mark.start()])
        opened = mark if mark[1].strip() else None


def _in_spans(text: str) -> Iterator[Version]:
    """`<span lang="es" class="multilang">hola</span>`, or the older `<lang lang="es">`."""
    opened, language, depth = None, "", 0
    for tag in _SPAN.finditer(text):
        if opened:
            depth += -1 if tag[1] else 1
            if not depth:
                yield Version(
                    [language], opened.start(), tag.end(), text[opened.end() : tag.start()]
                )
                opened = None
        elif (named := _LANGUAGE.search(tag[2])) and re.search(r"multilang|<lang", tag[0], re.I):
            opened, language, depth = tag, named[1].lower(), 1
