"""Several marks into one sheet, each in a column of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.gradebook.filling.entries import Entry
from classroom.gradebook.filling.layout import Layout, find_students, take_choice
from classroom.gradebook.filling.plan import Plan, plan_for
from documents.errors import FileError
from documents.tabular import Choice
from documents.writing.patching.original import Original

WHO = ("id", "email")
# As a choice: a new column, after the last.
NEW = 10**6


class Marks(NamedTuple):
    title: str
    entries: Sequence[Entry]
    # The heading that they went under last time.
    remembered: str = ""


@dataclass(frozen=True)
class Batch:
    students: Layout
    layouts: Sequence[Layout]
    # Empty while anything is in doubt.
    plans: Sequence[Plan]

    @property
    def by_role(self) -> list[tuple[str, Layout]]:
        return list(zip(roles_for(len(self.layouts)), self.layouts, strict=True))


def roles_for(how_many: int) -> list[str]:
    """The keys under which a `Choice` says where each of the marks goes."""
    return [f"mark{number}" for number in range(how_many)]


def batch_for(original: Original, marks: Sequence[Marks], choice: Choice) -> Batch:
    """Unless `choice` says, each goes where it last went, or under its own title, or at the end."""
    students = find_students(original, marks[0].entries, choice)
    if students.is_moodle:
        raise FileError(original.name, _("Moodle's worksheet takes one mark. Choose only one."))
    fresh, layouts = count(students.width), list[Layout]()
    for role, each in zip(roles_for(len(marks)), marks, strict=True):
        layout = replace(students, chosen=dict(students.chosen), title=each.title)
        taken = {earlier.chosen.get("mark") for earlier in layouts}
        known = [n for name in (each.remembered, each.title) if name for n in students.called(name)]
        asked = choice.columns.get(role, next((n for n in known if n not in taken), NEW))
        if asked is None or (isinstance(asked, int) and asked >= students.width):
            layout.chosen["mark"] = next(fresh)
        else:
            take_choice(layout, "mark", Choice({"mark": asked}))
        if "mark" in layout.chosen and layout.chosen["mark"] in taken:
            cause = _("Column %(column)s is already used for something else.")
            students.doubts.append(cause % {"column": layout.label(layout.chosen["mark"])})
        layouts.append(layout)
    if students.doubts:  # Every layout shares this one list.
        return Batch(students, layouts, [])
    pairs = zip(layouts, marks, strict=True)
    return Batch(students, layouts, [plan_for(original, one, each.entries) for one, each in pairs])
