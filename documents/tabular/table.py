"""Finds the table in a file: its sheet, and the rows that are data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from documents.errors import FileError, Remark, excerpt, quoted
from documents.tabular.columns import (
    ALL_SHEETS,
    AmbiguousColumns,
    Choice,
    Field,
    column_letter,
    count_headings,
)
from documents.tabular.formats import read_sheets
from documents.tabular.layout import Headerless, Layout, find_layout
from documents.tabular.sheets import Row, Sheet
from documents.text import key, listing, words

_TOTALS = listing(
    """total totales totals totaux totais subtotal suma sum somme count recuento media mean
    average promedio moyenne mitjana"""
)

_HEADCOUNT = listing("alumnos alumnes estudiantes estudiants etudiants students matriculados")
_FIGURE = re.compile(r"\d[\d.,%:\s€]*+[^\W\d]*|=.*")


@dataclass(frozen=True, slots=True)
class Record:
    row: Row
    columns: Mapping[str, int]
    sheet: str = ""

    @property
    def line(self) -> int:
        return self.row.line

    @property
    def is_lone_cell(self) -> bool:
        return sum(map(bool, self.row.cells)) == 1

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

    def leave_out(self, record: Record) -> None:
        text = excerpt(" ".join(filter(None, record.row.cells)))
        cause = _("“%(text)s” looks like a title, a total or a note, and was left out.")
        self.remarks.append(self.remark(record, cause % {"text": text}))

    def spilt(self, record: Record) -> tuple[str, ...]:
        """The cells past the header's last, where a separator with no quotes pushes them."""
        if not self.header or self.sheet.separator in ("", "\t"):
            return ()
        return record.row.cells[max(len(self.header.cells), self.header.written) :]

    def unquoted_separator(self, record: Record) -> FileError:
        cause = _("it has more cells than the header. Put quotes around any with “%(separator)s”.")
        return FileError.of([self.remark(record, cause % {"separator": self.sheet.separator})])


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
    layouts = [
        find_layout(sheet, fields, choice, headerless) for sheet in _asked(sheets, name, choice)
    ]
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
        cause = _("several sheets could hold the list: %(sheets)s.") % {"sheets": quoted(names)}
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
        names = quoted([sheet.name for sheet in sheets])
        raise FileError(name, cause % {"sheet": excerpt(choice.sheet), "sheets": names})
    return chosen[:1]


def _table(layout: Layout, name: str, fields: Sequence[Field], choice: Choice) -> Table:
    sheet, header, columns = layout.sheet, layout.header, layout.columns
    if doubt := layout.doubt(fields, choice):
        raise AmbiguousColumns(
            name, doubt, fields=fields, sheet=sheet, header=header, guess=columns
        )
    records: list[Record] = []
    table = Table(name, sheet, header, columns, records)
    if not header and not choice.columns:
        shown = ", ".join(
            f"{column_letter(columns[f.key])} ({f.label})" for f in fields if f.key in columns
        )
        cause = _("it has no header, so its columns were read as %(columns)s.")
        table.remarks.append(Remark(name, cause % {"columns": shown}))
    footnotes = _footnotes_start(layout.body) if len(columns) > 1 else len(layout.body)
    for index, row in enumerate(layout.body):
        record = Record(row, columns, sheet.name)
        if header and not header.line:
            records.append(record)  # JSON has no titles or totals among its entries
        elif _is_ruling(row) or (header and _is_header_again(row, header)):
            continue
        elif header and _is_header_reordered(row, header):
            cause = _("the header comes again, in another order. Give every row the same columns.")
            raise FileError(name, cause, row.line)
        elif index >= footnotes or _is_total(row):
            table.leave_out(record)
        else:
            records.append(record)
    return table


def _footnotes_start(body: Sequence[Row]) -> int:
    """Where the lone cells begin that close a sheet after an empty row: a date, a signature."""
    start = len(body)
    for index in range(len(body) - 1, 0, -1):
        if sum(map(bool, body[index].cells)) > 1:
            break
        if body[index].line > body[index - 1].line + 1:
            start = index
    return start


def _is_ruling(row: Row) -> bool:
    return all(re.fullmatch(r"[-=_:+ ]*", cell) for cell in row.cells)


def _is_header_again(row: Row, header: Row) -> bool:
    return len(row.cells) == len(header.cells) and all(
        key(cell[:200]) == key(heading)
        for cell, heading in zip(row.cells, header.cells, strict=True)
    )


def _is_header_reordered(row: Row, header: Row) -> bool:
    return sorted(map(str.casefold, row.cells)) == sorted(map(str.casefold, header.cells))


def _is_total(row: Row) -> bool:
    """A label such as "Total" or "Nº de alumnos", with nothing beside it but figures."""
    label, *rest = filter(None, row.cells)
    if len(label) > 60 or not all(map(_FIGURE.fullmatch, rest)):
        return False
    said = words(label)
    return bool(_TOTALS.intersection(said[:1]) or _HEADCOUNT.intersection(said))


def _repeats(table: Table, first: Table) -> bool:
    """Whether a sheet says nothing new, as a copy or a selection of the first does."""
    known = {tuple(record[name] for name in table.columns) for record in first.records}
    return all(tuple(record[name] for name in table.columns) in known for record in table.records)
