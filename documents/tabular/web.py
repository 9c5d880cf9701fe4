"""What web applications export: HTML and Excel 2003 XML named `.xls`, JSON and plain XML."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from documents import limits
from documents.errors import FileError
from documents.markup import plain_text
from documents.tabular.delimited import Recogniser
from documents.tabular.sheets import Collector, Row, Sheet, cell_text
from documents.text import key

SPREADSHEET_ML = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{SPREADSHEET_ML}}}"
_TAG = re.compile(r"<(/?)(table|tr|td|th)\b([^<>]*+)>", re.IGNORECASE)
_MAX_SHARED = 10
_Cell = tuple[str, int, int]  # its text, and the columns and rows that it spans


def read_html(text: str, name: str) -> list[Sheet]:
    if text.count("<") > limits.MAX_CELLS:
        raise limits.too_many_values(name)
    limits.check_table(name, rows=text.count("<tr") + text.count("<TR"))
    limits.check_sheets(text.count("<table") + text.count("<TABLE"), name)
    tables: list[list[list[_Cell]]] = []
    opened: re.Match[str] | None = None
    for tag in _TAG.finditer(text):
        if opened and tables and tables[-1]:
            words = plain_text(text[opened.end() : tag.start()])
            tables[-1][-1].append((words, _span("col", opened[3]), _span("row", opened[3])))
            if words and len(tables[-1][-1]) > limits.MAX_COLUMNS:
                raise limits.too_wide(name, len(tables[-1]))
            if len(tables[-1][-1]) > limits.MAX_WRITTEN_COLUMNS:
                raise limits.too_much_formatting(name)
        kind = "" if tag[1] else tag[2].lower()
        opened = tag if kind in ("td", "th") else None
        if kind == "table":
            tables.append([])
        elif kind == "tr" and tables:
            tables[-1].append([])
    collector = Collector(name)
    return [Sheet(str(n), collector.rows(_html_rows(rows))) for n, rows in enumerate(tables, 1)]


def _span(way: str, attributes: str) -> int:
    found = re.search(rf"{way}span=[\"']?([1-9]\d{{0,4}})", attributes, re.IGNORECASE)
    return int(found[1]) if found else 1


def _html_rows(rows: Sequence[Sequence[_Cell]]) -> Iterator[tuple[int, Sequence[object]]]:
    """A merged cell's text stands in its first place, as it does in a workbook."""
    covered_until: dict[int, int] = {}
    for line, cells in enumerate(rows, 1):
        values: list[str] = []
        for words, width, height in cells:
            while covered_until.get(len(values), 0) > line:
                values.append("")
            spanned = range(len(values), min(len(values) + width, limits.MAX_COLUMNS))
            covered_until |= dict.fromkeys(spanned, line + height)
            values += [words, *[""] * (len(spanned) - 1)]
        yield line, values


def read_spreadsheet_ml(root: Element, name: str) -> list[Sheet]:
    collector = Collector(name)
    return [
        Sheet(sheet.get(f"{_SS}Name", ""), collector.rows(_spreadsheet_ml_rows(sheet)))
        for sheet in root.iter(f"{_SS}Worksheet")
    ]


def _spreadsheet_ml_rows(sheet: Element) -> Iterator[tuple[int, Sequence[object]]]:
    line = 0
    for row in sheet.iter(f"{_SS}Row"):
        line = int(row.get(f"{_SS}Index", line + 1))
        values: list[str] = []
        column = 0
        for cell in row.findall(f"{_SS}Cell"):
            column = int(cell.get(f"{_SS}Index", column + 1))
            values += [""] * (min(column - 1, limits.MAX_COLUMNS) - len(values))
            content = cell.find(f"{_SS}Data")
            text = "" if content is None else "".join(content.itertext())
            values.append(text.removesuffix("T00:00:00.000"))
            column += int(cell.get(f"{_SS}MergeAcross", 0))
        yield line, values


def read_xml_records(root: Element, name: str) -> list[Sheet]:
    """The longest run of like elements, each with its values in attributes or in children."""
    runs = ([e for e in parent if len(e) or e.attrib] for parent in root.iter())
    entries = [
        entry.attrib | {child.tag.rpartition("}")[2]: "".join(child.itertext()) for child in entry}
        for entry in max(runs, key=len)
    ]
    return [_sheet_of("", entries, Collector(name))]


def read_records(document: Any, name: str, recognise: Recogniser) -> list[Sheet]:
    """JSON's lists of objects, each as a sheet whose header is line 0 and whose rows are entries.

    An object of lists is a workbook: its keys name the sheets. An object of texts is two columns.
    """
    if isinstance(document, dict) and recognise(list(document)[: limits.MAX_COLUMNS]) < 2:
        pairs = [[label, text] for label, text in document.items() if isinstance(text, str)]
        document = pairs if len(pairs) == len(document) > 1 else document
    collector = Collector(name)
    return [
        _sheet_of(title, [e for entry in entries for e in _ungrouped(entry, recognise)], collector)
        for title, entries in _lists(document, "")
    ]


def _ungrouped(entry: Any, recognise: Recogniser) -> list[Any]:
    """`{"topic": 1, "terms": [{…}, {…}]}` stands for its terms, each with that topic."""
    for label, inner in entry.items() if isinstance(entry, dict) else ():
        if isinstance(inner, list) and inner and all(isinstance(child, dict) for child in inner):
            shared = {k: v for k, v in islice(entry.items(), _MAX_SHARED) if k != label}
            if recognise(list(inner[0])) > max(1, recognise(list(shared))):
                return [shared | child for child in inner]
    return [entry]


def _lists(value: Any, title: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], list):
        yield from _lists(value[0], title)  # Moodle wraps its list in another
    elif isinstance(value, list) and any(isinstance(entry, dict | list) for entry in value):
        yield title, value
    elif isinstance(value, dict):
        inner = [found for label, child in value.items() for found in _lists(child, label)]
        if not inner and value and all(isinstance(child, dict) for child in value.values()):
            # In `{"DNS": {"description": …}}`, each key is its entry's name.
            inner = [(title, [{"name": label} | child for label, child in value.items()])]
        yield from inner if inner or title else [("", [value])]


def _sheet_of(title: str, entries: list[Any], collector: Collector) -> Sheet:
    if all(isinstance(entry, list) for entry in entries):
        lists = ([_flat(value) for value in entry] for entry in entries)
        return Sheet(title, collector.rows(enumerate(lists, 1)))
    headings: dict[str, str] = {}
    for number, entry in enumerate(entries, 1):
        if entry is not None and not isinstance(entry, dict):
            raise FileError(collector.file, _("this entry is not an object in { }."), number)
        for heading in entry or ():
            headings.setdefault(key(heading), cell_text(heading))
        if len(headings) > limits.MAX_COLUMNS:
            raise limits.too_many_values(collector.file)
    folded = ({key(k): _flat(v) for k, v in (entry or {}).items()} for entry in entries)
    rows = collector.rows(enumerate(([e.get(h) for h in headings] for e in folded), 1))
    return Sheet(title, [Row(0, tuple(headings.values())), *rows])


def _flat(value: Any) -> str:
    if isinstance(value, list | dict):
        return "\n".join(map(_flat, value.values() if isinstance(value, dict) else value))
    return "" if value is False else cell_text(value)
