"""Changes cells of an OpenDocument spreadsheet and leaves its other bytes alone."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from xml.sax.saxutils import escape
from zipfile import ZipFile

from documents.writing.cells import writable
from documents.writing.patching.changes import (
    Area,
    Caveat,
    Changes,
    Obstacle,
    Position,
    Value,
    by_row,
)
from documents.writing.patching.markup import Edit, Element, edited, elements, written
from documents.writing.patching.package import repacked
from documents.writing.patching.staleness import Arrays, Columns, Formula, reads_of, stale

_CONTENT, _SETTINGS = "content.xml", "settings.xml"
_ROWS, _COLUMNS = "number-rows-repeated", "number-columns-repeated"
_ABOUT_THE_VALUE = (
    *("value", "value-type", "currency"),
    *("boolean-value", "date-value", "string-value", "time-value"),
)
# `[.A1]`, `[.A1:.B2]` or `[$Sheet.A1:.B2]`.
_REFERENCE = re.compile(r"\[\$?('[^']+'|[^\].' ]*)\.([$A-Z\d]+)(?::\.([$A-Z\d]+))?\]")


class OpenDocumentFile:
    extension = "ods"

    def __init__(self, content: bytes) -> None:
        self._package = ZipFile(io.BytesIO(content))
        self._xml = self._package.read(_CONTENT)
        self._settings = (
            self._package.read(_SETTINGS) if _SETTINGS in self._package.namelist() else b""
        )

    def caveats(self) -> list[Caveat]:
        present = {
            Caveat.PIVOT_TABLE: b":data-pilot-table " in self._xml,
            Caveat.SIGNATURE: "META-INF/documentsignatures.xml" in self._package.namelist(),
            Caveat.MANUAL_CALCULATION: bool(_to_automatic_calculation(self._settings)),
        }
        return [caveat for caveat, found in present.items() if found]

    def obstacles(self, sheet: str, changes: Changes) -> dict[Position, Obstacle]:
        wanted = by_row(changes)
        found = {}
        for name, rows, row in _rows(self._xml):
            for columns, cell in _cells(row) if name == sheet else ():
                if cell.get("formula"):
                    area = _extended(rows, columns, cell, "number-matrix")
                    found.update(dict.fromkeys(area.inside(wanted), Obstacle.FORMULA))
                elif (area := _extended(rows, columns, cell, "number")) != (rows, columns):
                    covered = area.unwritable_when_merged().inside(wanted)
                    found.update(dict.fromkeys(covered, Obstacle.MERGED))
        return found

    def filled(self, sheet: str, changes: Changes) -> bytes:
        xml = _with_values(self._xml, sheet, changes)
        changed = {Columns(sheet, column, column) for _row, column in changes}
        drops = [formula.drop_result for formula in stale(list(_dependences(xml)), changed)]
        settings = edited(self._settings, _to_automatic_calculation(self._settings))
        return repacked(self._package, {_CONTENT: edited(xml, drops), _SETTINGS: settings})


def _to_automatic_calculation(settings: bytes) -> list[Edit]:
    """Or else the formulas whose results are dropped would stay without any."""
    return [
        Edit(item.inside, item.inside_end, b"true")
        for item in elements(settings, "config-item")
        if item.get("name") == "AutoCalculate" and item.text.strip() == "false"
    ]


def _rows(xml: bytes) -> Iterator[tuple[str, range, Element]]:
    """One element may stand for several equal rows."""
    sheet, rows = "", range(0)
    for element in elements(xml, "table-row", bare=["table"]):
        if element.name == "table":
            sheet, rows = element.get("name"), range(0)
        else:
            rows = range(rows.stop, rows.stop + int(element.get(_ROWS, "1")))
            yield sheet, rows, element


def _cells(row: Element) -> Iterator[tuple[range, Element]]:
    columns = range(0)
    for cell in row.named("table-cell", "covered-table-cell"):
        columns = range(columns.stop, columns.stop + int(cell.get(_COLUMNS, "1")))
        yield columns, cell


def _extended(rows: range, columns: range, cell: Element, span: str) -> Area:
    down, right = (int(cell.get(f"{span}-{way}-spanned", "1")) - 1 for way in ("rows", "columns"))
    return Area(range(rows.start, rows.stop + down), range(columns.start, columns.stop + right))


def _beside_the_value(xml: bytes, cell: Element) -> bytes:
    """Comments, and pictures that are anchored to the cell."""
    return b"".join(child.source(xml) for child in cell.children if child.name != "p")


def _dependences(xml: bytes) -> Iterator[Formula]:
    arrays: dict[str, Arrays] = defaultdict(Arrays)
    for sheet, rows, row in _rows(xml):
        for columns, cell in _cells(row):
            if formula := cell.get("formula"):
                results = _extended(rows, columns, cell, "number-matrix")
                in_excel = _REFERENCE.sub(_in_excel_notation, formula.partition("=")[2])
                reads = None if "[" in in_excel else reads_of(in_excel.replace(";", ","), sheet)
                at = Columns(sheet, results.columns.start, results.columns.stop - 1)
                yield (found := Formula(at, reads, _without_result(xml, cell)))
                arrays[sheet].add(results, found)
            elif array := arrays[sheet].formula_of(Area(rows, columns)):
                yield array._replace(drop_result=_without_result(xml, cell))


def _without_result(xml: bytes, cell: Element) -> Edit:
    bare = written(cell.tag, cell.without(_ABOUT_THE_VALUE), _beside_the_value(xml, cell))
    return Edit(cell.start, cell.end, bare)


def _in_excel_notation(reference: re.Match[str]) -> str:
    sheet, first, last = reference.groups()
    return f"{sheet}{'!' if sheet else ''}{first}:{last or first}"


def _with_values(xml: bytes, sheet: str, changes: Changes) -> bytes:
    wanted = by_row(changes)
    edits = []
    for name, rows, row in _rows(xml):
        candidates = rows if len(rows) < len(wanted) else wanted
        if name == sheet and (here := [n for n in candidates if n in rows and n in wanted]):
            rewrite = partial(_row_with_values, xml, row, wanted)
            edits.append(_split(xml, row, _ROWS, rows, here, rewrite))
    return edited(xml, edits)


def _split(
    xml: bytes,
    element: Element,
    repeat: str,
    covered: range,
    targets: Iterable[int],
    rewrite: Callable[[int], bytes],
) -> Edit:
    """Rewrites some of the equal rows or cells that an element stands for, and repeats the rest."""

    def unchanged(count: int) -> bytes:
        attributes = {**element.without([repeat]), f"{element.prefix}{repeat}": str(count)}
        return written(element.tag, attributes, element.content(xml)) if count else b""

    pieces, position = [], covered.start
    for target in targets:
        pieces += [unchanged(target - position), rewrite(target)]
        position = target + 1
    return Edit(element.start, element.end, b"".join([*pieces, unchanged(covered.stop - position)]))


def _row_with_values(
    xml: bytes, row: Element, wanted: Mapping[int, Mapping[int, Value]], index: int
) -> bytes:
    values = wanted[index]
    cells = list(_cells(row))
    width = cells[-1][0].stop if cells else 0
    if (last := max(values)) >= width:
        padding = Element(f"{row.prefix}table-cell", {}, row.inside_end, end=row.inside_end)
        cells.append((range(width, last + 1), padding))
    edits = [
        _split(xml, cell, _COLUMNS, columns, here, partial(_cell_with_value, xml, cell, values))
        for columns, cell in cells
        if (here := [column for column in values if column in columns])
    ]
    return written(row.tag, row.without([_ROWS]), edited(xml, edits, within=row))


def _cell_with_value(xml: bytes, cell: Element, values: Mapping[int, Value], column: int) -> bytes:
    value = values[column]
    attributes = cell.without([*_ABOUT_THE_VALUE, _COLUMNS])
    if isinstance(value, str):
        attributes["office:value-type"] = "string"
    else:
        attributes |= {"office:value-type": "float", "office:value": str(value)}
    text = escape(writable(str(value))).encode("ascii", "xmlcharrefreplace")
    return written(cell.tag, attributes, _beside_the_value(xml, cell) + written("text:p", {}, text))
