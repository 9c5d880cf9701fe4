"""Works out which sheet and columns of a gradebook to use, and says where that is a guess."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from documents.errors import FileError, excerpt
from documents.tabular import Choice, Field, Row, Sheet
from documents.tabular.columns import candidates, column_letter, count_headings
from documents.text import key
from documents.writing.patching.original import Original
from quiz.marks.directory import Directory
from quiz.marks.filling import columns
from quiz.marks.filling.entries import Entry

HEADER_WITHIN = 50
SAMPLE_ROWS = 200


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

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.sheet.rows if not self.header or row.line > self.header.line]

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

    def headed(self, wanted: Field, *, at_least: int = 2) -> list[int]:
        """The columns whose headings fit best."""
        fits = [max(map(wanted.match, self.headings(n)), default=0) for n in range(self.width)]
        return [column for column, fit in enumerate(fits) if fit == max(fits) >= at_least]

    def is_empty(self, column: int) -> bool:
        """Beside the students, that is: a mean below them does not count."""
        identifying = [self.chosen[k] for k in ("id", "email") if k in self.chosen] or self.names
        students = (row for row in self.body if any(row[n] for n in identifying))
        return not any(key(row[column]) for row in students)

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
    directory = Directory(entries)
    offered = entries[0].values.keys() if entries else {"mark"}
    layouts = []
    for sheet in _asked(original, choice):
        layout = Layout(sheet, _header(sheet, directory, choice))
        _find_students(layout, directory, choice)
        _find_targets(layout, [each for each in columns.TARGETS if each.key in offered], choice)
        layouts.append(layout)

    def fitness(layout: Layout) -> tuple[bool, bool, bool]:
        return layout.recognised > 0, "mark" in layout.chosen, not layout.sheet.hidden

    best = max(layouts, key=lambda layout: (fitness(layout), layout.recognised))
    rivals = [layout.sheet.name for layout in layouts if fitness(layout) == fitness(best)]
    if not best.recognised:
        best.doubts = [_("No column holds these students' IDs, e-mails or names.")]
    elif len(rivals) > 1:
        names = ", ".join(f"“{excerpt(name)}”" for name in rivals)
        best.doubts.insert(
            0, _("Several sheets list these students: %(names)s.") % {"names": names}
        )
    return best


def _asked(original: Original, choice: Choice) -> Sequence[Sheet]:
    if not choice.sheet:
        return original.sheets
    for same in (str, key):
        if found := [sheet for sheet in original.sheets if same(sheet.name) == same(choice.sheet)]:
            return found[:1]
    names = ", ".join(f"“{excerpt(sheet.name)}”" for sheet in original.sheets)
    cause = _("there is no sheet “%(sheet)s”. It has %(sheets)s.")
    raise FileError(original.name, cause % {"sheet": excerpt(choice.sheet), "sheets": names})


def _header(sheet: Sheet, directory: Directory[Entry], choice: Choice) -> Row | None:
    if choice.header_row is not None:
        return next((row for row in sheet.rows if row.line == choice.header_row), None)
    top = sheet.rows[:HEADER_WITHIN]

    def fitness(row: Row) -> tuple[int, int]:
        exact = sum(any(each.match(cell) == 2 for cell in row.cells) for each in _WHO)
        return exact, count_headings(row.cells, columns.KNOWN)

    if fitness(best := max(top, key=fitness))[0]:
        return best
    # Headings that we do not know: the row above the first student.
    is_student = [any(map(directory.find, row.cells)) for row in top]
    return top[is_student.index(True) - 1] if any(is_student) and not is_student[0] else None


def _find_students(layout: Layout, directory: Directory[Entry], choice: Choice) -> None:
    """A column is the ID only if it holds these students' IDs, whatever its heading."""

    def best_column(wanted: Field, find: Callable[[str], Entry | None]) -> int | None:
        def found_in(column: int, rows: Sequence[Row]) -> int:
            return len({find(row[column]) for row in rows if row[column]} - {None})

        every, sample = range(layout.width), layout.body[:SAMPLE_ROWS]
        headed = [column for column in every if any(map(wanted.match, layout.headings(column)))]
        counts = {column: count for column in headed if (count := found_in(column, layout.body))}
        # Without the heading, a few hits may be chance: row numbers, or marks.
        counts = counts or {
            column: count
            for column in every
            if (count := found_in(column, sample))
            > max(1, sum(bool(r[column]) for r in sample) / 2)
        }
        return max(counts, key=counts.__getitem__, default=None)

    for wanted, find in ((columns.ID, directory.by_id), (columns.EMAIL, directory.by_email)):
        if wanted.key in choice.columns:
            _take_choice(layout, wanted.key, choice)
        elif (column := best_column(wanted, find)) is not None:
            layout.chosen[wanted.key] = column

    found = candidates(layout.header, layout.body, columns.NAMES) if layout.header else {}
    if {"first_name", "surname"} <= found.keys():
        found.pop("name", None)
    layout.names = [found[each.key][0] for each in columns.NAMES if each.key in found]
    if (
        not layout.names
        and (column := best_column(columns.NAMES[0], directory.by_name)) is not None
    ):
        layout.names = [column]

    def recognised(row: Row) -> bool:
        cells = {role: row[column] for role, column in layout.chosen.items()}
        by_key = directory.by_id(cells.get("id", "")) or directory.by_email(cells.get("email", ""))
        return bool(by_key or directory.by_name(layout.name_in(row)))

    layout.recognised = sum(map(recognised, layout.body))


def _find_targets(layout: Layout, targets: Sequence[Field], choice: Choice) -> None:
    for target in targets:
        if target.key in choice.columns:
            _take_choice(layout, target.key, choice)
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


def _guess_mark(layout: Layout) -> None:
    general = layout.headed(columns.ANY_GRADE, at_least=2 if layout.is_moodle else 1)
    own = [] if layout.is_moodle else layout.headed(columns.MARK, at_least=1)
    found = [n for n in own or general if n not in layout.chosen.values()]
    free = [column for column in found if layout.is_empty(column)]
    if not found:
        layout.doubts.append(_("No heading says which column takes the marks."))
    elif len(found) > 1:
        labels = ", ".join(map(layout.label, found))
        layout.doubts.append(_("The marks could go in any of %(columns)s.") % {"columns": labels})
    elif not (free or own or layout.is_moodle):
        cause = _("Column %(column)s already holds values, which may be other marks.")
        layout.doubts.append(cause % {"column": layout.label(found[0])})
    if free or (found and (own or layout.is_moodle)):
        layout.chosen["mark"] = (free or found)[0]


def _take_choice(layout: Layout, role: str, choice: Choice) -> None:
    if (asked := choice.columns[role]) is None:
        return
    # One past the last, for a column that is not there yet.
    possible = range(layout.width + 1)
    if isinstance(asked, str):
        found = [n for n in possible if key(asked) in map(key, layout.headings(n))]
        found = found or [n for n in possible if column_letter(n) == asked.upper()]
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
