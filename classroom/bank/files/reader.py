"""Reads the questions of a teacher's file, in whichever format its content shows it to be."""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.bank.files import aiken, gift, moodle, sheets
from classroom.bank.files.drafts import Draft, Unusable
from classroom.bank.files.entries import Album, Entry, entry_of
from classroom.bank.scaling import Scaled
from documents.decoding import decode
from documents.errors import FileError, Remark
from documents.limits import check_size
from documents.structured import looks_like_json
from documents.tabular import Choice, encoding_remarks, is_workbook
from documents.text import visible

MOST_IN_A_FILE = 5000
MOST_ENTRIES = 2 * MOST_IN_A_FILE  # usable or not

Found = Iterable[Draft | Remark]


class Reading(NamedTuple):
    name: str
    is_table: bool
    entries: list[Entry]
    pictures: dict[str, Scaled]  # by an entry's digest
    remarks: list[Remark]


def read_bank(data: bytes, name: str, choice: Choice | None = None) -> Reading:
    """Raises FileError when not one question can be used."""
    album = Album()
    found = drafts_in(data, name, choice)
    is_table = any(isinstance(each, Draft) and each.is_row for each in found)
    reading = Reading(name, is_table, [], album.by_digest, [])
    for draft in found:
        if isinstance(draft, Remark):
            reading.remarks.append(draft)
            continue
        try:
            entry = entry_of(draft, album)
        except Unusable as flaw:
            reading.remarks.append(draft.left_out(name, flaw))
            continue
        reading.entries.append(entry)
        causes = filter(None, [entry.lack, *entry.warnings])
        reading.remarks.extend(draft.remark(name, cause) for cause in causes)
        if len(reading.entries) > MOST_IN_A_FILE:
            raise too_many(name)
    if not reading.entries:
        raise none_usable(name, reading.remarks)
    reading.remarks[:0] = encoding_remarks(data, name, choice.encoding if choice else None)
    return reading


def drafts_in(
    data: bytes,
    name: str,
    choice: Choice | None = None,
    own_format: Callable[[str, str], Found | None] = lambda text, name: None,
) -> list[Draft | Remark]:
    """`own_format` reads a text in a format that only the caller knows, or gives None."""
    check_size(len(data), name)
    if is_workbook(data):
        return _few(sheets.read(data, name, choice), name)
    decoded = decode(data, name, choice.encoding if choice else None).text
    text = visible(re.sub(r"\r+\n?" if "\r\r\n" in decoded else r"\r\n?", "\n", decoded))
    if (own := own_format(text, name)) is not None:
        return _few(own, name)
    if moodle.recognises(text):
        return _few(moodle.read(text, name), name)
    lines = text.split("\n")
    is_aiken, is_gift = aiken.recognises(lines), gift.recognises(text)
    try:
        # A table's cells may hold anything, braces included. Its header tells it apart.
        return _few(sheets.read(data, name, choice), name)
    except FileError:
        if looks_like_json(text) or not (is_aiken or is_gift):
            raise
    readings = [gift.read(lines)] * is_gift + [aiken.read(lines)] * is_aiken
    return max((_few(reading, name) for reading in readings), key=_answered)


def too_many(name: str) -> FileError:
    cause = _("it has more than %(limit)s questions. Split it.")
    return FileError(name, cause % {"limit": MOST_IN_A_FILE})


def none_usable(name: str, remarks: list[Remark]) -> FileError:
    return FileError.of([Remark(name, _("no question in it can be used.")), *remarks])


def _few(found: Found, name: str) -> list[Draft | Remark]:
    if len(first := list(islice(found, MOST_ENTRIES + 1))) > MOST_ENTRIES:
        raise too_many(name)
    return first


def _answered(found: Found) -> int:
    drafts = (each for each in found if isinstance(each, Draft))
    return sum(bool(each.right or each.pairs) or each.number is not None for each in drafts)
