"""Finds the table in a file: its sheet, and the rows that are data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from documents.errors import FileError, Remark, excerpt, left_out, quoted
from documents.tabular.columns import (
    ALL_SHEETS,
    AmbiguousColumns,
    Choice,
    Field,
    column_letter,
    count_headings,
)
from documents.tabular.delimited import split_single_column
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
_FULL_ROW = 4  # cells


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
        self.remarks.append(self.remark(record, left_out(" ".join(filter(None, record.row.cells)))))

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
    sheets = [
        split_single_column(sheet, name, lambda row: count_headings(row, fields))
        for sheet in asked_sheets(sheets, name, choice)
    ]
    layouts = [find_layout(sheet, fields, choice, headerless) for sheet in sheets]
    usable = [layout for layout in layouts if not layout.missing(fields)]
    for preferred in (
        lambda layout: layout.body,
        lambda layout: not layout.sheet.hidden,
        lambda layout: layout.header,
    ):
        usable = list(filter(preferred, usable)) or usable
    if not usable:
        usable = [max(layouts, key=lambda layout: (len(layout.found), len(layout.sheet.rows)))]
    first, *others = _distinct([_table(layout, name, fields, choice) for layout in usable])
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


def asked_sheets(sheets: Sequence[Sheet], name: str, choice: Choice) -> Sequence[Sheet]:
    """The one that `choice` names, by its name or its number, or else all of them."""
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
        elif index >= footnotes or _is_total(record):
            table.leave_out(record)
        else:
            records.append(record)
    return table


def _footnotes_start(body: Sequence[Row]) -> int:
    """Where the notes begin that close a sheet after an empty row: a date, a signature."""
    start = len(body)
    for index in range(len(body) - 1, 0, -1):
        is_labelled = _is_labelled(body[index]) and not _is_labelled(body[0])
        if sum(map(bool, body[index].cells)) > 1 and not is_labelled:
            break
        if body[index].line > body[index - 1].line + 1:
            start = index
    return start


def _is_labelled(row: Row) -> bool:
    """As "Teacher:" is, beside a name."""
    label, *rest = filter(None, row.cells)
    return label.endswith(":") and len(rest) < _FULL_ROW - 1


def _is_ruling(row: Row) -> bool:
    return all(re.fullmatch(r"[-=_:+ ]*", cell) for cell in row.cells)


def _is_header_again(row: Row, header: Row) -> bool:
    return len(row.cells) == len(header.cells) and all(
        key(cell[:200]) == key(heading)
        for cell, heading in zip(row.cells, header.cells, strict=True)
    )


def _is_header_reordered(row: Row, header: Row) -> bool:
    return sorted(map(str.casefold, row.cells)) == sorted(map(str.casefold, header.cells))


def _is_total(record: Record) -> bool:
    """A label such as "Total" or "Nº de alumnos", with nothing beside it but figures."""
    label, *rest = filter(None, record.row.cells)
    if len(label) > 60 or not all(map(_FIGURE.fullmatch, rest)):
        return False
    said = words(label)
    if len(said) > 2 and sum(bool(record[name]) for name in record.columns) >= _FULL_ROW:
        return False  # a question, as "Sum of 2 and 3", with figures for answers
    return bool(_TOTALS.intersection(said[:1]) or _HEADCOUNT.intersection(said))


def _distinct(tables: Sequence[Table]) -> list[Table]:
    """Of sheets that list the same entries, the one that says most about them."""
    same = [t for t in tables if _repeats(t, tables[0]) and _repeats(tables[0], t)]
    fullest = max(same, key=lambda table: len(table.columns), default=tables[0])
    return [fullest, *(t for t in tables if t is not fullest and not _repeats(t, fullest))]


def _repeats(table: Table, first: Table) -> bool:
    """Whether a sheet adds no entry, as a copy or a selection of the first does."""
    shared = [name for name in table.columns if name in first.columns]
    known = {tuple(record[name] for name in shared) for record in first.records}
    entries = (tuple(record[name] for name in shared) for record in table.records)
    return bool(shared) and known.issuperset(entries)
