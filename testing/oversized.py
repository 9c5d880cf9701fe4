"""Files past each of the readers' limits, for the tests and for the `limits` benchmark."""

import io
import zipfile
from collections.abc import Callable

from documents.tests.files import archive, ods, ods_cell, ods_row, xlsx

HEADER = ["DNI", "Nombre", "Nota"]
STUDENT = ["00000010X", "Ana Abad"]
LAST_ROW = 1_048_576


def workbook_with(rows_xml: str) -> bytes:
    """A class of one, and those rows below it."""
    with zipfile.ZipFile(io.BytesIO(xlsx({"Class": [HEADER, STUDENT]}))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    sheet, end = "xl/worksheets/sheet1.xml", b"</sheetData>"
    return archive(parts | {sheet: parts[sheet].replace(end, rows_xml.encode() + end)})


def styled_to_the_last_row() -> bytes:
    rows = (f'<row r="{n}"><c r="C{n}" s="0"/></row>' for n in range(3, LAST_ROW + 1))
    return workbook_with("".join(rows))


def _lines(header: str, line: str, count: int) -> bytes:
    return (header + "".join(line.format(10**7 + n) for n in range(count))).encode()


def _filled_rows(count: int, width: int) -> bytes:
    return workbook_with(f"<row>{'<c><v>1</v></c>' * width}</row>" * count)


ROSTERS: dict[str, Callable[[], bytes]] = {
    "5,000,000 empty cells in a row": lambda: workbook_with(f"<row>{'<c/>' * 5_000_000}</row>"),
    "5,000,000 empty cells in 500 rows": lambda: workbook_with(
        f"<row>{'<c/>' * 10_000}</row>" * 500
    ),
    "5,000,000 empty cells with an address": lambda: workbook_with(
        '<row r="3">%s</row>' % ('<c r="A3"/>' * 5_000_000)
    ),
    "5,000,000 empty rows": lambda: workbook_with("<row/>" * 5_000_000),
    "XLSX of 200 MB unpacked": lambda: workbook_with(" " * 200 * 2**20),
    "XLSX of 1,000,000 rows": lambda: _filled_rows(1_000_000, 2),
    "XLSX of 4,000,000 values": lambda: _filled_rows(10_000, 400),
    "XLSX of 1,000 columns": lambda: _filled_rows(1_000, 1_000),
    "XLSX of 25,000 students": lambda: xlsx(
        {"Class": [HEADER, *([f"{10**7 + n}", "Ana Abad"] for n in range(25_000))]}
    ),
    "ODS of a billion rows": lambda: ods(ods_row(ods_cell("x"), repeats=10**9)),
    "CSV of 21 MB": lambda: b"a" * 21 * 2**20,
    "CSV of 1,000,000 rows": lambda: _lines("DNI,Nombre\n", "{},Ana Abad\n", 1_000_000),
    "CSV of 49,000 students": lambda: _lines("DNI,Nombre\n", "{},Ana Abad\n", 49_000),
    "CSV of 19,000,000 columns": lambda: b"," * 19_000_000,
    "HTML of 500,000 rows": lambda: _lines("<table>", "<tr><td>{}<td>Ana", 500_000),
}
TERM_LISTS: dict[str, Callable[[], bytes]] = {
    "JSON nested 1,000,000 deep": lambda: b"[" * 1_000_000,
    "JSON of 300,000 terms": lambda: _lines("[", '{{"term":"{}","description":"a"}},', 300_000),
    "glossary of 300,000 entries": lambda: _lines(
        "<GLOSSARY>", "<ENTRY><CONCEPT>{}</CONCEPT></ENTRY>", 300_000
    ),
    "Markdown of 45,000 terms": lambda: _lines("# Terms\n", "- **{}**: what it means\n", 45_000),
    "Markdown of 11,000 terms": lambda: _lines("# Terms\n", "- **{}**: what it means\n", 11_000),
    "Anki of 45,000 notes": lambda: _lines("#separator:tab\n", "{}\twhat it means\n", 45_000),
    "description of 19 MB": lambda: b"Term,Description\nCell," + b"word " * 3_800_000,
}
