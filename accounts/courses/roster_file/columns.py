"""Finds a roster's columns. Groups come from the ID, so no other number may pass for it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.courses.roster_file.fields import FIELDS, is_email
from accounts.courses.roster_file.ids import WITHOUT_LETTER, id_likeness
from documents.errors import Remark, excerpt
from documents.tabular import AmbiguousColumns, Choice, Row, Sheet, Table, find_table, read_sheets
from documents.tabular.columns import LIKELY, SAMPLE_ROWS, count_headings, likeness
from documents.text import key

_LOOSE_ID = re.compile(
    r"(?<![\w@.])(?:[XYZ]-?\d{7}|\d{1,2}\.?\d{3}\.?\d{3})-?[A-Z]\b", re.IGNORECASE
)
_NAMES_A_DOCUMENT = re.compile("dni|ni[ef]|pas+[aep]|docum")


def roster_table(data: bytes, name: str, choice: Choice) -> Table:
    fields = FIELDS
    if choice.columns.get("id", 0) is None:  # the teacher says that there are no IDs
        fields = (replace(FIELDS[0], required=False), *FIELDS[1:])
    sheets = read_sheets(
        data, name, encoding=choice.encoding, recognise=lambda row: count_headings(row, fields)
    )
    sheets = [_split_loose_lines(sheet) for sheet in sheets]
    table = find_table(sheets, name, fields, choice, _columns_by_content)
    if "id" not in choice.columns and table.header:
        _check_id_column(table, table.header[table.columns["id"]])
    names = [record["name"] for record in table.records if not record["surname"]]
    if sum(" " not in text for text in names) * 2 > len(table.records):
        table.remarks.append(Remark(name, _("most names are one word. Are the surnames missing?")))
    return table


def _split_loose_lines(sheet: Sheet) -> Sheet:
    """Text copied from a PDF has only spaces between a student's DNI, name and address."""
    if sheet.separator not in (",", "\t"):
        return sheet
    loose = [row for row in sheet.rows if any(" " in c and _LOOSE_ID.search(c) for c in row.cells)]
    if len(loose) * 2 <= len(sheet.rows) or any(len(row.cells) > 2 for row in loose):
        return sheet
    if any(_LOOSE_ID.fullmatch(cell) for row in loose for cell in row.cells):
        return sheet
    rows = []
    for row in sheet.rows:
        line = ", ".join(row.cells)
        if found := _LOOSE_ID.search(line):
            rest = (line[: found.start()] + " " + line[found.end() :]).split()
            email = next(filter(is_email, rest), "")
            name = " ".join(word for word in rest if word != email and re.search(r"[^\W\d]", word))
            rows.append(Row(row.line, (found[0], name.strip(","), *filter(None, [email]))))
        elif rows or re.search(r"\d{4}", line):
            rows.append(Row(row.line, (line,)))
    return Sheet(sheet.name, rows)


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
    if _NAMES_A_DOCUMENT.search(key(heading)) or not values:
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
