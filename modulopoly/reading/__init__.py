"""The cards that can be made from a file of questions, and an edition's own file."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from classroom.bank.files import drafts_in
from classroom.bank.files.drafts import Draft, Unusable
from classroom.bank.files.reader import none_usable, too_many
from documents.errors import Remark
from documents.tabular import Choice
from modulopoly.edition import MOST_QUESTIONS, Edition, Question
from modulopoly.reading import drafts, edition_file


class Doubt(Remark):
    """About a question that is read all the same."""


class Reading(NamedTuple):
    questions: list[Question]
    left_out: list[Remark]  # with the doubts, in the file's order

    @property
    def unusable(self) -> list[Remark]:
        return [remark for remark in self.left_out if not isinstance(remark, Doubt)]

    @property
    def doubts(self) -> list[Remark]:
        return [remark for remark in self.left_out if isinstance(remark, Doubt)]


def read_questions(data: bytes, name: str, choice: Choice | None = None) -> Reading:
    """Raises FileError when not one question can be used."""
    reading = _sorted_out(drafts_in(data, name, choice, _drafts_of_an_edition), name)
    if not reading.questions:
        raise none_usable(name, reading.left_out)
    return reading


def read_edition(data: bytes, name: str) -> tuple[Edition, list[Remark]]:
    """An exported edition with the questions that can be used, and why the others cannot."""
    edition = edition_file.read(data, name)
    questions, left_out = _sorted_out(edition_file.drafts_of(edition), name)
    return replace(edition, questions=tuple(questions)), left_out


def _drafts_of_an_edition(text: str, name: str) -> list[Draft] | None:
    if edition_file.recognises(text):
        return edition_file.drafts_of(edition_file.read(text, name))
    return None


def _sorted_out(found: Iterable[Draft | Remark], name: str) -> Reading:
    reading = Reading([], [])
    for draft in found:
        if isinstance(draft, Remark):
            reading.left_out.append(draft)
            continue
        try:
            reading.questions.append(drafts.checked(draft))
        except Unusable as flaw:
            reading.left_out.append(draft.left_out(name, flaw))
            continue
        if draft.link:
            draft = draft.warned(_("it links to a picture, and a card has only text."))
        for warning in draft.warnings:
            reading.left_out.append(Doubt(name, draft.remark(name, warning).cause, draft.line))
        if len(reading.questions) > MOST_QUESTIONS:
            raise too_many(name)
    return reading
