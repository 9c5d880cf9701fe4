"""Moodle XML, as its question bank exports it."""

import re
from collections.abc import Iterator
from itertools import chain, repeat
from xml.etree.ElementTree import Element

from documents.structured import load_xml
from modulopoly.reading import drafts
from modulopoly.reading.drafts import Draft

_QUESTION_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|(<question[\s>/])", re.DOTALL
)


def recognises(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(re.search(r"<quiz[\s>/]", text))


def read(text: str, name: str) -> Iterator[Draft]:
    questions = load_xml(text, name).iter("question")
    for element, line in zip(questions, chain(_lines(text), repeat(None)), strict=False):
        if element.get("type") != "category":
            yield _question(line, element)


def _lines(text: str) -> Iterator[int]:
    """The line of each `<question>`, which ElementTree does not keep."""
    line, position = 1, 0
    for found in _QUESTION_TAG.finditer(text):
        if found[1]:
            line += text.count("\n", position, found.start())
            position = found.start()
            yield line


def _question(line: int | None, element: Element) -> Draft:
    kind, asked = element.get("type", ""), element.find("questiontext")
    answers = element.findall("answer")
    # Moodle reads a question as HTML unless it says otherwise, and its answers like the question.
    markup = "html" if asked is None else asked.get("format", "html")
    text = _words(asked, markup)
    if kind not in ("multichoice", "multichoiceset", "truefalse"):
        return drafts.of_another_kind(line, text, "matching" if kind == "match" else kind)
    if any(drafts.has_media(_raw(part)) for part in (asked, *answers)):
        return drafts.of_another_kind(line, text, "picture")
    draft = drafts.weighed(line, text, [(_words(each, markup), _share(each)) for each in answers])
    if kind == "truefalse" and [answer.lower() for answer in draft.right] in (["true"], ["false"]):
        return drafts.true_or_false(line, text, is_true=draft.right[0].lower() == "true")
    return draft


def _raw(element: Element | None) -> str:
    text = None if element is None else element.find("text")
    return "" if text is None else "".join(text.itertext())


def _words(element: Element | None, markup: str) -> str:
    markup = markup if element is None else element.get("format", markup)
    return drafts.in_words(_raw(element), is_html=markup in ("html", "moodle_auto_format"))


def _share(answer: Element) -> float:
    try:
        return float(answer.get("fraction", "0").replace(",", "."))
    except ValueError:
        return 0
