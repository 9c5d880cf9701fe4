"""Tells a class list's students from its subtitles, footnotes, counts and averages."""

import re
from collections.abc import Sequence

from accounts.courses.roster_file import ids
from accounts.courses.roster_file.fields import is_email
from documents.tabular import Record
from documents.text import listing, words

_SUBTITLE = re.compile(r"[\d:#*]|\b(gr[ou]+p[eo]?|turno|curso|clase?|class)\b", re.IGNORECASE)
_CLOSING = re.compile(r":|\b(fdo|firma|firmado|signature|signed|fin d[eu]l?|end of)\b", re.I)
_DATE = re.compile(r"(\d\d?[/-]\d\d?[/-]\d{4}|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d)([ T].*)?")
_STATISTICS = listing(
    """nota notas media mediana promedio general maximo maxima minimo minima desviacion tipica
    aprobados suspensos suspendidos presentados no de del la grupo clase puntos posibles overall
    group class average median max min maximum minimum points possible passed failed moyenne
    generale du groupe classe mitjana global total"""
)


def note_places(records: Sequence[Record]) -> set[int]:
    """The places of the records that are no students."""
    notes = {place for place, record in enumerate(records) if _is_note(record)}
    listed = [place for place in range(len(records)) if place not in notes]
    counts = set()
    while listed and _could_be_count(records[listed[-1]], len(records)):
        counts.add(listed.pop())
    # Excel makes such a number of a DNI too, but then of all of them.
    has_letters = bool(listed) and not any(records[place]["id"].isdigit() for place in listed)
    return notes | counts if has_letters else notes


def _could_be_count(record: Record, rows: int) -> bool:
    """As the 12 beside "Repeaters" is."""
    is_small = re.fullmatch(r"0|[1-9][0-9]{0,4}", record["id"]) and int(record["id"]) < rows
    return bool(is_small) and sum(map(bool, record.row.cells)) <= 2


def _is_note(record: Record) -> bool:
    if not any(record[field] for field in record.columns):
        return True
    if is_email(record["email"]):
        return False
    name = " ".join(filter(None, (record[part] for part in ("name", "first_name", "surname"))))
    if _DATE.fullmatch(record["id"]):
        return True
    if not re.search(r"\d", record["id"]):
        if _CLOSING.search(f"{record['id']} {name}") or _DATE.fullmatch(name):
            return True
        if name and not record["id"] and _STATISTICS.issuperset(words(name)):
            return True
    if not record.is_lone_cell:
        return False
    if record["id"]:
        return not re.fullmatch(r"[A-Z]{0,3}[\d*]+[A-Z]?", ids.normalise_id(record["id"]))
    return _SUBTITLE.search("".join(record.row.cells)) is not None
