"""Finds the formulas whose stored results a change has made wrong.

A workbook stores each formula's last result, and LibreOffice, previews and Excel's protected view
show it without recalculating. So results that depend on a changed cell must go. Dependence is
followed by whole columns, and a formula that is not understood is taken to depend on everything:
dropping a result too many costs only a recalculation.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import column_index_from_string

from documents.limits import MAX_COLUMNS
from documents.writing.patching.changes import Area
from documents.writing.patching.markup import Edit

# Past this many distinct links between columns, every result is dropped instead.
MOST_LINKS = 2_000

_REFERENCE = re.compile(
    r"(?:'(?P<quoted>(?:[^':\[]|'')+)'!|(?P<sheet>[^'!:\[]+)!)?"
    r"\$?(?P<first>[A-Z]{1,3})(?:\$?\d+|(?=:))(?::\$?(?P<last>[A-Z]{1,3})(?:\$?\d+)?)?"
)
_READ_ANYWHERE = ("INDIRECT(", "OFFSET(", "GETPIVOTDATA(", "ANCHORARRAY(")


class Columns(NamedTuple):
    sheet: str
    first: int
    last: int

    def overlap(self, other: "Columns") -> bool:
        same_sheet = self.sheet.casefold() == other.sheet.casefold()
        return same_sheet and self.first <= other.last and other.first <= self.last


# None stands for anything.
Reads = frozenset[Columns] | None


class Formula(NamedTuple):
    at: Columns
    reads: Reads
    drop_result: Edit


class Arrays:
    """An array's formula is in its first cell, and its other results look like typed values."""

    def __init__(self) -> None:
        self._latest: dict[int, tuple[Area, Formula]] = {}

    def add(self, results: Area, formula: Formula) -> None:
        """In the order of the rows."""
        self._latest |= dict.fromkeys(results.columns[:MAX_COLUMNS], (results, formula))

    def formula_of(self, cells: Area) -> Formula | None:
        if cells.columns.start not in self._latest:
            return None
        results, formula = self._latest[cells.columns.start]
        is_inside = all(own.stop <= whole.stop for own, whole in zip(cells, results, strict=True))
        return formula if is_inside else None


def reads_of(formula: str, sheet: str, defined_names: Collection[str] = ()) -> Reads:
    """`formula` is in Excel's notation, without its equals sign."""
    try:
        tokens = Tokenizer(f"={formula}").items
    except (TokenizerError, IndexError):
        return None
    reads = set()
    for token in tokens:
        if token.type == Token.FUNC and token.subtype == Token.OPEN:
            call = token.value.upper()
            if ":" in call or call.endswith(_READ_ANYWHERE) or call[:-1] in defined_names:
                return None
        elif token.subtype == Token.RANGE:
            if not (found := _REFERENCE.fullmatch(token.value)):
                return None
            name = found["sheet"] or (found["quoted"] or "").replace("''", "'") or sheet
            ends = [found["first"], found["last"] or found["first"]]
            reads.add(Columns(name, *sorted(column_index_from_string(end) - 1 for end in ends)))
    return frozenset(reads)


def stale(formulas: Sequence[Formula], changed: Iterable[Columns]) -> list[Formula]:
    links = {(read, formula.at) for formula in formulas for read in formula.reads or ()}
    if len(links) > MOST_LINKS:
        return list(formulas)
    waiting = {*changed, *(formula.at for formula in formulas if formula.reads is None)}
    touched: set[Columns] = set()
    while waiting:
        columns = waiting.pop()
        reached = {link for link in links if link[0].overlap(columns)}
        links -= reached
        touched.update(read for read, _at in reached)
        waiting.update(at for _read, at in reached)
    return [formula for formula in formulas if formula.reads is None or formula.reads & touched]
