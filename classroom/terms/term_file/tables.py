"""Terms from a table or from JSON."""

from dataclasses import replace

from django.utils.translation import gettext as _

from classroom.terms.term_file import flashcards
from classroom.terms.term_file.entries import Entry, check_count, forbidden_words
from classroom.terms.term_file.fields import FIELDS
from classroom.terms.term_file.topics import is_section, topic_of_cell, topic_of_title
from documents.errors import Remark, excerpt
from documents.tabular import ALL_SHEETS, AmbiguousColumns, Choice, Record, Table, read_table
from documents.text import one_line


def read_term_table(data: bytes, name: str, choice: Choice) -> tuple[list[Entry], list[Remark]]:
    table = _table(data, name, choice)
    check_count(sum(not record.is_lone_cell for record in table.records), name)
    by_sheet = len({record.sheet for record in table.records}) > 1
    entries: list[Entry] = []
    section, last_line = "", -1
    for record in table.records:
        alone = "".join(record.row.cells) if record.is_lone_cell else ""
        if is_section(alone):
            section = topic_of_title(alone)
        elif alone and alone == record["topic"]:
            section = topic_of_cell(alone)
        elif alone and entries and _continues(record, last_line, table):
            entries[-1] = replace(entries[-1], description=f"{entries[-1].description}\n{alone}")
            cause = _("this line was read as more of the description of “%(term)s”.")
            table.remarks.append(table.remark(record, cause % {"term": excerpt(entries[-1].term)}))
        elif alone and not entries and not table.header:
            table.leave_out(record)
        else:
            entry = _entry(record, table)
            topic = entry.topic or section or (topic_of_title(record.sheet) if by_sheet else "")
            entries.append(replace(entry, topic=topic))
        last_line = record.line
    return entries, table.remarks


def _table(data: bytes, name: str, choice: Choice) -> Table:
    """Sheets that are all called like topics are one list."""
    try:
        return read_table(data, name, FIELDS, choice, flashcards.columns_by_content)
    except AmbiguousColumns as doubt:
        if not doubt.sheets or not all(map(is_section, doubt.sheets)):
            raise
    return _table(data, name, replace(choice, sheet=ALL_SHEETS))


def _continues(record: Record, last_line: int, table: Table) -> bool:
    """Quizlet writes a definition's line breaks as they are, with no quotes."""
    is_quizlet = not table.header and table.sheet.separator == "\t"
    return is_quizlet and record.row.written == 1 and record.line == last_line + 1


def _entry(record: Record, table: Table) -> Entry:
    term, description = record["term"], record["description"]
    if not table.header:
        term, description = flashcards.without_markup(term), flashcards.without_markup(description)
    elif spilt := table.spilt(record):
        if table.columns["description"] != len(table.header.cells) - 1:
            raise table.unquoted_separator(record)
        description = f"{table.sheet.separator} ".join([description, *spilt])
        cause = _("the cells past the last column were read as more of the description.")
        table.remarks.append(table.remark(record, cause))
    return Entry(
        term=one_line(term),
        topic=topic_of_cell(record["topic"]),
        expansion=one_line(record["expansion"]),
        description=description,
        forbidden=forbidden_words(record["forbidden"]),
        row=record.line,
    )
