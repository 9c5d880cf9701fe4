import csv
import io
from collections.abc import Iterable

from django.utils.formats import get_format

from documents.writing.cells import Cell, as_csv_text


def csv_text(
    rows: Iterable[Iterable[Cell]], *, separator: str = ",", decimal_mark: str = "."
) -> str:
    """For programs: commas, decimal points and line feeds, whatever the language."""
    lines = []
    for row in rows:
        # With its default line ending, the writer quotes both kinds of line break.
        line = io.StringIO()
        texts = [as_csv_text(cell, decimal_mark=decimal_mark) for cell in row]
        csv.writer(line, delimiter=separator).writerow(texts)
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def csv_for_spreadsheets(rows: Iterable[Iterable[Cell]]) -> bytes:
    """For people: opens with a double click in a spreadsheet set to the active language."""
    decimal_mark = get_format("DECIMAL_SEPARATOR")
    separator = ";" if decimal_mark == "," else ","
    return csv_text(rows, separator=separator, decimal_mark=decimal_mark).encode("utf-8-sig")
