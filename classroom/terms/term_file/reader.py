import re
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from classroom.terms.term_file import flashcards, glossary, markdown, typed
from classroom.terms.term_file.entries import DEFAULT_TOPIC, Entry, TermList, check_count
from classroom.terms.term_file.entries import MAX_TERMS as MAX_TERMS
from classroom.terms.term_file.tables import read_term_table
from documents.decoding import decode
from documents.errors import FileError, Remark, excerpt, too_long
from documents.structured import looks_like_json
from documents.tabular import Choice, encoding_remarks, is_workbook
from documents.tabular.delimited import check_rows
from documents.text import fold

MAX_TERM, MAX_TOPIC, MAX_EXPANSION, MAX_DESCRIPTION, MAX_FORBIDDEN = 200, 200, 400, 50_000, 100


def read_terms(data: bytes, name: str, choice: Choice | None = None) -> TermList:
    """Raises `FileError` with every bad row, or `AmbiguousColumns`, which `choice` settles."""
    choice = choice or Choice()
    text = "" if is_workbook(data) else decode(data, name, choice.encoding).text
    found = _as_written(data, text, name, choice)
    entries, remarks = found.terms, encoding_remarks(data, name, choice.encoding) + found.remarks
    check_count(len(entries), name)
    if not entries:
        raise FileError(name, _("there are no terms in it."))
    if problems := [Remark(name, cause, e.row) for e in entries if (cause := _problem(e))]:
        raise FileError.of(problems)
    entries = _with_one_spelling(_with_topics(entries, name, remarks))
    return TermList(_without_repeats(entries, name, remarks), remarks)


def _as_written(data: bytes, text: str, name: str, choice: Choice) -> TermList:
    if glossary.is_glossary(text):
        return glossary.glossary_terms(text, name)
    if flashcards.is_anki(text):
        return TermList(flashcards.read_anki(text, name, choice), [])
    if not looks_like_json(text) and not re.match(r"\s*<(?!!--)", text):
        check_rows(text, name)
        if not choice.columns and (
            listed := markdown.read_markdown(text, name) or typed.read_typed_list(text, name)
        ):
            return listed
        lines = flashcards.in_quizlets_usual_form(markdown.plain_tables(text, name))
        if lines != text:
            data, choice = lines.encode(), replace(choice, encoding="utf-8")
    return TermList(*read_term_table(data, name, choice))


def _problem(entry: Entry) -> str:
    if not entry.term and not entry.description:
        return _("it has neither a term nor a description.")
    if not entry.term:
        return _("the term of “%(text)s” is missing.") % {"text": excerpt(entry.description)}
    if not entry.description:
        return _("“%(term)s” has no description.") % {"term": excerpt(entry.term)}
    if len(entry.forbidden) > MAX_FORBIDDEN:
        cause = _("“%(term)s” has more than %(limit)s forbidden words.")
        return cause % {"term": excerpt(entry.term), "limit": MAX_FORBIDDEN}
    for value, limit in (
        *((word, MAX_TERM) for word in (entry.term, *entry.forbidden)),
        (entry.topic, MAX_TOPIC),
        (entry.expansion, MAX_EXPANSION),
        (entry.description, MAX_DESCRIPTION),
    ):
        if len(value) > limit:
            return too_long(value, limit)
    return ""


def _with_topics(entries: list[Entry], name: str, remarks: list[Remark]) -> list[Entry]:
    """A topic written once, as in a merged cell, holds for the rows below it."""
    written = [entry.topic for entry in entries if entry.topic]
    if len(written) == len(entries):
        return entries
    if not written:
        cause = _("it gives no topics, so every term is in topic “%(topic)s”.")
        remarks.append(Remark(name, cause % {"topic": DEFAULT_TOPIC}))
        return [replace(entry, topic=DEFAULT_TOPIC) for entry in entries]
    carries = bool(entries[0].topic) and all(one != other for one, other in pairwise(written))
    filled: list[Entry] = []
    for entry in entries:
        if not entry.topic:
            entry = replace(entry, topic=filled[-1].topic if carries else _("No topic"))
            cause = _("“%(term)s” has no topic, and was put in “%(topic)s”.")
            shown = {"term": excerpt(entry.term), "topic": excerpt(entry.topic)}
            remarks.append(Remark(name, cause % shown, entry.row))
        filled.append(entry)
    return filled


def _with_one_spelling(entries: list[Entry]) -> list[Entry]:
    """A topic that is typed again in another case, or without its accents, is the same one."""
    first: dict[str, str] = {}
    return [replace(e, topic=first.setdefault(fold(e.topic), e.topic)) for e in entries]


def _without_repeats(entries: list[Entry], name: str, remarks: list[Remark]) -> list[Entry]:
    """Exact copies count once. A word with two meanings is two terms, and the teacher is told."""
    kept: dict[Entry, Entry] = {}
    first_rows: dict[str, int] = {}
    for entry in entries:
        shown = {"term": excerpt(entry.term), "row": first_rows.get(fold(entry.term))}
        if kept.setdefault(replace(entry, row=0), entry) is not entry:
            cause = _("“%(term)s” repeats row %(row)s, and counts once.")
            remarks.append(Remark(name, cause % shown, entry.row))
        elif shown["row"] is not None:
            cause = _("“%(term)s” is also in row %(row)s. Both were kept.")
            remarks.append(Remark(name, cause % shown, entry.row))
        first_rows.setdefault(fold(entry.term), entry.row)
    return list(kept.values())
