"""Finds a sheet's header and its columns, and says what is left in doubt."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from django.utils.translation import gettext as _

from documents.errors import excerpt, quoted
from documents.limits import MAX_COLUMNS
from documents.tabular.columns import Choice, Field, candidates, column_letter, count_headings
from documents.tabular.sheets import Row, Sheet
from documents.text import key

HEADER_WITHIN = 50
_SCORED_COLUMNS = 60

# Says which column is which in a sheet that has no header, when its values leave no doubt.
Headerless = Callable[[Sheet], Mapping[str, int] | None]


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    header: Row | None
    body: Sequence[Row]
    found: dict[str, list[int]]  # each field's possible columns

    @property
    def columns(self) -> dict[str, int]:
        return {name: columns[0] for name, columns in self.found.items()}

    def missing(self, fields: Sequence[Field]) -> list[Field]:
        present = self.found.keys()
        return [f for f in fields if f.required and present.isdisjoint((f.key, *f.unless))]

    def doubt(self, fields: Sequence[Field], choice: Choice) -> str:
        """What a person would have to settle, if anything."""
        width = max(len(row.cells) for row in self.sheet.rows)
        for name, asked in choice.columns.items():
            if asked is not None and self.columns.get(name, width) >= width:
                shown = excerpt(asked) if isinstance(asked, str) else asked + 1
                return _("there is no column “%(column)s”.") % {"column": shown}
        if missing := self.missing(fields):
            labels = quoted([str(field.label) for field in missing])
            if not self.header:
                return _("no header says which column holds %(fields)s.") % {"fields": labels}
            cause = _("there is no column for %(fields)s. The headings are %(headings)s.")
            return cause % {"fields": labels, "headings": quoted(self.header.cells)}
        for field in fields:
            if self.header and len(rivals := self.found.get(field.key, [])) > 1:
                shown = ", ".join(f"{column_letter(c)} ({excerpt(self.header[c])})" for c in rivals)
                cause = _("“%(field)s” could be any of the columns %(columns)s.")
                return cause % {"field": field.label, "columns": excerpt(shown, 500)}
        return ""


def find_layout(
    sheet: Sheet, fields: Sequence[Field], choice: Choice, headerless: Headerless | None
) -> Layout:
    header = _header(sheet, fields, choice)
    body = [row for row in sheet.rows if not header or row.line > header.line]
    found = candidates(header, body, fields) if header else {}
    if not header and not choice.columns and headerless:
        found = {name: [column] for name, column in (headerless(sheet) or {}).items()}
    chosen = {name: locate(column, header) for name, column in choice.columns.items()}
    free = {n: [c for c in columns if c not in chosen.values()] for n, columns in found.items()}
    free |= {name: [] if column is None else [column] for name, column in chosen.items()}
    layout = Layout(sheet, header, body, {name: some for name, some in free.items() if some})
    return _with_alternatives_joined(layout)


def _header(sheet: Sheet, fields: Sequence[Field], choice: Choice) -> Row | None:
    top = sheet.rows[:HEADER_WITHIN]
    if choice.header_row is not None:
        return next((row for row in sheet.rows if row.line == choice.header_row), None)
    named = {key(column) for column in choice.columns.values() if isinstance(column, str)}

    def score(row: Row) -> int:
        cells = row.cells[:_SCORED_COLUMNS]
        exact = sum(any(map(field.is_named, cells)) for field in fields)
        exact += 2 * sum(1 < len(cell) < 100 and key(cell) in named for cell in cells)
        return exact + count_headings(cells, fields)

    best = max(top, key=score)
    widest = max(len(row.cells) for row in top)
    is_first = best is next(row for row in top if len(row.cells) * 2 > widest)
    # One known word could be a title, or the term on a flashcard.
    is_terse = all(len(cell.split()) < 5 and not cell.endswith(".") for cell in best.cells)
    if score(best) > 2 or (score(best) > 1 and is_first and is_terse):
        return _with_other_tier(best, top, fields)
    return None


def _with_other_tier(header: Row, rows: Sequence[Row], fields: Sequence[Field]) -> Row:
    """A header can have two rows, as when "Student" spans "First name" and "Surname"."""
    for other in rows:
        is_next_to = header.line and abs(other.line - header.line) == 1
        if is_next_to and not re.search(r"[@:]|\d\d", "".join(other.cells)):
            upper, lower = sorted((header, other), key=lambda row: row.line)
            pairs = zip_longest(upper.cells, lower.cells, fillvalue="")
            joined = Row(lower.line, tuple(below or above for above, below in pairs))
            fills_gaps = [cell for column, cell in enumerate(other.cells) if not header[column]]
            is_headings = count_headings(other.cells, fields) > 1 or any(
                field.is_named(cell) for field in fields for cell in fills_gaps
            )
            gains = count_headings(joined.cells, fields) > count_headings(header.cells, fields)
            if is_headings and gains and sum(map(bool, other.cells)) > 1:
                return joined
    return header


def _with_alternatives_joined(layout: Layout) -> Layout:
    """JSON entries may each spell a key their own way: "term" in one, "termino" in the next."""
    if not layout.header or layout.header.line:
        return layout
    for name, (first, *others) in layout.found.items():
        values = [{row[column] for column in (first, *others)} - {""} for row in layout.body]
        if others and all(len(some) < 2 for some in values):
            body = [
                Row(row.line, (*(row[c] for c in range(first)), *some, *row.cells[first + 1 :]))
                if some
                else row
                for row, some in zip(layout.body, values, strict=True)
            ]
            layout = replace(layout, body=body, found={**layout.found, name: [first]})
    return layout


def locate(column: int | str | None, header: Row | None) -> int | None:
    """The index of a column that a person has named by heading, letter or index."""
    if not isinstance(column, str):
        return column if column is not None and column >= 0 else None
    for index, heading in enumerate(header.cells if header else ()):
        if key(heading) == key(column):
            return index
    return next((i for i in range(MAX_COLUMNS) if column_letter(i) == column.upper()), None)
