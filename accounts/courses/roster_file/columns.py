"""Finds a roster's columns. Groups come from the ID, so no other number may pass for it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.courses.roster_file.fields import FIELDS, is_campus_id, is_email
from accounts.courses.roster_file.ids import WITHOUT_LETTER, id_likeness
from accounts.courses.roster_file.reshaping import join_documents, split_loose_lines, with_owners
from documents.errors import Remark, excerpt
from documents.tabular import (
    AmbiguousColumns,
    Choice,
    Sheet,
    Table,
    encoding_remarks,
    find_table,
    read_sheets,
)
from documents.tabular.columns import LIKELY, SAMPLE_ROWS, column_letter, count_headings, likeness
from documents.text import key

_A_SURNAME = re.compile(r"[^\d@]{3,40}")
_NAMES_A_DOCUMENT = re.compile("dni|ni[ef]|pas+[aep]|docum")


def roster_table(data: bytes, name: str, choice: Choice) -> Table:
    fields = FIELDS
    if choice.columns.get("id", 0) is None:  # the teacher says that there are no IDs
        fields = (replace(FIELDS[0], required=False), *FIELDS[1:])
    sheets = read_sheets(
        data, name, encoding=choice.encoding, recognise=lambda row: count_headings(row, fields)
    )
    sheets = [join_documents(with_owners(split_loose_lines(sheet))) for sheet in sheets]
    table = find_table(sheets, name, fields, choice, _columns_by_content)
    if "second_surname" not in choice.columns and (column := _merged_surname(table)):
        merged = replace(choice, columns={**choice.columns, "second_surname": column})
        table = find_table(sheets, name, fields, merged, _columns_by_content)
        cause = _("column %(column)s has no heading, and was read as the second surname.")
        table.remarks.append(Remark(name, cause % {"column": column_letter(column)}))
    if "id" not in choice.columns and table.header:
        _check_id_column(table, table.header[table.columns["id"]])
    names = [record["name"] for record in table.records if not record["surname"]]
    if sum(" " not in text for text in names) * 2 > len(table.records):
        table.remarks.append(Remark(name, _("most names are one word. Are the surnames missing?")))
    table.remarks[:0] = encoding_remarks(data, name, choice.encoding)
    return table


def _merged_surname(table: Table) -> int | None:
    """The second of two columns of names that one merged "Surnames" heading spans."""
    if not table.header or "surname" not in table.columns or "second_surname" in table.columns:
        return None
    column = table.columns["surname"] + 1
    values = [record.row[column] for record in table.records[:SAMPLE_ROWS]]
    are_names = likeness(values, lambda text: bool(_A_SURNAME.fullmatch(text))) > LIKELY
    return column if are_names and not table.header[column] else None


def _columns_by_content(sheet: Sheet) -> Mapping[str, int] | None:
    """A pasted list needs no header if it has one column of DNIs and one of names."""
    rows = [row for row in sheet.rows[:SAMPLE_ROWS] if len(row.cells) > 1]
    tests = {"id": id_likeness, "email": is_email, "name": lambda text: not re.search(r"\d", text)}
    columns: dict[str, int] = {}
    for column in range(max((len(row.cells) for row in rows), default=0)):
        values = [row[column] for row in rows if row[column]]
        kind = next((kind for kind, test in tests.items() if likeness(values, test) > LIKELY), "")
        if kind and columns.setdefault(kind, column) != column:
            return None
    has_unknown_header = "id" in columns and not id_likeness(rows[0][columns["id"]])
    return None if has_unknown_header else columns


def _check_id_column(table: Table, heading: str) -> None:
    values = [record["id"] for record in table.records[:SAMPLE_ROWS] if record["id"]]
    shown = {"heading": excerpt(heading)}
    if _NAMES_A_DOCUMENT.search(key(heading)) or is_campus_id(heading) or not values:
        return
    # Under "ID number", eight digits with no letter are DNI enough.
    enough = WITHOUT_LETTER if FIELDS[0].is_named(heading) else LIKELY
    if any(id_likeness(value) >= enough for value in values):
        if not FIELDS[0].match(heading):
            cause = _("the DNIs were taken from the column “%(heading)s”.")
            table.remarks.append(Remark(table.file, cause % shown))
        return
    cause = _("the column “%(heading)s” does not look like DNIs, which decide the groups.") % shown
    counts_rows = values == [str(number) for number in range(1, len(values) + 1)]
    if counts_rows or not FIELDS[0].is_named(heading):
        raise AmbiguousColumns(
            table.file,
            cause,
            fields=FIELDS,
            sheet=table.sheet,
            header=table.header,
            guess=table.columns,
        )
    table.remarks.append(Remark(table.file, cause))
