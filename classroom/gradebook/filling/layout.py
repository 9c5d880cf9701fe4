"""Works out which sheet and columns of a gradebook to use, and says where that is a guess."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import pairwise, takewhile

from django.utils.translation import gettext as _

from classroom.gradebook.directory import Directory
from classroom.gradebook.filling import columns
from classroom.gradebook.filling.entries import Entry
from documents.errors import excerpt, quoted
from documents.tabular import Choice, Field, Row, Sheet
from documents.tabular.columns import SAMPLE_ROWS, Match, candidates, column_letter, count_headings
from documents.tabular.layout import HEADER_WITHIN
from documents.tabular.table import asked_sheets
from documents.text import key
from documents.writing.patching.original import Original, number_in


@dataclass
class Layout:
    sheet: Sheet
    header: Row | None
    # By the keys of `columns.CHOOSABLE`.
    chosen: dict[str, int] = field(default_factory=dict)
    names: list[int] = field(default_factory=list)
    recognised: int = 0
    # What a person must look at before the file is filled.
    doubts: list[str] = field(default_factory=list)
    # What the marks are called, should they go into a new column.
    title: str = ""

    @cached_property
    def body(self) -> list[Row]:
        below = (row for row in self.sheet.rows if not self.header or row.line > self.header.line)
        return [row for row in below if not columns.is_row_of_maxima(row)]

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in self.sheet.rows)

    @cached_property
    def _heading_rows(self) -> list[Row]:
        """A header may take two rows, with the cells of either merged over both."""
        if not (header := self.header):
            return []
        spine = [n for n, cell in enumerate(header.cells) if count_headings([cell], _WHO)]
        near = [row for row in self.sheet.rows if abs(row.line - header.line) == 1]
        return [header, *(row for row in near if spine and not any(row[n] for n in spine))]

    @property
    def letters(self) -> list[str]:
        return [column_letter(column) for column in range(self.width)]

    def headings(self, column: int) -> list[str]:
        return [row[column] for row in self._heading_rows if re.search(r"[^\W\d]", row[column])]

    def label(self, column: int) -> str:
        heading = excerpt(" · ".join(self.headings(column)).replace("\n", " "))
        return f"{column_letter(column)} ({heading})" if heading else column_letter(column)

    def new_headings(self) -> dict[str, str]:
        """By role, for the chosen columns that are not there yet."""
        new = [each for each in columns.TARGETS if self.chosen.get(each.key, -1) >= self.width]
        return {each.key: (each is columns.MARK and self.title) or str(each.label) for each in new}

    def called(self, name: str) -> list[int]:
        return [n for n in range(self.width) if key(name) in map(key, self.headings(n))]

    def headed(self, wanted: Field, *, at_least: Match = Match.NAME) -> list[int]:
        """The columns whose headings fit best."""
        fits = [max(map(wanted.match, self.headings(n)), default=0) for n in range(self.width)]
        return [column for column, fit in enumerate(fits) if fit == max(fits) >= at_least]

    def under(self, column: int, wanted: Field) -> list[int]:
        """The column and, if `wanted` is only the title over its heading, the others below that."""
        rows = sorted(self._heading_rows, key=lambda row: row.line)
        titles = [row for row in rows if wanted.match(row[column])]
        if not titles or not (lower := [row for row in rows if row.line > titles[-1].line]):
            return [column]
        if not lower[0][column]:
            return [column]
        right = range(column + 1, self.width)
        return [column, *takewhile(lambda n: lower[0][n] and not titles[-1][n], right)]

    @property
    def identifying(self) -> list[int]:
        return [self.chosen[role] for role in ("id", "email") if role in self.chosen] or self.names

    def repeats_header(self, row: Row) -> bool:
        header = self.header
        return header is not None and any(
            key(row[n]) == key(header[n]) != "" for n in self.identifying
        )

    def is_empty(self, column: int) -> bool:
        """Beside the students, that is: a mean below them does not count."""
        students = (row for row in self.body if any(row[n] for n in self.identifying))
        return not any(key(row[column]) for row in students if not self.repeats_header(row))

    @property
    def is_moodle(self) -> bool:
        return bool(self.sheet.separator and self.headed(columns.CHANGEABLE) + self.maximum)

    @property
    def maximum(self) -> list[int]:
        return self.headed(columns.MAXIMUM)

    def name_in(self, row: Row) -> str:
        return " ".join(filter(None, (row[column] for column in self.names)))


_WHO = (columns.ID, columns.EMAIL, *columns.NAMES)


def find_layout(original: Original, entries: Sequence[Entry], choice: Choice) -> Layout:
    """What `choice` leaves out is guessed."""
    offered = entries[0].values.keys() if entries else {"mark"}
    targets = [each for each in columns.TARGETS if each.key in offered]
    return _best_sheet(original, entries, choice, targets)


def find_students(original: Original, entries: Sequence[Entry], choice: Choice) -> Layout:
    """With no column to fill yet."""
    return _best_sheet(original, entries, choice, [])


def _best_sheet(
    original: Original, entries: Sequence[Entry], choice: Choice, targets: Sequence[Field]
) -> Layout:
    directory, layouts = Directory(entries), []
    for sheet in asked_sheets(original.sheets, original.name, choice):
        layout = Layout(sheet, _header(sheet, directory, choice))
        _find_students(layout, directory, choice)
        if targets:
            _find_targets(layout, targets, choice)
        layouts.append(layout)

    def fitness(layout: Layout) -> tuple[bool, bool, bool]:
        return layout.recognised > 0, "mark" in layout.chosen, not layout.sheet.hidden

    best = max(layouts, key=lambda layout: (fitness(layout), layout.recognised))
    rivals = [layout.sheet.name for layout in layouts if fitness(layout) == fitness(best)]
    if not best.recognised:
        best.doubts = [_("No column holds these students' IDs, e-mails or names.")]
    elif len(rivals) > 1:
        cause = _("Several sheets list these students: %(names)s.")
        best.doubts.insert(0, cause % {"names": quoted(rivals)})
    return best


def _header(sheet: Sheet, directory: Directory[Entry], choice: Choice) -> Row | None:
    if choice.header_row is not None:
        return next((row for row in sheet.rows if row.line == choice.header_row), None)
    top = sheet.rows[:HEADER_WITHIN]

    def fitness(row: Row) -> tuple[int, int]:
        exact = sum(any(each.match(cell) is Match.NAME for cell in row.cells) for each in _WHO)
        return exact, count_headings(row.cells, columns.KNOWN)

    if fitness(best := max(top, key=fitness))[0]:
        return best
    # Headings that we do not know: the row above the first student.
    is_student = [any(map(directory.find, row.cells)) for row in top]
    return top[is_student.index(True) - 1] if any(is_student) and not is_student[0] else None


def _find_students(layout: Layout, directory: Directory[Entry], choice: Choice) -> None:
    """A column is the ID only if it holds these students' IDs, whatever its heading."""

    for wanted, find in ((columns.ID, directory.by_id), (columns.EMAIL, directory.by_email)):
        if wanted.key in choice.columns:
            take_choice(layout, wanted.key, choice)
        elif (column := _best_column(layout, wanted, find)) is not None:
            layout.chosen[wanted.key] = column

    found = candidates(layout.header, layout.body, columns.NAMES) if layout.header else {}
    if {"first_name", "surname"} <= found.keys():
        found.pop("name", None)
    layout.names = [found[each.key][0] for each in columns.NAMES if each.key in found]
    if (
        not layout.names
        and (column := _best_column(layout, columns.NAMES[0], directory.by_name)) is not None
    ):
        layout.names = [column]

    def recognised(row: Row) -> bool:
        cells = {role: row[column] for role, column in layout.chosen.items()}
        by_key = directory.by_id(cells.get("id", "")) or directory.by_email(cells.get("email", ""))
        return bool(by_key or directory.by_name(layout.name_in(row)))

    layout.recognised = sum(map(recognised, layout.body))


def _best_column(layout: Layout, wanted: Field, find: Callable[[str], Entry | None]) -> int | None:
    def found_in(column: int, rows: Sequence[Row]) -> int:
        return len({find(row[column]) for row in rows if row[column]} - {None})

    sample = layout.body[:SAMPLE_ROWS]
    headed, unheaded = {}, {}
    for column in range(layout.width):
        cells = [row[column] for row in sample if row[column]]
        # A few hits may be chance, among row numbers or marks.
        is_mostly_found = found_in(column, sample) > max(1, len(cells) / 2)
        if any(map(wanted.match, layout.headings(column))):
            if is_mostly_found or not _numbers_the_rows(cells):
                headed[column] = found_in(column, layout.body)
        elif is_mostly_found:
            unheaded[column] = found_in(column, layout.body)
    counts = headed
    if max(unheaded.values(), default=0) > 2 * max(headed.values(), default=0):
        counts = unheaded
    best = max(counts, key=counts.__getitem__, default=None)
    if best is None or not counts[best]:
        return None

    def disagrees(column: int) -> bool:
        return any(len({find(row[best]), find(row[column])} - {None}) > 1 for row in sample)

    if rivals := [n for n in counts if 2 * counts[n] > counts[best] and disagrees(n)]:
        labels = ", ".join(map(layout.label, sorted([best, *rivals])))
        cause = _("Columns %(columns)s name different students on the same row.")
        layout.doubts.append(cause % {"columns": labels})
    return best


def _numbers_the_rows(cells: Sequence[str]) -> bool:
    numbers = [number for number in map(number_in, cells) if number is not None]
    steps = [after - before for before, after in pairwise(numbers)]
    return 1 in numbers and steps.count(Decimal(1)) > max(1, len(cells) / 2)


def _find_targets(layout: Layout, targets: Sequence[Field], choice: Choice) -> None:
    for target in targets:
        if target.key in choice.columns:
            take_choice(layout, target.key, choice)
    if "mark" not in choice.columns:
        _guess_mark(layout)
    elif "mark" not in layout.chosen:
        layout.doubts.append(_("Choose the column that takes the marks."))
    for target in targets[1:]:
        found = [n for n in layout.headed(target) if n not in layout.chosen.values()]
        # A column of that name that holds anything is the teacher's own, such as a lab group.
        free = len(found) == 1 and layout.is_empty(found[0]) and not layout.is_moodle
        if free and target.key not in choice.columns:
            layout.chosen[target.key] = found[0]


def _own_columns(layout: Layout) -> list[int]:
    """Of "Group", "Points" and "Grade" under the title "Participation", it is "Grade"."""
    found = []
    for column in layout.headed(columns.MARK, at_least=Match.HINT):
        under = layout.under(column, columns.MARK)
        grades = [n for n in under if any(map(columns.ANY_GRADE.match, layout.headings(n)))]
        found += grades or under
    return found


def _guess_mark(layout: Layout) -> None:
    general = layout.headed(
        columns.ANY_GRADE, at_least=Match.NAME if layout.is_moodle else Match.HINT
    )
    own = [] if layout.is_moodle else _own_columns(layout)
    found = [n for n in own or general if n not in layout.chosen.values()]
    free = [column for column in found if layout.is_empty(column)]
    # "Quiz 1" or "Grade" may be another assessment's, and so may not be written over.
    is_ours = layout.is_moodle or any(
        columns.PARTICIPATION.match(heading) for n in found for heading in layout.headings(n)
    )
    if not found:
        layout.doubts.append(_("No heading says which column takes the marks."))
    elif len(found) > 1:
        labels = ", ".join(map(layout.label, found))
        layout.doubts.append(_("The marks could go in any of %(columns)s.") % {"columns": labels})
    elif not (free or is_ours):
        cause = _("Column %(column)s already holds values, which may be other marks.")
        layout.doubts.append(cause % {"column": layout.label(found[0])})
    if free or (found and is_ours):
        layout.chosen["mark"] = (free or found)[0]


def take_choice(layout: Layout, role: str, choice: Choice) -> None:
    if (asked := choice.columns[role]) is None:
        return
    # One past the last, for a column that is not there yet.
    possible = range(layout.width + 1)
    if isinstance(asked, str):
        found = layout.called(asked) or [n for n in possible if column_letter(n) == asked.upper()]
    else:
        found = [asked] if asked in possible else []
    if len(found) != 1:
        cause = _("No single column is “%(column)s”.")
        shown = excerpt(asked) if isinstance(asked, str) else asked + 1
        layout.doubts.append(cause % {"column": shown})
    elif found[0] in (*layout.chosen.values(), *layout.names):
        cause = _("Column %(column)s is already used for something else.")
        layout.doubts.append(cause % {"column": layout.label(found[0])})
    else:
        layout.chosen[role] = found[0]
