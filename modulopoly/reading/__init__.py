"""Reads the questions of a teacher's file, in whichever format its content shows it to be."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from documents.decoding import decode
from documents.errors import FileError, Remark, excerpt
from documents.limits import check_size
from documents.structured import looks_like_json
from documents.tabular import Choice, is_workbook
from documents.text import one_line, visible
from modulopoly.edition import MOST_QUESTIONS, Edition, Question
from modulopoly.reading import aiken, drafts, edition_file, gift, moodle, sheets
from modulopoly.reading.drafts import Draft

MOST_ENTRIES = 2 * MOST_QUESTIONS  # usable or not


class Reading(NamedTuple):
    questions: list[Question]
    left_out: list[Remark]


def read_questions(data: bytes, name: str, choice: Choice | None = None) -> Reading:
    """Raises FileError when not one question can be used."""
    check_size(len(data), name)
    reading = _sorted_out(_drafts(data, name, choice), name)
    if not reading.questions:
        raise FileError.of([Remark(name, _("no question in it can be used.")), *reading.left_out])
    return reading


def read_edition(data: bytes, name: str) -> tuple[Edition, list[Remark]]:
    """An exported edition with the questions that can be used, and why the others cannot."""
    edition = edition_file.read(data, name)
    questions, left_out = _sorted_out(edition_file.drafts_of(edition), name)
    return replace(edition, questions=tuple(questions)), left_out


def _sorted_out(found: Iterable[Draft | Remark], name: str) -> Reading:
    reading = Reading([], [])
    for count, draft in enumerate(found, 1):
        if isinstance(outcome := _checked(draft, name), Remark):
            reading.left_out.append(outcome)
        else:
            reading.questions.append(outcome)
        if len(reading.questions) > MOST_QUESTIONS or count > MOST_ENTRIES:
            cause = _("it has more than %(limit)s questions. Split it.")
            raise FileError(name, cause % {"limit": MOST_QUESTIONS})
    return reading


def _checked(draft: Draft | Remark, name: str) -> Question | Remark:
    if isinstance(draft, Remark):
        return draft
    try:
        return drafts.checked(draft)
    except drafts.Unusable as flaw:
        cause = _("“%(question)s” is left out: %(cause)s")
        details = {"question": excerpt(one_line(draft.text)), "cause": flaw}
        return Remark(name, cause % details, draft.line)


def _drafts(data: bytes, name: str, choice: Choice | None) -> Iterable[Draft | Remark]:
    if is_workbook(data):
        return sheets.read(data, name, choice)
    decoded = decode(data, name, choice.encoding if choice else None).text
    text = visible(re.sub(r"\r+\n?" if "\r\r\n" in decoded else r"\r\n?", "\n", decoded))
    if edition_file.recognises(text):
        return edition_file.drafts_of(edition_file.read(text, name))
    if moodle.recognises(text):
        return moodle.read(text, name)
    lines = text.split("\n")
    is_aiken, is_gift = aiken.recognises(lines), gift.recognises(text)
    if looks_like_json(text) or not (is_aiken or is_gift):
        return sheets.read(data, name, choice)
    try:
        # A table's cells may hold anything, braces included. Its header tells it apart.
        return list(sheets.read(data, name, choice))
    except FileError:
        readings = [gift.read(lines)] * is_gift + [aiken.read(lines)] * is_aiken
    if len(readings) == 1:
        return readings[0]
    return max(map(list, readings), key=lambda found: sum(bool(each.right) for each in found))
