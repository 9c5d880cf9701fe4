"""Finds the table in a file: its sheet, its header, and the rows that are data."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from documents.errors import FileError, Remark, excerpt
from documents.tabular.columns import (
    ALL_SHEETS,
    AmbiguousColumns,
    Choice,
    Field,
    candidates,
    column_letter,
    count_headings,
)
from documents.tabular.formats import read_sheets
from documents.tabular.sheets import Row, Sheet
from documents.text import key, listing, words

_HEADER_WITHIN = 50
_TOTALS = listing(
    """total totales totals totaux totais subtotal suma sum somme count recuento media mean
    average promedio moyenne mitjana"""
)

# Says which column is which in a sheet that has no header, when its values leave no doubt.
Headerless = Callable[[Sheet], Mapping[str, int] | None]


@dataclass(frozen=True, slots=True)
class Record:
    row: Row
    columns: Mapping[str, int]
    sheet: str = ""

    @property
    def line(self) -> int:
        return self.row.line

    def __getitem__(self, field: str) -> str:
        """The field's text: empty if the cell is, or if the file has no such column."""
        return self.row[self.columns[field]] if field in self.columns else ""


@dataclass(frozen=True)
class Table:
    file: str
    sheet: Sheet
    header: Row | None
    columns: Mapping[str, int]
    records: Sequence[Record]
    remarks: list[Remark] = field(default_factory=list)

    def remark(self, record: Record, cause: str) -> Remark:
        file = self.file if record.sheet == self.sheet.name else f"{self.file} ({record.sheet})"
        return Remark(file, cause, record.line)


@dataclass(frozen=True)
class _Layout:
    sheet: Sheet
    header: Row | None
    found: dict[str, list[int]]

    @property
    def body(self) -> list[Row]:
        return [row for row in self.sheet.rows if not self.header or row.line > self.header.line]

    @property
    def columns(self) -> dict[str, int]:
        return {name: columns[0] for name, columns in self.found.items()}

    def missing(self, fields: Sequence[Field]) -> list[Field]:
        return [
            f for f in fields if f.required and self.found.keys().isdisjoint((f.key, *f.unless))
        ]


def read_table(
    data: bytes,
    name: str,
    fields: Sequence[Field],
    choice: Choice | None = None,
    headerless: Headerless | None = None,
) -> Table:
    """Raises `AmbiguousColumns` when only a person can tell, and `FileError` on anything else."""
    choice = choice or Choice()
    sheets = read_sheets(
        data, name, encoding=choice.encoding, recognise=lambda row: count_headings(row, fields)
    )
    return find_table(sheets, name, fields, choice, headerless)


def find_table(
    sheets: Sequence[Sheet],
    name: str,
    fields: Sequence[Field],
    choice: Choice | None = None,
    headerless: Headerless | None = None,
) -> Table:
    choice = choice or Choice()
    layouts = [_layout(sheet, fields, choice, headerless) for sheet in _asked(sheets, name, choice)]
    usable = [layout for layout in layouts if not layout.missing(fields)]
    for preferred in (
        lambda layout: layout.body,
        lambda layout: not layout.sheet.hidden,
        lambda layout: layout.header,
    ):
        usable = list(filter(preferred, usable)) or usable
    if not usable:
        usable = [max(layouts, key=lambda layout: (len(layout.found), len(layout.sheet.rows)))]
    first, *others = [_table(layout, name, fields, choice) for layout in usable]
    others = [table for table in others if not _repeats(table, first)]
    if others and choice.sheet != ALL_SHEETS:
        names = [table.sheet.name for table in (first, *others)]
        cause = _("several sheets could hold the list: %(sheets)s.") % {"sheets": _quoted(names)}
        raise AmbiguousColumns(
            name,
            cause,
            fields=fields,
            sheet=first.sheet,
            header=first.header,
            guess=first.columns,
            sheets=names,
        )
    records = [record for table in (first, *others) for record in table.records]
    if not records:
        raise FileError(name, _("there is nothing below the header."))
    remarks = [remark for table in (first, *others) for remark in table.remarks]
    return replace(first, records=records, remarks=remarks)


def _asked(sheets: Sequence[Sheet], name: str, choice: Choice) -> Sequence[Sheet]:
    if not choice.sheet or choice.sheet == ALL_SHEETS:
        return sheets
    chosen = [sheet for sheet in sheets if sheet.name == choice.sheet] or [
        sheet for n, sheet in enumerate(sheets, 1) if key(choice.sheet) in (key(sheet.name), str(n))
    ]
    if not chosen:
        cause = _("there is no sheet “%(sheet)s”. It has %(sheets)s.")
        names = _quoted([sheet.name for sheet in sheets])
        raise FileError(name, cause % {"sheet": excerpt(choice.sheet), "sheets": names})
    return chosen[:1]


def _layout(
    sheet: Sheet, fields: Sequence[Field], choice: Choice, headerless: Headerless | None
) -> _Layout:
    header = _header(sheet, fields, choice)
    layout = _Layout(sheet, header, {})
    found = candidates(header, layout.body, fields) if header else {}
    if not header and not choice.columns and headerless:
        found = {name: [column] for name, column in (headerless(sheet) or {}).items()}
    chosen = {name: _locate(column, header) for name, column in choice.columns.items()}
    free = {n: [c for c in columns if c not in chosen.values()] for n, columns in found.items()}
    free |= {name: [] if column is None else [column] for name, column in chosen.items()}
    return replace(layout, found={name: columns for name, columns in free.items() if columns})


def _header(sheet: Sheet, fields: Sequence[Field], choice: Choice) -> Row | None:
    if choice.header_row is not None:
        return next((row for row in sheet.rows if row.line == choice.header_row), None)
    named = {key(column) for column in choice.columns.values() if isinstance(column, str)}

    def score(row: Row) -> int:
        exact = sum(any(f.match(cell) == 2 for cell in row.cells) for f in fields)
        exact += 2 * sum(len(cell) > 1 and key(cell) in named for cell in row.cells)
        return exact and exact + count_headings(row.cells, fields)

    best = max(sheet.rows[:_HEADER_WITHIN], key=score)
    # One known word could be a title or a value. It takes two, or the table's first row.
    widest = max(len(row.cells) for row in sheet.rows[:_HEADER_WITHIN])
    first = next(row for row in sheet.rows if len(row.cells) * 2 > widest)
    return best if score(best) > 2 or (score(best) and best is first) else None


def _locate(column: int | str | None, header: Row | None) -> int | None:
    if not isinstance(column, str):
        return column if column is not None and column >= 0 else None
    for index, heading in enumerate(header.cells if header else ()):
        if key(heading) == key(column):
            return index
    return next((index for index in range(500) if column_letter(index) == column.upper()), None)


def _table(layout: _Layout, name: str, fields: Sequence[Field], choice: Choice) -> Table:
    sheet, header, columns = layout.sheet, layout.header, layout.columns
    if doubt := _doubt(layout, fields, choice):
        raise AmbiguousColumns(
            name, doubt, fields=fields, sheet=sheet, header=header, guess=columns
        )
    heading_keys = [key(cell) for cell in header.cells] if header else []
    records, remarks = [], []
    for row in layout.body:
        if header and key(row[0]) == heading_keys[0] and list(map(key, row.cells)) == heading_keys:
            continue  # repeated on each printed page
        if _is_total(row):
            remarks.append(Remark(name, _("this row of totals was left out."), row.line))
        elif any(map(key, row.cells)) or not re.fullmatch(r"[-=_:+ ]*", "".join(row.cells)):
            records.append(Record(row, columns, sheet.name))
    return Table(name, sheet, header, columns, records, remarks)


def _doubt(layout: _Layout, fields: Sequence[Field], choice: Choice) -> str:
    header, width = layout.header, max(len(row.cells) for row in layout.sheet.rows)
    for name, asked in choice.columns.items():
        if asked is not None and layout.columns.get(name, width) >= width:
            shown = excerpt(asked) if isinstance(asked, str) else asked + 1
            return _("there is no column “%(column)s”.") % {"column": shown}
    if missing := layout.missing(fields):
        labels = _quoted([str(field.label) for field in missing])
        if not header:
            return _("no header says which column holds %(fields)s.") % {"fields": labels}
        cause = _("there is no column for %(fields)s. The headings are %(headings)s.")
        return cause % {"fields": labels, "headings": _quoted(header.cells)}
    for wanted in fields:
        if header and len(rivals := layout.found.get(wanted.key, ())) > 1:
            headings = ", ".join(f"{column_letter(c)} ({excerpt(header[c])})" for c in rivals[:12])
            cause = _("“%(field)s” could be any of the columns %(columns)s.")
            return cause % {"field": wanted.label, "columns": headings}
    return ""


def _is_total(row: Row) -> bool:
    """A label such as "Total" or "Total alumnos: 10", with nothing beside it but figures."""
    label, *rest = [cell for cell in row.cells if cell]
    start = words(label[:40])[:1]
    if not start or start[0] not in _TOTALS:
        return False
    return all(re.fullmatch(r"[\d.,%:\s€-]+[^\W\d]*|=.*", cell) for cell in rest) and (
        len(label.split()) <= 6
    )


def _repeats(table: Table, first: Table) -> bool:
    """Whether a sheet says nothing new, as a copy or a selection of the first does."""
    known = {tuple(record[name] for name in table.columns) for record in first.records}
    return all(tuple(record[name] for name in table.columns) in known for record in table.records)


def _quoted(texts: Sequence[str]) -> str:
    return ", ".join(f"“{excerpt(text)}”" for text in texts[:20] if text)
