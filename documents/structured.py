"""JSON and XML from users: bounded in size and depth, with errors that give the line."""

import io
import json
import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from django.utils.translation import gettext as _

from documents import limits
from documents.decoding import decode
from documents.errors import FileError, excerpt

_STRING = r'"(?:[^"\\]++|\\.?)*+"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*+|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
# Up to the next bracket or comma, past any strings and comments.
_STRUCTURE = re.compile(
    rf'(?:[^"/\[\]{{}},]++|{_STRING}|//[^\n]*+|/\*.*?(?:\*/|\Z)|/)*+(.?)', re.DOTALL
)
_JSON_START = re.compile(r'(?:\s|//[^\n]*+|/\*(?>.*?\*/))*+(?:\{\s*["\'“}/]|\[\s*[\[{\]"/])', re.S)


def looks_like_json(text: str) -> bool:
    return _JSON_START.match(text) is not None


def load_json(data: bytes | str, name: str) -> Any:
    """Forgives comments and last commas. One value on each line reads as a list of them."""
    text = decode(data, name).text if isinstance(data, bytes) else data
    limits.check_size(len(text), name)
    _check_structure(text, name)
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    text = _LAST_COMMA.sub(lambda found: found[1] or "", text).rstrip()

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        record: dict[str, Any] = {}
        for key, value in pairs:
            if record.setdefault(key, value) is not value and record[key] != value:
                cause = _("an entry has two values for “%(key)s”. Is a “}, {” missing?")
                raise FileError(name, cause % {"key": excerpt(key)})
        return record

    decoder = json.JSONDecoder(strict=False, object_pairs_hook=without_repeats, parse_constant=str)
    values: list[Any] = []
    position = 0
    try:
        while position < len(text) or not values:
            while text[position : position + 1].isspace():
                position += 1
            value, position = decoder.raw_decode(text, position)
            values.append(value)
    except json.JSONDecodeError as error:
        cause = _(
            "the JSON is broken near “%(text)s”. Look for a missing comma, quote or bracket."
        ) % {"text": excerpt(text[max(0, error.pos - 20) : error.pos + 20]).strip()}
        raise FileError(name, cause, error.lineno) from None
    except ValueError:
        raise FileError(name, _("it holds a number that is too long.")) from None
    return values[0] if len(values) == 1 else values


def _check_structure(text: str, name: str) -> None:
    entries = [0]  # of each list or object that is open
    for count, found in enumerate(_STRUCTURE.finditer(text)):
        if found[1] in ("[", "{"):
            entries[0] += len(entries) == 1
            entries.append(1)
        elif found[1] == ",":
            entries[-1] += 1
        elif found[1] and len(entries) > 1:
            entries.pop()
        _check_nesting(entries, count, name)


def _check_nesting(entries: list[int], count: int, name: str) -> None:
    if len(entries) > limits.MAX_DEPTH + 1:
        raise limits.too_deep(name)
    if entries[-1] > limits.MAX_ROWS or count > limits.MAX_CELLS:
        limits.check_table(name, entries[-1], count)


def load_xml(data: bytes | str, name: str) -> Element:
    """The root element. Entities are refused, and nothing outside the file is ever fetched."""
    text = decode(data, name).text if isinstance(data, bytes) else data
    limits.check_size(len(text), name)
    if text.count("<") > limits.MAX_CELLS:
        raise limits.too_many_values(name)
    body = re.sub(r"\A\s*<\?xml[^>]*>|[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]", "", text)
    children = [0]  # of each element that is open
    try:
        for event, element in iterparse(io.BytesIO(body.encode()), ("start", "end")):
            if event == "start":
                children[-1] += 1
                children.append(0)
            else:
                children.pop()
            _check_nesting(children, 0, name)
            root: Element = element
    except ParseError as error:
        cause = _("the XML is broken at column %(column)s. Export the file again.")
        raise FileError(
            name, cause % {"column": error.position[1] + 1}, error.position[0]
        ) from None
    except DefusedXmlException:
        raise FileError(name, _("XML that declares its own entities is not accepted.")) from None
    return root
