"""A Moodle glossary, as its "Export entries" writes it."""

import re
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from documents.errors import FileError
from documents.markup import plain_text
from documents.structured import load_xml
from documents.text import key, one_line, tidy, words
from quiz.terms.term_file.entries import Entry

_PLAIN_FORMATS = ("2", "4")  # plain text and Markdown


def is_glossary(text: str) -> bool:
    return (
        text.lstrip().startswith("<") and re.search(r"<(\w+:)?GLOSSARY\b", text, re.I) is not None
    )


def read_glossary(data: bytes, name: str) -> list[Entry]:
    """An entry's category is its topic. Its keywords are its expansion and its forbidden words."""
    root = load_xml(data, name)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].upper()
    entries = [_entry(element, number) for number, element in enumerate(root.iter("ENTRY"), 1)]
    if not entries:
        raise FileError(name, _("the glossary has no entries."))
    return entries


def _entry(element: Element, number: int) -> Entry:
    term = one_line(element.findtext("CONCEPT", ""))
    definition = "".join(text for found in element.iter("DEFINITION") for text in found.itertext())
    is_plain = element.findtext("FORMAT", "").strip() in _PLAIN_FORMATS
    aliases = [one_line(alias.findtext("NAME", "")) for alias in element.iter("ALIAS")]
    expansion = next((alias for alias in aliases if _expands(alias, term)), "")
    return Entry(
        term=term,
        topic=one_line(element.findtext("CATEGORIES/CATEGORY/NAME", "")),
        expansion=expansion,
        description=tidy(definition) if is_plain else plain_text(definition),
        forbidden=tuple(alias for alias in aliases if alias and alias != expansion),
        row=number,
    )


def _expands(alias: str, term: str) -> bool:
    """Whether a keyword spells out the term, in its language or (DNS, ADN) in another."""
    if len(words(alias)) < 2 and len(alias) < 3 * len(term):
        return False
    if re.search(r"\b[A-Z][a-z]?[A-Z]", term) and len(words(term)) < len(words(alias)):
        return True
    letters = iter(key(alias))
    could_fit = len(key(term)) <= 8 and key(alias).startswith(key(term)[:1])
    return could_fit and key(term) not in key(alias) and all(c in letters for c in key(term))
