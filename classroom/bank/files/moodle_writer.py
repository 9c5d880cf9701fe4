"""Writes Moodle XML, with its pictures."""

import base64
from collections.abc import Iterable
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from classroom.bank.content import Content, Kind, markup, numbers
from classroom.bank.files import filing, outgoing
from classroom.bank.files.drafts import FULL_MARKS
from classroom.bank.files.outgoing import Outgoing

_ORDERING = {"layouttype": "VERTICAL", "selecttype": "ALL", "gradingtype": "ABSOLUTE_POSITION"}


def written(questions: Iterable[Outgoing]) -> bytes:
    quiz = Element("quiz")
    for category, filed in outgoing.by_category(questions):
        _with_text(SubElement(quiz, "question", type="category"), "category", category)
        quiz.extend(map(_question, filed))
    indent(quiz)
    whole: bytes = tostring(quiz, encoding="UTF-8", xml_declaration=True)
    return whole.replace(b"\x1f", b" ")  # the one control character that a question can hold


def _question(question: Outgoing) -> Element:
    content, element = question.content, Element("question")
    file = f"{content.picture.key}.webp" if content.picture else ""
    _with_text(element, "name", outgoing.name_of(content))
    text = outgoing.text_of(content, f"@@PLUGINFILE@@/{file}")
    asked = _with_text(element, "questiontext", text, format="html")
    if file:
        kept = SubElement(asked, "file", name=file, path="/", encoding="base64")
        kept.text = base64.b64encode(question.picture).decode()
    _with_text(element, "generalfeedback", markup.portable(content.explanation), format="html")
    _settings(element, shuffleanswers=str(content.shuffle).lower())
    element.set("type", _add_answers(element, content))
    if tags := filing.tags_of(content):
        listed = SubElement(element, "tags")
        for tag in tags:
            _with_text(listed, "tag", tag)
    return element


def _add_answers(element: Element, content: Content) -> str:
    """Gives Moodle's name for its type."""
    if (truth := outgoing.truth_of(content)) is not None:
        for each in (True, False):
            share = str(FULL_MARKS * (each is truth))
            _with_text(element, "answer", str(each).lower(), fraction=share)
        return "truefalse"
    match content.kind:
        case Kind.TEXT:
            _settings(element, usecase="0")
            for text, share in outgoing.weighted_typed(content):
                _with_text(element, "answer", text, fraction=share)
            return "shortanswer"
        case Kind.NUMBER:
            number = numbers.written(content.number or Decimal(0))
            answer = _with_text(element, "answer", number, fraction=str(FULL_MARKS))
            _settings(answer, tolerance=numbers.written(content.tolerance or Decimal(0)))
            return "numerical"
        case Kind.MATCHING:
            for prompt, match in outgoing.pairs_of(content):
                _with_text(
                    _with_text(element, "subquestion", prompt, format="html"), "answer", match
                )
            return "matching"
        case Kind.ORDERING:
            _settings(element, **_ORDERING, selectcount=str(len(content.choices)))
            for place, choice in enumerate(content.choices, 1):
                item = markup.portable(choice.text)
                _with_text(element, "answer", item, fraction=str(place), format="html")
            return "ordering"
        case Kind.OPEN:
            return "essay"
        case _:
            _settings(element, single=str(content.kind is not Kind.SEVERAL).lower())
            for text, share in outgoing.weighted_choices(content):
                _with_text(element, "answer", text, fraction=share, format="html")
            return "multichoice"


def _with_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    child = SubElement(parent, tag, attributes)
    SubElement(child, "text").text = text
    return child


def _settings(parent: Element, **values: str) -> None:
    for name, value in values.items():
        SubElement(parent, name).text = value
