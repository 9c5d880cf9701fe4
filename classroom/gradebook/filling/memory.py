"""Remembers where a teacher wanted the marks, by heading, so that moving a column does no harm."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypedDict

from django.utils.translation import gettext as _

from classroom.gradebook.filling import columns
from classroom.gradebook.filling.entries import Entry
from classroom.gradebook.filling.layout import Layout, find_layout
from documents.tabular import Choice
from documents.tabular.columns import column_letter
from documents.tabular.layout import HEADER_WITHIN
from documents.text import key
from documents.writing.patching.original import Original

MOST_REMEMBERED = 50

Owner = int | str | None


class Memory(TypedDict, total=False):
    # Whose marks they were: a `Source.owner`. The name is that of the first release.
    quiz: Owner
    sheet: str
    columns: dict[str, str | None]
    # The other columns that have been filled, in this file or another, newest first.
    earlier: list["Memory"]


def memory_of(layout: Layout, quiz: Owner) -> Memory:
    headings: dict[str, str | None] = {each.key: None for each in columns.TARGETS}
    for role, column in layout.chosen.items():
        headings[role] = _heading(layout, column)
    if layout.header:  # A new column is given its heading as it is filled.
        headings |= layout.new_headings()
    return {"quiz": quiz, "sheet": layout.sheet.name, "columns": headings}


def after(memory: Memory, latest: Memory) -> Memory:
    """A column is remembered for the last marks that went into it."""
    others = [
        each
        for each in _fillings(memory)
        if (each["sheet"], _marked(each)) != (latest["sheet"], _marked(latest))
    ]
    return {**latest, "earlier": others[: MOST_REMEMBERED - 1]}


def recalled(
    original: Original,
    entries: Sequence[Entry],
    memory: Memory,
    quiz: Owner,
    choice: Choice | None = None,
) -> Layout:
    """What `choice` leaves out is remembered where that fits this file, and otherwise guessed."""
    choice, fillings = choice or Choice(), _fillings(memory)
    guess = find_layout(original, entries, choice)
    if "mark" in choice.columns or guess.is_moodle:
        return guess

    def is_taken(layout: Layout) -> bool:
        column = layout.chosen["mark"]
        heading = key(_heading(layout, column))
        there = [each for each in fillings if _marked(each) == heading]
        there = [each for each in there if each["sheet"] == layout.sheet.name] or there
        return bool(there) and there[0]["quiz"] != quiz and not layout.is_empty(column)

    own_first = sorted(fillings, key=lambda each: each["quiz"] != quiz)
    layout = next(_fitting(original, entries, own_first, choice), guess)
    if "mark" not in layout.chosen or not is_taken(layout):
        return layout
    choice = replace(choice, sheet=layout.sheet.name)
    guess = find_layout(original, entries, choice)
    if "mark" in guess.chosen and guess.is_empty(guess.chosen["mark"]):
        return guess
    unchosen = replace(choice, columns={**choice.columns, "mark": None})
    undecided = find_layout(original, entries, unchosen)
    cause = _("Column %(column)s holds other marks that you put there earlier.")
    undecided.doubts.insert(0, cause % {"column": layout.label(layout.chosen["mark"])})
    return undecided


def heading_used(memory: Memory, owner: Owner) -> str:
    """That of the column which last took those marks, if any has."""
    own = (each["columns"]["mark"] for each in _fillings(memory) if each["quiz"] == owner)
    return next(own, None) or ""


def _fitting(
    original: Original, entries: Sequence[Entry], fillings: Sequence[Memory], choice: Choice
) -> Iterator[Layout]:
    sheets = {sheet.name: sheet for sheet in original.sheets}
    for each in fillings:
        if not (sheet := sheets.get(each["sheet"])):
            continue
        # Before the layout, which reads every row.
        names = {
            key(name)
            for row in sheet.rows[: HEADER_WITHIN + 1]
            for column, cell in enumerate([*row.cells, ""])
            for name in (cell, column_letter(column))
        }
        if _marked(each) in names and key(choice.sheet or sheet.name) == key(sheet.name):
            remembered = {**each["columns"], **choice.columns}
            layout = find_layout(original, entries, Choice(remembered, sheet.name))
            if not layout.doubts:
                yield layout


def _fillings(memory: Memory) -> list[Memory]:
    if not memory:
        return []
    latest = Memory(quiz=memory["quiz"], sheet=memory["sheet"], columns=memory["columns"])
    return [latest, *memory.get("earlier", [])]


def _heading(layout: Layout, column: int) -> str:
    return [*layout.headings(column), column_letter(column)][0]


def _marked(filling: Memory) -> str:
    return key(filling["columns"]["mark"] or "")
