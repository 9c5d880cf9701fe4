"""Gives a sheet one column of the students' IDs, when they came in two or in none."""

import re
from dataclasses import replace
from itertools import pairwise

from accounts.courses.roster_file.fields import FIELDS, is_email, is_somebody_elses
from documents.tabular import Row, Sheet
from documents.tabular.columns import count_headings
from documents.tabular.layout import HEADER_WITHIN
from documents.text import key, listing

_LOOSE_ID = re.compile(
    r"(?<![\w@.])(?:[XYZ]-?\d{7}|\d{1,2}\.?\d{3}\.?\d{3})-?[A-Z]\b", re.IGNORECASE
)
_SPANNED = 10  # columns
_DOCUMENTS = listing("dni nif nie dninie nifnie pasaporte passaport passeport passport")


def split_loose_lines(sheet: Sheet) -> Sheet:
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


def with_owners(sheet: Sheet) -> Sheet:
    """Under a "Guardian" that spans it, "DNI" becomes "Guardian DNI"."""
    for index, (upper, lower) in enumerate(pairwise(sheet.rows[:HEADER_WITHIN]), 1):
        owners = [c for c, cell in enumerate(upper.cells) if c and is_somebody_elses(cell)]
        if not owners or lower.line != upper.line + 1 or re.search(r":|\d\d", "".join(upper.cells)):
            continue
        if count_headings(lower.cells[owners[0] : owners[0] + _SPANNED], FIELDS) and not any(
            re.search(r"@|\d{3}", cell) for cell in lower.cells
        ):
            cells, owner = [], ""
            for column, cell in enumerate(lower.cells):
                owner = upper[column] or owner
                cells.append(f"{owner} {cell}" if cell and is_somebody_elses(owner) else cell)
            header = replace(lower, cells=tuple(cells))
            return replace(sheet, rows=[*sheet.rows[:index], header, *sheet.rows[index + 1 :]])
    return sheet


def join_documents(sheet: Sheet) -> Sheet:
    """Columns such as "DNI" and "Passport" are one, if no student has filled in both."""
    for start, header in enumerate(sheet.rows[:HEADER_WITHIN], 1):
        columns = [c for c, cell in enumerate(header.cells) if key(cell[:40]) in _DOCUMENTS]
        if len(columns) > 1:
            body = sheet.rows[start:]
            if any(sum(bool(row[column]) for column in columns) > 1 for row in body):
                break
            return replace(sheet, rows=[*sheet.rows[:start], *(_joined(r, columns) for r in body)])
    return sheet


def _joined(row: Row, columns: list[int]) -> Row:
    cells = list(row.cells)
    for column in columns[1:]:
        if row[column]:
            cells[columns[0]], cells[column] = cells[column], ""
    while not cells[-1]:
        cells.pop()
    return replace(row, cells=tuple(cells))
