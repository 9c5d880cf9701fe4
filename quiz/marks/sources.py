"""One quiz's marks, as they go into a file."""

from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.courses.models import Course
from accounts.courses.reach import EVERYTHING, reach_of
from accounts.models import User
from classroom.gradebook import sources
from classroom.gradebook.filling import columns
from classroom.gradebook.filling.entries import Entry, of_course
from classroom.gradebook.filling.memory import Owner
from documents.writing.workbooks import Sheet
from quiz.marks import spreadsheets
from quiz.marks.entries import of_quiz
from quiz.marks.queries import results_of
from quiz.marks.results import Results
from quiz.models import Quiz


class Source(sources.Source):
    """With no quiz, it holds the course's marks."""

    quiz: Quiz | None = None

    def __init__(
        self, course: Course, quiz: Quiz | None = None, teacher: User | None = None
    ) -> None:
        super().__init__(course, teacher)
        self.quiz = quiz
        if quiz:
            self.roles = [each.key for each in columns.CHOOSABLE]

    @property
    def quiz_id(self) -> int | None:
        return self.quiz.pk if self.quiz else None

    @property
    def owner(self) -> Owner:
        return self.quiz_id

    @property
    def caution(self) -> str:
        is_open = self.quiz and not self.quiz.closed_at
        return _("The quiz is not closed, so these marks may still change.") if is_open else ""

    @cached_property
    def entries(self) -> list[Entry]:
        return of_quiz(self._results(self.quiz)) if self.quiz else of_course(self.book)

    def sheets(self) -> tuple[list[Sheet], str]:
        if not self.quiz:
            return super().sheets()
        title = self.quiz.title
        if self.quiz.rehearsal or not self.quiz.closed_at:
            state = _("Rehearsal") if self.quiz.rehearsal else pgettext("marks", "Provisional")
            title = f"{title[:50]} ({state.lower()})"
        return spreadsheets.quiz_sheets(self._results(self.quiz)), title

    def _results(self, quiz: Quiz) -> Results:
        reach = reach_of(self.teacher, self.course) if self.teacher else EVERYTHING
        return results_of(quiz, within=reach)
