"""The marks that go into a file: the course's, a column's, or several at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from django.db import transaction
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from accounts import heavy
from accounts.courses.models import Course
from accounts.models import User
from classroom.activities.models import Column
from classroom.gradebook import scope, spreadsheets
from classroom.gradebook.book import Book, book_of, columns_of, is_counted
from classroom.gradebook.filling import entries, several
from classroom.gradebook.filling.layout import Layout, find_students
from classroom.gradebook.filling.memory import Memory, Owner, heading_used, memory_of, recalled
from classroom.gradebook.filling.plan import Plan, filled_with
from classroom.gradebook.models import Habit
from classroom.gradebook.services.habits import remember_layout
from documents.tabular import Choice
from documents.writing.downloads import download
from documents.writing.patching.original import Original
from documents.writing.workbooks import Sheet
from refusals import Malformed, gettext_noop

EXTENSIONS = ("xlsx", "csv")
# Among the marks that are asked for, where the others are columns' ids.
COURSE_MARK = "course"
MOST_AT_ONCE = 30


class Source:
    """A kind of activity with more to write than the mark has a subclass."""

    # The columns of the file that the teacher can choose.
    roles: Sequence[str] = (*several.WHO, "mark")

    def __init__(
        self,
        course: Course,
        teacher: User | None = None,
        column: Column | None = None,
        section_id: int | None = None,
    ) -> None:
        # It holds the teacher's own students, and its heavy work is done in their turn.
        self.course, self.teacher, self.column, self.section_id = (
            course,
            teacher,
            column,
            section_id,
        )

    @property
    def owner(self) -> Owner:
        return f"column:{self.column.pk}" if self.column else None

    @property
    def title(self) -> str:
        return self.column.title if self.column else _("Course mark")

    @property
    def caution(self) -> str:
        if self.column and not (
            is_counted(self.column) and all(a.is_closed for a in self.column.activities.all())
        ):
            return _("“%(title)s” is not closed, so some marks are missing.") % {
                "title": self.title
            }
        return ""

    @cached_property
    def book(self) -> Book:
        if self.teacher:
            return scope.book_within(self.teacher, self.course, self.section_id)
        return book_of(self.course)

    @cached_property
    def entries(self) -> list[entries.Entry]:
        if self.column:
            return entries.of_column(self.book, self.column)
        return entries.of_course(self.book)

    @cached_property
    def memory(self) -> Memory:
        stored = Habit.objects.filter(course=self.course).values_list("layout", flat=True)
        return stored.first() or Memory()

    def layout_in(self, original: Original, choice: Choice | None = None) -> Layout:
        choice = choice or Choice()
        if (
            self.column
            and "mark" not in choice.columns
            and not heading_used(self.memory, self.owner)
        ):
            students = find_students(original, self.entries, choice)
            if len(namesakes := students.called(self.title)) == 1 and not students.is_moodle:
                choice = replace(choice, columns={**choice.columns, "mark": namesakes[0]})
        layout = recalled(original, self.entries, self.memory, self.owner, choice)
        layout.title = self.column.title if self.column else ""
        return layout

    def fill(self, plan: Plan) -> HttpResponse:
        return fill([self], [plan])

    def sheets(self) -> tuple[list[Sheet], str]:
        """Our own workbook, and what to call it."""
        return spreadsheets.book_sheets(self.book), _("Gradebook")

    def download(self, extension: str) -> HttpResponse:
        if extension not in EXTENSIONS:
            raise Http404
        return download(*heavy.run(self.teacher, self._file, extension), extension)

    def _file(self, extension: str) -> tuple[bytes, str]:
        sheets, title = self.sheets()
        return spreadsheets.as_file(sheets, extension), f"{self.course.name[:50]} - {title}"


def sources_named(
    course: Course, teacher: User, names: Sequence[str], section_id: int | None
) -> list[Source]:
    """With no names, the course's mark."""
    if len(names := list(dict.fromkeys(names))) > MOST_AT_ONCE:
        message = gettext_noop("At most %(most)s marks can be written at once.")
        raise Malformed("too_many_marks", message, most=MOST_AT_ONCE)
    known = {COURSE_MARK: None, **{str(column.pk): column for column in columns_of(course)}}
    if not set(names) <= known.keys():
        raise Malformed("column_gone", gettext_noop("That column no longer exists."))
    return [Source(course, teacher, known[name], section_id) for name in names or [COURSE_MARK]]


def batch_of(sources: Sequence[Source], original: Original, choice: Choice) -> several.Batch:
    first, marks = sources[0], []
    for source in sources:
        source.book = first.book
        remembered = heading_used(first.memory, source.owner)
        marks.append(several.Marks(source.title, source.entries, remembered))
    return several.batch_for(original, marks, choice)


def fill(sources: Sequence[Source], plans: Sequence[Plan]) -> HttpResponse:
    """Moodle's worksheet has one place for the marks, so there is nothing to remember of it."""
    response = _downloaded(plans, sources[0].teacher)
    with transaction.atomic():
        for source, plan in zip(sources, plans, strict=True):
            if not plan.layout.is_moodle:
                remember_layout(course=source.course, memory=memory_of(plan.layout, source.owner))
    return response


def download_filled(plan: Plan, teacher: User | None = None) -> HttpResponse:
    return _downloaded([plan], teacher)


def _downloaded(plans: Sequence[Plan], teacher: User | None) -> HttpResponse:
    content, original = heavy.run(teacher, filled_with, plans), plans[0].original
    return download(content, PurePosixPath(original.name).stem, original.extension)
