"""What every format is read into: rows of tidy text that remember their line."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from documents import limits
from documents.text import tidy

Value = TypeVar("Value")
_EMPTY = frozenset([None, ""])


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
        limits.check_sheets(self.sheet_count, self.file)
        # All are counted before any is tidied, which costs far more.
        kept = [
            (line, filled, len(values))
            for line, values in numbered
            if (filled := self._counted(line, values))
        ]
        kept.reverse()
        rows = []
        while kept:
            line, filled, written = kept.pop()
            if cells := _trimmed([cell_text(value) for value in filled]):
                rows.append(Row(line, tuple(cells), written))
        return rows

    def _counted(self, line: int, values: Sequence[object]) -> Sequence[object]:
        # Empty cells cost little, and Excel writes thousands of them around a formatted table.
        self.cell_count += len(values) // 16 + 1
        if not values and self.cell_count <= limits.MAX_CELLS:
            return values
        if not _EMPTY.issuperset(values[limits.MAX_COLUMNS :]):
            raise limits.too_wide(self.file, line)
        filled = [] if _EMPTY.issuperset(values) else _trimmed(list(values[: limits.MAX_COLUMNS]))
        # A workbook can store one long text and point every cell at it.
        self.text_length += sum([len(value) for value in filled if isinstance(value, str)])
        self.cell_count += len(filled)
        self.row_count += bool(filled)
        limits.check_table(self.file, self.row_count, self.cell_count, self.text_length)
        return filled


def _trimmed(values: list[Value]) -> list[Value]:
    while values and values[-1] in _EMPTY:
        values.pop()
    return values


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
