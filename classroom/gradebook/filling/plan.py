"""What filling a gradebook will do, cell by cell: shown as a preview, then carried out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from django.utils.formats import localize
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.gradebook.filling import columns
from classroom.gradebook.filling.entries import Entry
from classroom.gradebook.filling.layout import Layout
from classroom.gradebook.filling.matching import Match, match_rows
from classroom.gradebook.filling.maximum import maximum_column, stated_maxima, unread_maximum
from classroom.marking import TOP_MARK, rounded
from documents.errors import FileError, Remark, excerpt
from documents.tabular import Row
from documents.tabular.columns import column_letter
from documents.text import key
from documents.writing.patching.changes import Caveat, Obstacle, Position, Value
from documents.writing.patching.original import Original, is_same, number_in


@dataclass
class Cell:
    at: Position
    old: str
    # None leaves it as it is.
    new: int | Decimal | None

    @property
    def address(self) -> str:
        return f"{column_letter(self.at[1])}{self.at[0] + 1}"

    @property
    def replaces(self) -> bool:
        return self.new is not None and bool(key(self.old)) and not is_same(self.old, self.new)


@dataclass
class Step:
    match: Match
    cells: dict[str, Cell]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Plan:
    original: Original
    layout: Layout
    steps: Sequence[Step]
    unmatched: Sequence[Match]
    missing: Sequence[Entry]
    notes: Sequence[str]

    @property
    def targets(self) -> list[str]:
        return [self.layout.label(column) for column in _targets(self.layout).values()]

    @property
    def steps_to_check_first(self) -> list[Step]:
        return sorted(self.steps, key=lambda step: not step.warnings)

    @property
    def marks(self) -> int:
        return sum(step.cells["mark"].new is not None for step in self.steps)

    @property
    def replaced(self) -> int:
        return sum(cell.replaces for step in self.steps for cell in step.cells.values())

    @property
    def summary(self) -> str:
        sentence = ngettext(
            "%(file)s: %(count)s mark, written in %(columns)s.",
            "%(file)s: %(count)s marks, written in %(columns)s.",
            self.marks,
        )
        sheet = f"{self.layout.sheet.name}: " if self.layout.sheet.name else ""
        where = excerpt(sheet) + ", ".join(self.targets)
        return sentence % {"file": self.original.name, "count": self.marks, "columns": where}

    def remarks(self) -> list[Remark]:
        file = self.original.name
        unknown = _("not a student of the roster.")
        no_row = _("“%(name)s” (%(id)s) is on the roster, but has no row here.")
        return [
            *(Remark(file, note) for note in self.notes),
            *(
                Remark(file, f"“{step.match.label}”: {warning}", step.match.row.line)
                for step in self.steps
                for warning in step.warnings
            ),
            *(
                Remark(file, f"“{match.label}”: {match.warning or unknown}", match.row.line)
                for match in self.unmatched
            ),
            *(
                Remark(file, no_row % {"name": excerpt(each.name), "id": each.national_id})
                for each in self.missing
            ),
        ]

    def changes(self) -> dict[Position, Value]:
        changes: dict[Position, Value] = {**_changes(self.steps)}
        if header := self.layout.header:
            for role, text in self.layout.new_headings().items():
                heading = {(header.line - 1, self.layout.chosen[role]): text}
                if not self.original.obstacles(self.layout.sheet, heading):
                    changes |= heading
        return changes

    def filled(self) -> bytes:
        return filled_with([self])


def filled_with(plans: Sequence[Plan]) -> bytes:
    """They are for different columns of one sheet."""
    first = plans[0]
    if not any(plan.marks for plan in plans):
        causes = [str(warning) for step in first.steps[:1] for warning in step.warnings]
        raise FileError(first.original.name, " ".join([_("no mark can be written."), *causes]))
    changes = {at: value for plan in plans for at, value in plan.changes().items()}
    return first.original.filled(first.layout.sheet, changes)


def plan_for(original: Original, layout: Layout, entries: Sequence[Entry]) -> Plan:
    """`layout` must have its column for the mark."""
    if layout.is_moodle and layout.headed(columns.SCALE):
        cause = _("this Moodle assignment is graded on a scale. Set its grade type to points.")
        raise FileError(original.name, cause)
    matches = match_rows(layout, entries)
    targets = _targets(layout)
    first_student = next((match.row.line for match in matches if match.entry), 0)
    maximum, maxima = _maximum(original, layout, first_student), maximum_column(layout)
    changeable = next(iter(layout.headed(columns.CHANGEABLE)), None) if layout.is_moodle else None
    steps, tops = [], set()
    for match in matches:
        if match.entry:
            row, values = match.row, dict(match.entry.values)
            top = _own_maximum(row, maxima) or maximum
            if top != TOP_MARK and values["mark"] is not None:
                values["mark"] = rounded(Fraction(values["mark"]) * Fraction(top) / TOP_MARK)
                tops.add(top)
            cells = {k: Cell((row.line - 1, n), row[n], values[k]) for k, n in targets.items()}
            steps.append(Step(match, cells, [match.warning] if match.warning else []))
            if changeable is not None and key(row[changeable]) in ("no", "non"):
                steps[-1].warnings.append(_("Moodle has locked this grade, and will ignore it."))

    obstacles = original.obstacles(layout.sheet, _changes(steps))
    for step in steps:
        for cell in step.cells.values():
            if warning := _warning(cell, obstacles.get(cell.at)):
                step.warnings.append(warning % {"cell": cell.address, "old": excerpt(cell.old)})
            if cell.at in obstacles:
                cell.new = None

    matched = {match.entry for match in matches}
    return Plan(
        original,
        layout,
        steps,
        unmatched=[match for match in matches if not match.entry],
        missing=[entry for entry in entries if entry not in matched],
        notes=[
            *(capfirst(remark.cause) for remark in original.remarks),
            *([_moodle_advice()] if layout.is_moodle else []),
            *(_scaled(layout, top) for top in sorted(tops)),
            *([] if tops else _not_scaled(layout, first_student)),
            *map(_caveat, original.caveats),
        ],
    )


def _targets(layout: Layout) -> dict[str, int]:
    return {t.key: layout.chosen[t.key] for t in columns.TARGETS if t.key in layout.chosen}


def _changes(steps: Sequence[Step]) -> dict[Position, int | Decimal]:
    cells = (cell for step in steps for cell in step.cells.values())
    return {cell.at: cell.new for cell in cells if cell.new is not None}


def _maximum(original: Original, layout: Layout, first_student: int) -> Decimal:
    stated = stated_maxima(original, layout, first_student)
    if len(stated) > 1:
        cause = _("column %(column)s is said to be out of %(one)s and of %(other)s. Remove one.")
        facts = {"one": _figure(stated[0]), "other": _figure(stated[1])}
        column = layout.label(layout.chosen["mark"])
        raise FileError(original.name, cause % {"column": column, **facts})
    return stated[0] if stated else Decimal(TOP_MARK)


def _own_maximum(row: Row, column: int | None) -> Decimal | None:
    top = None if column is None else number_in(row[column])
    return top if top and top > 0 else None


def _figure(number: Decimal) -> str:
    return localize(Decimal(f"{number.normalize():f}"))


def _scaled(layout: Layout, top: Decimal) -> str:
    if layout.is_moodle:
        note = _("Moodle's maximum grade is %(top)s, so the marks are scaled to it.")
    else:
        note = _("Column %(column)s is out of %(top)s, so the marks are scaled to it.")
    return note % {"column": layout.label(layout.chosen["mark"]), "top": _figure(top)}


def _not_scaled(layout: Layout, first_student: int) -> list[str]:
    if not (row := unread_maximum(layout, first_student)):
        return []
    cell = Cell((row.line - 1, layout.chosen["mark"]), row[layout.chosen["mark"]], None)
    note = _(
        "The marks are written out of 10. If the “%(old)s” in %(cell)s is their maximum, "
        "put it in the column's heading, as in “/20”."
    )
    return [note % {"cell": cell.address, "old": excerpt(cell.old)}]


def _moodle_advice() -> str:
    """Moodle compares each row's date with its own, and can only read a date in English."""
    return _(
        "When you upload it, tick “Allow updating records that have been modified more recently "
        "in Moodle than in the spreadsheet”. Otherwise a Moodle that is not in English skips, "
        "with no warning, the students who already have a grade."
    )


def _warning(cell: Cell, obstacle: Obstacle | None) -> str:
    if obstacle is Obstacle.FORMULA:
        return _("%(cell)s holds a formula, and is left as it is.")
    if obstacle is Obstacle.MERGED:
        return _("%(cell)s is merged with other cells, and is left as it is.")
    if cell.replaces:
        return _("%(cell)s held “%(old)s”, which is replaced.")
    if cell.new is None and key(cell.old):
        return _("there is nothing to write, so %(cell)s keeps its “%(old)s”.")
    return ""


def _caveat(caveat: Caveat) -> str:
    if caveat is Caveat.PIVOT_TABLE:
        return _("Its pivot tables will show the marks once you refresh them.")
    if caveat is Caveat.MANUAL_CALCULATION:
        return _("It was set to calculate only when asked. The copy calculates by itself.")
    return _("Its digital signature will no longer be valid.")
