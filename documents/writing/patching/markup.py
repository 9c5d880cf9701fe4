"""Finds elements by their bytes, so that a document can be edited and otherwise stay as it is."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat
from xml.sax.saxutils import quoteattr

_START_TAG = re.compile(rb"""<[^"'>]*(?:(?:"[^"]*"|'[^']*')[^"'>]*)*>""")
_CHUNK = 1 << 16


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    start: int
    # Where its content starts and ends. Both are `end` in an element written as `<a/>`.
    inside: int = 0
    inside_end: int = 0
    end: int = 0
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.tag.rpartition(":")[2]

    @property
    def prefix(self) -> str:
        return self.tag.removesuffix(self.name)

    def get(self, name: str, default: str = "") -> str:
        """An attribute, whatever its prefix."""
        found = (value for key, value in self.attributes.items() if key.rpartition(":")[2] == name)
        return next(found, default)

    def without(self, names: Collection[str]) -> dict[str, str]:
        return {k: v for k, v in self.attributes.items() if k.rpartition(":")[2] not in names}

    def named(self, *names: str) -> list["Element"]:
        return [child for child in self.children if child.name in names]

    def source(self, xml: bytes) -> bytes:
        return xml[self.start : self.end]

    def content(self, xml: bytes) -> bytes:
        return xml[self.inside : self.inside_end]


class Edit(NamedTuple):
    start: int
    end: int
    replacement: bytes


def elements(xml: bytes, *names: str, bare: Collection[str] = ()) -> Iterator[Element]:
    """Those with one of `names`, whole, and the start tags of those in `bare`, in their order."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    ancestors: list[Element] = []
    found: list[Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, parser.CurrentByteIndex)
        if ancestors:
            ancestors[-1].children.append(element)
        elif element.name not in names:
            if element.name in bare:
                found.append(element)
            return
        ancestors.append(element)

    def end(_tag: str) -> None:
        if not ancestors:
            return
        element = ancestors.pop()
        if not (tag := _START_TAG.match(xml, element.start)):
            raise ValueError("the XML is not in UTF-8")
        element.inside = element.inside_end = element.end = tag.end()
        if not tag[0].endswith(b"/>"):
            element.inside_end = parser.CurrentByteIndex
            element.end = xml.index(b">", element.inside_end) + 1
        if not ancestors:
            found.append(element)

    def text(characters: str) -> None:
        if ancestors:
            ancestors[-1].text += characters

    def refuse_doctype(*_declaration: object) -> None:
        raise ValueError("a spreadsheet has no document type")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.StartDoctypeDeclHandler = refuse_doctype
    for offset in range(0, len(xml), _CHUNK):
        parser.Parse(xml[offset : offset + _CHUNK], offset + _CHUNK >= len(xml))
        yield from found
        found.clear()


def written(tag: str, attributes: Mapping[str, str], content: bytes = b"") -> bytes:
    # As character references, since the document may declare any encoding.
    opening = "".join([tag, *(f" {key}={quoteattr(value)}" for key, value in attributes.items())])
    start = opening.encode("ascii", "xmlcharrefreplace")
    return b"<%s>%s</%s>" % (start, content, tag.encode()) if content else b"<%s/>" % start


def edited(xml: bytes, edits: Iterable[Edit], *, within: Element | None = None) -> bytes:
    """The document, or the content of one element, after edits that do not overlap."""
    position, end = (within.inside, within.inside_end) if within else (0, len(xml))
    pieces = []
    for edit in sorted(edits, key=lambda each: (each.start, each.end)):
        pieces += [xml[position : edit.start], edit.replacement]
        position = edit.end
    return b"".join([*pieces, xml[position:end]])
