"""Workbooks of our own: plain tables with a header that stays in sight."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._write_only import WriteOnlyWorksheet
from openpyxl.worksheet.worksheet import Worksheet

from documents.writing.cells import Cell, writable

WIDEST_COLUMN = 48
HEADER_HEIGHT = 46
_CENTRED = Alignment(horizontal="center")


@dataclass(frozen=True)
class Sheet:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def workbook(sheets: Iterable[Sheet]) -> bytes:
    book = Workbook(write_only=True)
    for sheet in sheets:
        page = book.create_sheet(sheet.title)
        _lay_out(page, sheet)
        page.append([_heading(page, text) for text in sheet.header])
        for row in sheet.rows:
            page.append([_cell(page, value) for value in row])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _lay_out(page: WriteOnlyWorksheet, sheet: Sheet) -> None:
    columns = zip(sheet.header, *sheet.rows, strict=True)
    for number, (heading, *values) in enumerate(columns, start=1):
        # A heading wraps between its words.
        longest = max(len(str(value or "")) for value in (*str(heading).split(), *values, ""))
        page.column_dimensions[get_column_letter(number)].width = min(longest + 5, WIDEST_COLUMN)
    page.row_dimensions[1].height = HEADER_HEIGHT
    page.freeze_panes = "A2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.header))}{len(sheet.rows) + 1}"
    page.print_title_rows = "1:1"
    page.page_setup.paperSize = Worksheet.PAPERSIZE_A4
    page.page_setup.orientation = "landscape"
    page.page_setup.fitToHeight = 0
    page.sheet_properties.pageSetUpPr.fitToPage = True


def _cell(page: WriteOnlyWorksheet, value: Cell) -> WriteOnlyCell:
    cell = WriteOnlyCell(page, writable(value) if isinstance(value, str) else value)
    if isinstance(value, str):
        cell.data_type = "s"
    elif value is not None:
        cell.alignment = _CENTRED
        cell.number_format = "0.00" if isinstance(value, Decimal) else "0"
    return cell


def _heading(page: WriteOnlyWorksheet, text: str) -> WriteOnlyCell:
    cell = _cell(page, text)
    cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    cell.fill = PatternFill("solid", fgColor="26324B")
    cell.alignment = Alignment(horizontal="center", vertical="center", wrap_text=True)
    return cell
