"""XLSX through openpyxl, and XLS through xlrd."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence

import openpyxl
import xlrd
from openpyxl.utils.escape import unescape

from documents import limits
from documents.archives import open_archive
from documents.tabular.census import Census, Dialect, check_xls, in_rows_of_a_possible_width, pieces
from documents.tabular.number_formats import shown
from documents.tabular.sheets import Collector, Sheet

# They concern formatting that openpyxl would lose on saving, and we only read values.
warnings.filterwarnings(
    "ignore", category=UserWarning, module=r"openpyxl\.(reader|styles|worksheet)"
)

_XLSX = Dialect(
    row_end=re.compile(rb"</(?:x:)?row>"),
    cell=re.compile(rb"<(?:x:)?c[ />]"),
    value=re.compile(rb"[^>]</(?:x:)?[vt]>"),
    record_end=re.compile(rb"</(?:\w+:)?(?:row|si)>"),
    most_elements=3 * limits.MAX_CELLS,
)
_EMPTY_CELL = rb'<c r="[^<>]*+(?:(?<=/)>|>(?:<v ?/>)?</c>)'
# Those that say where they are, so that the others keep their places without them.
EMPTY_ROWS = re.compile(rb'(?:<row r="[^<>]*+(?:(?<=/)>|>(?:%s)*+</row>))++' % _EMPTY_CELL)
_EMPTY_CELLS = re.compile(rb"(?:%s)++" % _EMPTY_CELL)
_NOT_READ = re.compile(r"calcChain|pivotCache|pivotTables|externalLinks|customXml|/comments")


def read_xlsx(data: bytes, name: str, *, as_shown: bool = False) -> list[Sheet]:
    book = openpyxl.load_workbook(
        _slimmed(data, name), read_only=True, data_only=True, keep_links=False
    )
    limits.check_sheets(len(book.worksheets), name)
    collector, sheets = Collector(name), []
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some exporters declare A1 whatever they hold
        stored = (
            ([shown(cell.value, cell.number_format or "") for cell in row] for row in sheet.rows)
            if as_shown
            else sheet.iter_rows(values_only=True)
        )
        values = (
            [unescape(value) if isinstance(value, str) else value for value in row]
            for row in stored
        )
        rows = collector.rows(enumerate(values, 1))
        sheets.append(Sheet(sheet.title, rows, hidden=sheet.sheet_state != "visible"))
    return sheets


def _slimmed(data: bytes, name: str) -> io.BytesIO:
    """Within the limits, and without the million empty cells of a column styled to its end."""
    archive, census, slim = open_archive(data, name), Census(name, _XLSX), io.BytesIO()
    with zipfile.ZipFile(slim, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for member in dict.fromkeys(archive.namelist()):
            with archive.open(member) as part, target.open(member, "w") as copy:
                if member.lower().endswith((".xml", ".rels")) and not _NOT_READ.search(member):
                    written = in_rows_of_a_possible_width(pieces(part, name), name)
                    copy.writelines(census.counted(map(_without_empty_cells, written)))
    return slim


def _without_empty_cells(xml: bytes) -> bytes:
    return _EMPTY_CELLS.sub(b"", EMPTY_ROWS.sub(b"", xml))


def read_xls(data: bytes, name: str, *, as_shown: bool = False) -> list[Sheet]:
    check_xls(data, name, io.StringIO())
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        on_demand=True,
        ragged_rows=True,
        formatting_info=as_shown,
    )
    limits.check_sheets(book.nsheets, name)
    collector = Collector(name)
    return [
        Sheet(sheet.name, collector.rows(_xls_rows(sheet)), hidden=bool(sheet.visibility))
        for sheet in book
    ]


def _xls_rows(sheet: xlrd.sheet.Sheet) -> Iterator[tuple[int, Sequence[object]]]:
    book = sheet.book
    for line, cells in enumerate(sheet.get_rows(), 1):
        values = [_xls_value(cell, book.datemode) for cell in cells]
        if book.formatting_info:
            formats = (book.format_map[book.xf_list[cell.xf_index].format_key] for cell in cells)
            values = list(map(shown, values, (each.format_str or "" for each in formats)))
        yield line, values


def _xls_value(cell: xlrd.sheet.Cell, datemode: int) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, datemode)
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        case _:
            return cell.value
