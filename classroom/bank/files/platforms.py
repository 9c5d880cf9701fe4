"""The sheets of Kahoot, Wooclap, Quizizz and Blooket, made into plain tables of questions."""

import re
from dataclasses import replace

from classroom.bank.content import limits
from documents.tabular import Row, Sheet
from documents.tabular.layout import HEADER_WITHIN
from documents.text import key

# Kahoot's "Answer 1 - max 75 characters".
_ADVICE = re.compile(
    r"(?<=[\w)])[ _–-]{1,3}(?:m[aá]x[ ._]+\d|choose[ _]at|elige|choisis).*",
    re.IGNORECASE | re.DOTALL,
)
_WOOCLAP_CHOICE = ("choice", "choix", "opcion")
# Only Kahoot's report of a game has it, and that is Kahoot's only export.
_REPORT_TIME = "timeallottedtoanswerseconds"
_TEMPLATE_HEADING = re.compile(r"timelimit|timeinseconds|correctanswers(?:choose|only)")


def tidied(sheet: Sheet) -> Sheet:
    rows = [row for row in sheet.rows if not _is_printed_on_the_template(row)] or list(sheet.rows)
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        keys = [key(cell[:100]) for cell in row.cells]
        if _REPORT_TIME in keys:
            return replace(sheet, rows=_each_once(rows[place:], keys.index(_REPORT_TIME) + 1))
        if sum(bool(_ADVICE.search(cell[:100])) for cell in row.cells) > 2:
            rows[place] = replace(row, cells=tuple(_ADVICE.sub("", cell) for cell in row.cells))
            break
        if "type" in keys and not set(keys).isdisjoint(_WOOCLAP_CHOICE):
            rows[place] = _with_numbered_choices(row, keys)
            break
    return replace(sheet, rows=rows)


def numbers_its_answers(header: Row) -> bool:
    """In a template, a key of 2 is the second answer even if another answer is “2”."""
    keys = [key(cell[:100]) for cell in header.cells]
    return (
        any(map(_TEMPLATE_HEADING.match, keys))
        or {"type", "title"} <= set(keys)
        or "questiontype" in keys
        or any(cell.lower().startswith("correct answer(s)") for cell in header.cells)
    )


def has_html(header: Row) -> bool:
    return key(header.cells[-1][:100]) == _REPORT_TIME


def _is_printed_on_the_template(row: Row) -> bool:
    """The number of a row that nobody filled in, or Quizizz's row of instructions."""
    first, *others = filter(None, row.cells)
    return (first.isdigit() and not others) or key(first[:100]) == "textofthequestionrequired"


def _each_once(rows: list[Row], width: int) -> list[Row]:
    """A report repeats each question for each player, whose columns come last."""
    once: dict[tuple[str, ...], Row] = {}
    for row in rows:
        if any(cells := row.cells[:width]):
            once.setdefault(cells, Row(row.line, cells))
    return list(once.values())


def _with_numbered_choices(header: Row, keys: list[str]) -> Row:
    """Wooclap calls them all "Choice", or heads only the first."""
    columns = [column for column, name in enumerate(keys) if name in _WOOCLAP_CHOICE]
    cells = list(header.cells)
    if columns[-1] == len(cells) - 1:
        columns += range(len(cells), columns[0] + limits.MOST_CHOICES + 1)
        cells += [""] * (columns[-1] + 1 - len(cells))
    for number, column in enumerate(columns, 1):
        cells[column] = f"Choice {number}"
    return replace(header, cells=tuple(cells))
