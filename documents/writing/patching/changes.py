"""What every kind of file is asked, and answers. Rows and columns count from 0."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

Position = tuple[int, int]
Value = str | int | Decimal
Changes = Mapping[Position, Value]


class Obstacle(Enum):
    """Why a cell must not be written."""

    FORMULA = auto()
    MERGED = auto()


class Caveat(Enum):
    """What the file's owner should know before they open the result."""

    PIVOT_TABLE = auto()
    SIGNATURE = auto()
    MANUAL_CALCULATION = auto()


class Area(NamedTuple):
    rows: range
    columns: range

    def inside(self, wanted: Mapping[int, Iterable[int]]) -> list[Position]:
        """Which of `wanted`, columns by row, lie here. Costs the smaller of the two."""
        rows = self.rows if len(self.rows) < len(wanted) else wanted
        return [
            (row, column)
            for row in rows
            if row in self.rows
            for column in wanted.get(row, ())
            if column in self.columns
        ]

    def unwritable_when_merged(self) -> "Area":
        """Cells merged along one row take a value in the first. Others would speak for two rows."""
        return Area(self.rows, self.columns[1:]) if len(self.rows) == 1 else self


def by_row(changes: Changes) -> dict[int, dict[int, Value]]:
    rows: dict[int, dict[int, Value]] = defaultdict(dict)
    for (row, column), value in sorted(changes.items()):
        rows[row][column] = value
    return dict(rows)
