"""The names that a class list gives to each student's groups, any of which may be a section."""

import re
from collections.abc import Collection, Sequence

from django.utils.translation import gettext_lazy as _

from documents.tabular import Choice, Field, Row, Table
from documents.text import key, listing, one_line, words

LONGEST_SECTION = 80
MOST_NAMES = 50  # for one student
QUIZ_GROUPS = frozenset({"0", "1"})

# The likeliest first.
_HEADINGS = words(
    """section sections seccion secciones seccio seccions grupos groups groupes grups grupo group
    groupe grup unidad unitat unidade classe classes clase class turma talde taldea gruppe gruppen
    gruppo gruppi klasse"""
)
_QUALIFIERS = listing(
    """de del du d la of s name nombre nom course curso clase classe class docente docent teoria
    theory lecture practica practicas practiques lab laboratorio laboratori tutorial td tp
    matricula asignatura assignatura actividad"""
)
_NO_GROUP = listing("nogroup nogroups singrupo singrupos sensegrup aucungroupe none ninguno aucun")
_UNNAMED_SHEET = re.compile(r"(?:sheet|hoja|feuil|feuille|full|folla|table|tabla|page|pagina)\d*")

# It is not among the reader's fields, so that it never makes a header or a doubt.
SECTION = Field("section", _("Section"), _HEADINGS, padding=_QUALIFIERS)


def section_column(header: Row, body: Sequence[Row], taken: Collection[int]) -> int | None:
    """A column of only 0 and 1 holds the quiz's groups."""
    ranked = sorted(
        (min(map(_HEADINGS.index, said)), column)
        for column, heading in enumerate(header.cells)
        if column not in taken and (said := SECTION.spellings(heading).intersection(_HEADINGS))
    )
    for _rank, column in ranked:
        if any(name not in QUIZ_GROUPS for row in body for name in _names(row[column])):
            return column
    return None


def listed_sections(table: Table, choice: Choice) -> list[tuple[str, ...]]:
    """For each record: the names in its cell, and its sheet's if the list has several."""
    cells = _cells(table, choice)
    alone = {name for cell in set(cells) for name in _names(cell)}
    names = {cell: [p for name in _names(cell) for p in _parts(name, alone)] for cell in set(cells)}
    sheets = {record.sheet for record in table.records}
    named = {
        sheet: [one_line(sheet)]
        for sheet in sheets
        if len(sheets) > 1 and key(sheet) and not _UNNAMED_SHEET.fullmatch(key(sheet))
    }
    return [
        tuple(map(_shortened, names[cell] + named.get(record.sheet, [])))
        for cell, record in zip(cells, table.records, strict=True)
    ]


def _cells(table: Table, choice: Choice) -> list[str]:
    if SECTION.key in choice.columns or not table.header:
        return [record[SECTION.key] for record in table.records]
    alike = [record.row for record in table.records if record.columns == table.columns]
    column = section_column(table.header, alike, list(table.columns.values()))
    return [
        record.row[column] if column is not None and record.columns == table.columns else ""
        for record in table.records
    ]


def _names(cell: str) -> list[str]:
    """Moodle lists several with commas, and Canvas puts "and" before the last."""
    parts = map(one_line, re.split(r", and |[,;|\n]", cell)[:MOST_NAMES])
    return [part for part in parts if key(part) and key(part) not in _NO_GROUP]


def _parts(name: str, alone: Collection[str]) -> list[str]:
    """One such as "A and B" is two names only if each also stands alone."""
    parts = re.split(r" (?:and|y|et|i|e) ", name, maxsplit=1)
    return parts if all(part in alone for part in parts) else [name]


def _shortened(name: str) -> str:
    """Long names tend to differ at their ends."""
    half = LONGEST_SECTION // 2
    return name if len(name) <= LONGEST_SECTION else f"{name[: half - 1]}…{name[-half:]}"
