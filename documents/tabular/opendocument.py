"""ODS, streamed. Its repeat counts can claim a billion cells, so they are bounded first."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from documents import limits
from documents.tabular.census import Census, Dialect, pieces
from documents.tabular.sheets import Collector, Sheet

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
_ROW_END = re.compile(rb"</table:table-row>")
_ODS = Dialect(
    row_end=_ROW_END,
    cell=re.compile(rb"<table:table-cell"),
    value=re.compile(rb"<text:p>[^<]|office:value="),
    record_end=_ROW_END,
    most_elements=limits.MAX_CELLS,
)

Events = Iterator[tuple[str, Element]]


def read_ods(content: IO[bytes], name: str, *, as_shown: bool = False) -> list[Sheet]:
    deque(Census(name, _ODS).counted(pieces(content, name)), maxlen=0)
    content.seek(0)
    collector, sheets, hidden_styles = Collector(name), [], set()
    events = _bounded(iterparse(content, ("start", "end")), name)
    for event, element in events:
        if event == "end" and element.tag == f"{_STYLE}style":
            if any(child.get(f"{_TABLE}display") == "false" for child in element):
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif event == "start" and element.tag == f"{_TABLE}table":
            hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            rows = collector.rows(_rows(events, as_shown))
            sheets.append(Sheet(element.get(f"{_TABLE}name", ""), rows, hidden))
    return sheets


def _bounded(events: Events, name: str) -> Events:
    depth = 0
    for count, (event, element) in enumerate(events):
        depth += 1 if event == "start" else -1
        if depth > limits.MAX_DEPTH:
            raise limits.too_deep(name)
        if count > 2 * limits.MAX_CELLS:
            raise limits.too_many_values(name)
        yield event, element


def _rows(events: Events, as_shown: bool) -> Iterator[tuple[int, Sequence[object]]]:
    line = 1
    for event, element in events:
        if event == "end" and element.tag == f"{_TABLE}table":
            return
        if event == "end" and element.tag == f"{_TABLE}table-row":
            values = _values(element, as_shown)
            repeats = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            if values:
                yield from ((line + repeat, values) for repeat in range(repeats))
            line += repeats
            element.clear()


def _values(row: Element, as_shown: bool) -> list[object]:
    values: list[object] = []
    gap = 0
    for cell in row:
        repeats = min(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), limits.MAX_COLUMNS + 1)
        if (value := (as_shown and _shown(cell)) or _value(cell)) == "":
            gap = min(gap + repeats, limits.MAX_COLUMNS)
        elif len(values) <= limits.MAX_COLUMNS:
            values += [""] * gap + [value] * repeats
            gap = 0
    return values


def _value(cell: Element) -> object:
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "currency" | "percentage":
            return float(cell.get(f"{_OFFICE}value", ""))
        case "date":
            return cell.get(f"{_OFFICE}date-value", "").removesuffix("T00:00:00")
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value") == "true"
        case _:
            return _shown(cell)


def _shown(cell: Element) -> str:
    return "\n".join(_text(paragraph) for paragraph in cell.findall(f"{_TEXT}p")).strip()


def _text(element: Element) -> str:
    inner = (_SPACES.get(child.tag, "") + _text(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
