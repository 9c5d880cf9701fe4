"""A Moodle glossary, as its "Export entries" writes it."""

import re
from collections import Counter
from xml.etree.ElementTree import Element

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from classroom.terms.term_file.entries import Entry, TermList, check_count
from classroom.terms.term_file.multilingual import in_language, languages_in
from classroom.terms.term_file.outline import plain_markdown
from documents.errors import FileError, Remark, excerpt
from documents.markup import plain_text
from documents.structured import load_xml
from documents.text import key, one_line, tidy, words

# By Moodle's number for the format. The others are HTML.
_READERS = {"2": tidy, "4": plain_markdown}


def is_glossary(text: str) -> bool:
    return (
        text.lstrip().startswith("<") and re.search(r"<(\w+:)?GLOSSARY\b", text, re.I) is not None
    )


def read_glossary(data: bytes, name: str) -> list[Entry]:
    """The entries alone."""
    return glossary_terms(data, name).terms


def glossary_terms(data: bytes | str, name: str) -> TermList:
    """An entry's category is its topic. Its keywords are its expansion and its forbidden words."""
    root = load_xml(data, name)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].upper()
    elements = list(root.iter("ENTRY"))
    if not elements:
        raise FileError(name, _("the glossary has no entries."))
    check_count(len(elements), name)
    remarks = _keep_one_language(elements, name)
    return TermList([_entry(element, n) for n, element in enumerate(elements, 1)], remarks)


def _keep_one_language(entries: list[Element], name: str) -> list[Remark]:
    """The reader's if the glossary has it, as Moodle would show, and otherwise its commonest."""
    texts = [element for entry in entries for element in entry.iter() if element.text]
    languages: Counter[str] = Counter()
    for element in texts:
        languages.update(languages_in(element.text or ""))
    if not languages:
        return []
    own = (get_language() or "").partition("-")[0]
    language = own if own in languages else languages.most_common(1)[0][0]
    for element in texts:
        element.text = in_language(element.text or "", language)
    cause = _("some entries are in several languages, and were read in “%(language)s”.")
    return [Remark(name, cause % {"language": excerpt(language)})]


def _entry(element: Element, number: int) -> Entry:
    term = _name(element.findtext("CONCEPT", ""))
    definition = "".join(text for found in element.iter("DEFINITION") for text in found.itertext())
    read = _READERS.get(element.findtext("FORMAT", "").strip(), plain_text)
    aliases = [_name(alias.findtext("NAME", "")) for alias in element.iter("ALIAS")]
    expansion = next((alias for alias in aliases if _expands(alias, term)), "")
    return Entry(
        term=term,
        topic=_name(element.findtext("CATEGORIES/CATEGORY/NAME", "")),
        expansion=expansion,
        description=read(definition),
        forbidden=tuple(alias for alias in aliases if alias and alias != expansion),
        row=number,
    )


def _name(text: str) -> str:
    """Moodle shows it without markup, but an element such as `<span>` can itself be a term."""
    return one_line(plain_text(text) if re.search(r"</\w+>", text) else text) or one_line(text)


def _expands(alias: str, term: str) -> bool:
    """Whether a keyword spells out the term, in its language or (DNS, ADN) in another."""
    if len(words(alias)) < 2 and len(alias) < 3 * len(term):
        return False
    if re.search(r"\b[A-Z][a-z]?[A-Z]", term) and len(words(term)) < len(words(alias)):
        return True
    letters = iter(key(alias))
    could_fit = len(key(term)) <= 8 and key(alias).startswith(key(term)[:1])
    return could_fit and key(term) not in key(alias) and all(c in letters for c in key(term))
