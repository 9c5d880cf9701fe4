"""XLSX through openpyxl, and XLS through xlrd."""

import io
import warnings
from collections.abc import Iterator, Sequence

import openpyxl
import xlrd
from openpyxl.utils.escape import unescape

from documents.tabular.sheets import Collector, Sheet

# They concern formatting that openpyxl would lose on saving, and we only read values.
warnings.filterwarnings(
    "ignore", category=UserWarning, module=r"openpyxl\.(reader|styles|worksheet)"
)


def read_xlsx(data: bytes, name: str) -> list[Sheet]:
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    collector, sheets = Collector(name), []
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some exporters declare A1 whatever they hold
        values = (
            [unescape(value) if isinstance(value, str) else value for value in row]
            for row in sheet.iter_rows(values_only=True)
        )
        rows = collector.rows(enumerate(values, 1))
        sheets.append(Sheet(sheet.title, rows, hidden=sheet.sheet_state != "visible"))
    return sheets


def read_xls(data: bytes, name: str) -> list[Sheet]:
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), on_demand=True, ragged_rows=True
    )
    collector = Collector(name)
    return [
        Sheet(sheet.name, collector.rows(_xls_rows(sheet)), hidden=bool(sheet.visibility))
        for sheet in book
    ]


def _xls_rows(sheet: xlrd.sheet.Sheet) -> Iterator[tuple[int, Sequence[object]]]:
    for line, cells in enumerate(sheet.get_rows(), 1):
        yield line, [_xls_value(cell, sheet.book.datemode) for cell in cells]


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
