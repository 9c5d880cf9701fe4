"""Changes cells of an Excel workbook (xlsx, xlsm) and leaves its other bytes alone."""

import io
import posixpath
from collections.abc import Iterator, Mapping
from urllib.parse import unquote
from xml.sax.saxutils import escape
from zipfile import ZipFile

from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

from documents.tabular.excel import EMPTY_ROWS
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
from documents.writing.patching.staleness import Arrays, Columns, Formula, Reads, reads_of, stale

# The attributes of a cell that describe its value.
_ABOUT_THE_VALUE = ("t", "vm")
_LONG = 100_000  # bytes
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


class ExcelFile:
    def __init__(self, content: bytes) -> None:
        self._package = ZipFile(io.BytesIO(content))
        related = self._related("")
        self._book = next(path for kind, path in related.values() if kind == "officeDocument")
        parts = self._related(self._book)
        self._sheets = {
            sheet.attributes["name"]: parts[sheet.get("id")][1]
            for sheet in elements(self._package.read(self._book), "sheet")
            if parts.get(sheet.get("id"), ("", ""))[0] == "worksheet"
        }

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(part)
        links = self._package.read(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            link.get("Id"): (
                posixpath.basename(link.get("Type")),
                posixpath.normpath(posixpath.join(folder, unquote(link.get("Target")))).lstrip("/"),
            )
            for link in elements(links, "Relationship")
        }

    @property
    def extension(self) -> str:
        types = self._package.read("[Content_Types].xml")
        if b"template.main" in types or b"template.macroEnabled.main" in types:
            return "xltm" if b"macroEnabled.main" in types else "xltx"
        return "xlsm" if b"macroEnabled.main" in types else "xlsx"

    def caveats(self) -> list[Caveat]:
        signs = {"pivotTables/": Caveat.PIVOT_TABLE, "_xmlsignatures/": Caveat.SIGNATURE}
        names = self._package.namelist()
        found = [caveat for sign, caveat in signs.items() if any(sign in name for name in names)]
        return [*found, Caveat.MANUAL_CALCULATION] if self._is_manual() else found

    def _is_manual(self) -> bool:
        settings = elements(self._package.read(self._book), "calcPr")
        return any(each.get("calcMode") == "manual" for each in settings)

    def obstacles(self, sheet: str, changes: Changes) -> dict[Position, Obstacle]:
        wanted = by_row(changes)
        found = {}
        xml = _skimmed(self._package.read(self._sheets[sheet]))
        for row, column, _cell, formula in _formulas(xml):
            found.update(
                dict.fromkeys(_results(row, column, formula).inside(wanted), Obstacle.FORMULA)
            )
        for merged in elements(xml, "mergeCell"):
            area = _area(merged.get("ref")).unwritable_when_merged()
            found.update(dict.fromkeys(area.inside(wanted), Obstacle.MERGED))
        return found

    def filled(self, sheet: str, changes: Changes) -> bytes:
        parts = {path: self._package.read(path) for path in self._sheets.values()}
        parts[self._sheets[sheet]] = _with_values(parts[self._sheets[sheet]], changes)
        book = self._package.read(self._book)
        names = {name.get("name").upper() for name in elements(book, "definedName")}
        formulas = [
            formula
            for name, path in self._sheets.items()
            for formula in _dependences(_skimmed(parts[path]), name, names)
        ]
        outdated = stale(formulas, {Columns(sheet, column, column) for _row, column in changes})
        for name, path in self._sheets.items():
            drops = [formula.drop_result for formula in outdated if formula.at.sheet == name]
            parts[path] = edited(parts[path], drops)
        if outdated or self._is_manual():
            parts[self._book] = _recalculated_on_opening(book)
        return repacked(self._package, parts)


def _skimmed(xml: bytes) -> bytes:
    """With spaces for the million rows of a column styled to its end. The rest keeps its place."""
    return EMPTY_ROWS.sub(lambda run: b" " * len(run[0]) if len(run[0]) > _LONG else run[0], xml)


def _area(reference: str) -> Area:
    left, top, right, bottom = range_boundaries(reference)
    return Area(range((top or 1) - 1, bottom or 2**20), range((left or 1) - 1, right or 2**14))


def _rows(xml: bytes) -> Iterator[tuple[int, Element]]:
    index = -1
    for row in elements(xml, "row"):
        index = int(float(row.attributes.get("r", index + 2))) - 1
        yield index, row


def _cells(row: Element) -> Iterator[tuple[int, Element]]:
    index = -1
    for cell in row.named("c"):
        address = cell.attributes.get("r")
        index = coordinate_to_tuple(address)[1] - 1 if address else index + 1
        yield index, cell


def _formulas(xml: bytes) -> Iterator[tuple[int, int, Element, Element]]:
    for index, row in _rows(xml):
        for column, cell in _cells(row):
            for formula in cell.named("f"):
                yield index, column, cell, formula


def _results(row: int, column: int, formula: Element) -> Area:
    if formula.get("t") in ("array", "dataTable") and formula.get("ref"):
        return _area(formula.get("ref"))
    return _one_cell(row, column)


def _one_cell(row: int, column: int) -> Area:
    return Area(range(row, row + 1), range(column, column + 1))


def _dependences(xml: bytes, sheet: str, names: set[str]) -> Iterator[Formula]:
    shared: dict[str, Reads] = {}
    arrays = Arrays()

    def reads_in(formula: Element) -> Reads:
        if not formula.text:
            return shared.get(formula.get("si"))
        if (reads := reads_of(formula.text, sheet, names)) and formula.get("t") == "shared":
            # The cells that share it shift its references as far as they lie from this one.
            spread = len(_area(formula.get("ref", "A1")).columns) - 1
            reads = frozenset(read._replace(last=read.last + spread) for read in reads)
            shared[formula.get("si")] = reads
        return reads

    for index, row in _rows(xml):
        for column, cell in _cells(row):
            formula = next(iter(cell.named("f")), None)
            if array := arrays.formula_of(_one_cell(index, column)):
                yield array._replace(drop_result=_without_result(xml, cell))
            elif formula:
                results = _results(index, column, formula)
                at = Columns(sheet, results.columns.start, results.columns.stop - 1)
                yield (found := Formula(at, reads_in(formula), _without_result(xml, cell)))
                arrays.add(results, found)


def _without_result(xml: bytes, cell: Element) -> Edit:
    formula = b"".join(each.source(xml) for each in cell.named("f"))
    return Edit(cell.start, cell.end, written(cell.tag, cell.without(_ABOUT_THE_VALUE), formula))


def _with_values(xml: bytes, changes: Changes) -> bytes:
    wanted = by_row(changes)
    skimmed = _skimmed(xml)
    layout = list(elements(skimmed, "col", "dimension"))
    styles = {
        column: each.get("style")
        for column in {column for _row, column in changes}
        for each in layout
        if each.get("style") and int(each.get("min")) <= column + 1 <= int(each.get("max"))
    }
    edits = [
        Edit(row.start, row.end, _row_with_values(xml, index, row, wanted[index], styles))
        for index, row in _rows(skimmed)
        if index in wanted
    ]
    if len(edits) != len(wanted):
        raise ValueError("a row to fill is missing from the sheet, or is there twice")
    last = max((column for _row, column in changes), default=0)
    for each in layout:
        if each.name == "dimension" and last >= (used := _area(each.get("ref"))).columns.stop:
            wider = f"A1:{get_column_letter(last + 1)}{max(used.rows.stop, max(wanted) + 1)}"
            edits.append(Edit(each.start, each.end, written(each.tag, {"ref": wider})))
    return edited(xml, edits)


def _row_with_values(
    xml: bytes, index: int, row: Element, values: Mapping[int, Value], styles: Mapping[int, str]
) -> bytes:
    cells = dict(_cells(row))
    edits = []
    for column, value in values.items():
        if cell := cells.get(column):
            attributes = cell.without(_ABOUT_THE_VALUE)
            start, end = cell.start, cell.end
        else:
            # A cell that the file leaves out looks as its row or its column says.
            attributes = {"r": f"{get_column_letter(column + 1)}{index + 1}"}
            own_style = row.get("customFormat") in ("1", "true")
            if style := (row.get("s") if own_style else styles.get(column)):
                attributes["s"] = style
            earlier = [cell.end for number, cell in cells.items() if number < column]
            start = end = max(earlier, default=row.inside)
        edits.append(Edit(start, end, _cell(row.prefix, attributes, value)))
    return written(row.tag, row.without(["spans"]), edited(xml, edits, within=row))


def _cell(prefix: str, attributes: dict[str, str], value: Value) -> bytes:
    if not isinstance(value, str):
        return written(f"{prefix}c", attributes, written(f"{prefix}v", {}, str(value).encode()))
    text = written(f"{prefix}t", {}, escape(writable(value)).encode("ascii", "xmlcharrefreplace"))
    return written(f"{prefix}c", {**attributes, "t": "inlineStr"}, written(f"{prefix}is", {}, text))


def _recalculated_on_opening(book: bytes) -> bytes:
    [root] = elements(book, "workbook")
    if settings := next(iter(root.named("calcPr")), None):
        start, end, attributes = settings.start, settings.end, settings.attributes
    else:
        start = end = root.named(*_BEFORE_CALCULATION)[-1].end
        attributes = {}
    if attributes.get("calcMode") == "manual":
        # LibreOffice would then calculate nothing, whatever else the file asks for.
        del attributes["calcMode"]
    elif attributes.get("fullCalcOnLoad") in ("1", "true"):
        return book
    replacement = written(f"{root.prefix}calcPr", {**attributes, "fullCalcOnLoad": "1"})
    return edited(book, [Edit(start, end, replacement)])
