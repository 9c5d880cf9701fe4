"""Moodle XML, as its question bank exports it."""

import re
from collections.abc import Iterator
from itertools import chain, repeat
from xml.etree.ElementTree import Element, tostring

from django.utils.translation import gettext as _

from classroom.bank.content import Kind
from classroom.bank.files import drafts, filing, texts
from classroom.bank.files.drafts import Draft
from classroom.bank.files.texts import Markup, Picture
from documents.errors import excerpt
from documents.structured import load_xml
from documents.text import one_line

_QUESTION_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|(<question[\s>/])", re.DOTALL
)
_MARKUPS = {
    "html": Markup.HTML,
    "moodle_auto_format": Markup.AUTO,
    "markdown": Markup.MARKDOWN,
    "plain_text": Markup.PLAIN,
}


def recognises(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(re.search(r"<quiz[\s>/]", text))


def read(text: str, name: str) -> Iterator[Draft]:
    questions, topic = load_xml(text, name).iter("question"), ""
    for element, line in zip(questions, chain(_lines(text), repeat(None)), strict=False):
        if element.get("type") == "category":
            topic = filing.topic_of(_raw(element.find("category")))
        else:
            yield _question(line, element)._replace(topic=topic)


def _lines(text: str) -> Iterator[int]:
    """The line of each `<question>`, which ElementTree does not keep."""
    line, position = 1, 0
    for found in _QUESTION_TAG.finditer(text):
        if found[1]:
            line += text.count("\n", position, found.start())
            position = found.start()
            yield line


def _question(line: int | None, element: Element) -> Draft:
    # Moodle reads a question as HTML unless it says otherwise, and its answers like the question.
    markup = _markup(element.find("questiontext"), Markup.HTML)
    asked = Draft(line, _text(element.find("questiontext"), markup))
    try:
        draft = _with_answers(asked, element, markup)
    except drafts.Unusable as flaw:
        return asked._replace(flaw=str(flaw))
    files = {
        each.get("path", "/").lstrip("/") + each.get("name", ""): each.text or ""
        for each in element.iterfind("questiontext/file")
    }
    # Old versions kept a picture beside the text.
    beside = element.findtext("image", "").strip()
    if encoded := element.findtext("image_base64", "").strip():
        beside = beside or "image"
        files[beside] = encoded
    draft = draft._replace(
        shuffle=_is_on(element, "shuffleanswers"),
        explanation=_text(element.find("generalfeedback"), markup),
        pictures=[Picture(beside)] if beside else [],
        files=files,
    )
    return filing.tagged(draft, [_raw(tag) for tag in element.iterfind("tags/tag")])


def _with_answers(asked: Draft, element: Element, markup: Markup) -> Draft:
    """Raises Unusable."""
    line, text, answers = asked.line, asked.text, element.findall("answer")
    said, shares = [_raw(answer) for answer in answers], list(map(_share, answers))
    match kind := element.get("type", ""):
        case "truefalse" if sorted(map(str.lower, said)) in (
            ["false", "true"],
            ["true"],
            ["false"],
        ):
            said = [drafts.truths()[each.lower() == "false"] for each in said]
            draft = drafts.weighed(line, text, list(zip(said, shares, strict=True)))
            draft = draft._replace(choices=drafts.truths())
        case "multichoice" | "multichoiceset" | "truefalse":
            said = [_text(answer, markup) for answer in answers]
            single = kind != "multichoiceset" and _is_on(element, "single")
            draft = drafts.weighed(line, text, list(zip(said, shares, strict=True)), single=single)
        case "shortanswer":
            draft = drafts.short_answer(line, text, list(zip(said, shares, strict=True)))
            if element.findtext("usecase", "").strip() == "1":
                draft = draft.warned(_("capital letters do not count in its answer here."))
        case "numerical":
            draft = _numerical(asked, element)
        case "matching" | "match" | "ddmatch":
            pairs = [
                (_text(pair, markup), _text(pair.find("answer"), Markup.AUTO))
                for pair in element.iterfind("subquestion")
            ]
            return asked._replace(kind=Kind.MATCHING, pairs=pairs)
        case "ordering":
            items = [_text(answer, markup) for answer in answers]
            return asked._replace(kind=Kind.ORDERING, choices=items)
        case "essay":
            return asked._replace(kind=Kind.OPEN)
        case _:
            return drafts.of_another_kind(line, text, kind)
    feedback = (_text(answer.find("feedback"), markup) for answer in answers)
    return draft._replace(feedback=list(zip(said, feedback, strict=True)))


def _numerical(asked: Draft, element: Element) -> Draft:
    ranges = [
        (
            drafts.number_in(_raw(answer)),
            drafts.number_in(answer.findtext("tolerance", "").strip() or "0"),
            _share(answer),
        )
        for answer in element.iterfind("answer")
        if _raw(answer) not in ("", "*")
    ]
    draft = drafts.numerical(asked.line, asked.text, ranges)
    if unit := one_line(element.findtext("units/unit/unit_name", "")):
        cause = _("students type only the number, so its text should name the unit, %(unit)s.")
        return draft.warned(cause % {"unit": excerpt(unit)})
    return draft


def _raw(element: Element | None) -> str:
    if element is None:
        return ""
    if (text := element.find("text")) is None:
        return (element.text or "").strip()
    # A file written by hand has its HTML as elements, where an export has CDATA.
    inner = (tostring(child, encoding="unicode") for child in text)
    return "".join([text.text or "", *inner]).strip()


def _markup(element: Element | None, usual: Markup) -> Markup:
    return usual if element is None else _MARKUPS.get(element.get("format", "").strip(), usual)


def _text(element: Element | None, usual: Markup) -> str:
    return texts.marked(_raw(element), _markup(element, usual))


def _is_on(element: Element, setting: str) -> bool:
    return element.findtext(setting, "").strip().lower() not in ("0", "false")


def _share(answer: Element) -> float:
    try:
        return float(answer.get("fraction", "0").replace(",", "."))
    except ValueError:
        return 0
