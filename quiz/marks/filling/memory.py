"""Remembers where a teacher wanted the marks, by heading, so that moving a column does no harm."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from documents.tabular import Choice
from documents.tabular.columns import column_letter
from documents.writing.patching.original import Original
from quiz.marks.filling import columns
from quiz.marks.filling.entries import Entry
from quiz.marks.filling.layout import Layout, find_layout


class Memory(TypedDict, total=False):
    # Whose marks they were: a quiz's id, or None for the course's.
    quiz: int | None
    sheet: str
    columns: dict[str, str | None]


def memory_of(layout: Layout, quiz: int | None) -> Memory:
    headings: dict[str, str | None] = {each.key: None for each in columns.TARGETS}
    for role, column in layout.chosen.items():
        headings[role] = [*layout.headings(column), column_letter(column)][0]
    return {"quiz": quiz, "sheet": layout.sheet.name, "columns": headings}


def recalled(
    original: Original, entries: Sequence[Entry], memory: Memory, quiz: int | None
) -> Layout:
    """The remembered layout where it fits this file, and otherwise a fresh guess."""
    if memory.get("sheet") not in [sheet.name for sheet in original.sheets]:
        return find_layout(original, entries, Choice())
    choice = Choice(columns=memory["columns"], sheet=memory["sheet"])
    layout = find_layout(original, entries, choice)
    if layout.doubts:
        return find_layout(original, entries, Choice())
    if memory["quiz"] == quiz or layout.is_moodle or layout.is_empty(layout.chosen["mark"]):
        return layout
    # That column holds another quiz's marks.
    guess = find_layout(original, entries, Choice(sheet=choice.sheet))
    if "mark" in guess.chosen and guess.is_empty(guess.chosen["mark"]):
        return guess
    return find_layout(original, entries, replace(choice, columns={"mark": None}))
