"""What every format is read into: rows of tidy text that remember their line."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from documents import limits
from documents.errors import FileError
from documents.text import tidy


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # from 1, as an editor or a spreadsheet shows it
    cells: tuple[str, ...]  # never all empty, and never ending in an empty one
    written: int = field(default=0, compare=False)  # how many it had, with those empty ones

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Sequence[Row]
    hidden: bool = False
    separator: str = ""  # of a text file


class Collector:
    """Gathers one file's rows, and stops at the limits."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.row_count = self.cell_count = self.sheet_count = self.text_length = 0

    def rows(self, numbered: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
        self.sheet_count += 1
        if self.sheet_count > limits.MAX_SHEETS:
            cause = _("it has more than %(limit)s sheets.")
            raise FileError(self.file, cause % {"limit": limits.MAX_SHEETS})
        return [row for line, values in numbered if (row := self._row(line, values))]

    def _row(self, line: int, values: Sequence[object]) -> Row | None:
        # Empty cells cost little, and Excel writes thousands of them around a formatted table.
        self.cell_count += len(values) // 16 + 1
        if any(value not in (None, "") for value in values[limits.MAX_COLUMNS :]):
            cause = _("it has more than %(limit)s columns.")
            raise FileError(self.file, cause % {"limit": limits.MAX_COLUMNS}, line)
        # A workbook can store one long text and point every cell at it.
        self.text_length += sum(len(value) for value in values if isinstance(value, str))
        if self.text_length > limits.MAX_BYTES:
            cause = _("it holds more than %(limit)s MB of text.")
            raise FileError(self.file, cause % {"limit": limits.MAX_BYTES // limits.MEGABYTE})
        cells = [cell_text(value) for value in values[: limits.MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        self.cell_count += len(cells)
        self.row_count += bool(cells)
        if self.row_count > limits.MAX_ROWS:
            cause = _("it has more than %(limit)s rows.")
            raise FileError(self.file, cause % {"limit": limits.MAX_ROWS})
        if self.cell_count > limits.MAX_CELLS:
            raise limits.too_many_values(self.file)
        return Row(line, tuple(cells), len(values)) if cells else None


def cell_text(value: object) -> str:
    """A cell as text: `10.0` is `10`, and a date is ISO."""
    match value:
        case None | "":
            return ""
        case str():
            return tidy(value)
        case float():
            return f"{value:.15g}"
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case _:
            return str(value)
