"""The marks that go into a file: one quiz's, or the whole course's."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts import heavy
from accounts.courses.models import Course
from accounts.models import User
from documents.tabular import Choice
from documents.writing.downloads import download
from documents.writing.patching.original import Original
from quiz.marks import spreadsheets
from quiz.marks.filling import entries
from quiz.marks.filling.layout import Layout
from quiz.marks.filling.memory import Memory, memory_of, recalled
from quiz.marks.filling.plan import Plan
from quiz.marks.gradebook import gradebook_of
from quiz.marks.models import Preferences
from quiz.marks.queries import results_of
from quiz.marks.services import grading
from quiz.models import Quiz

EXTENSIONS = ("xlsx", "csv")


@dataclass
class Source:
    course: Course
    quiz: Quiz | None = None
    # In whose turn the heavy work is done.
    teacher: User | None = None

    @property
    def quiz_id(self) -> int | None:
        return self.quiz.pk if self.quiz else None

    @cached_property
    def entries(self) -> list[entries.Entry]:
        if self.quiz:
            return entries.of_quiz(results_of(self.quiz))
        return entries.of_course(gradebook_of(self.course))

    @property
    def memory(self) -> Memory:
        stored = Preferences.objects.filter(course=self.course).values_list("layout", flat=True)
        return stored.first() or Memory()

    def layout_in(self, original: Original, choice: Choice | None = None) -> Layout:
        return recalled(original, self.entries, self.memory, self.quiz_id, choice)

    def fill(self, plan: Plan) -> HttpResponse:
        """Moodle's worksheet has one place for the marks, so there is nothing to remember of it."""
        response = download_filled(plan, self.teacher)
        if not plan.layout.is_moodle:
            grading.remember_layout(course=self.course, memory=memory_of(plan.layout, self.quiz_id))
        return response

    def download(self, extension: str) -> HttpResponse:
        if extension not in EXTENSIONS:
            raise Http404
        return download(*heavy.run(self.teacher, self._file, extension), extension)

    def _file(self, extension: str) -> tuple[bytes, str]:
        if not self.quiz:
            sheets = spreadsheets.gradebook_sheets(gradebook_of(self.course))
            title = _("Gradebook")
        else:
            sheets = spreadsheets.quiz_sheets(results_of(self.quiz))
            title = self.quiz.title
            if self.quiz.rehearsal or not self.quiz.closed_at:
                state = _("Rehearsal") if self.quiz.rehearsal else pgettext("marks", "Provisional")
                title = f"{title[:50]} ({state.lower()})"
        name = f"{self.course.name[:50]} - {title}"
        return spreadsheets.as_file(sheets, extension), name


def download_filled(plan: Plan, teacher: User | None = None) -> HttpResponse:
    content = heavy.run(teacher, plan.filled)
    return download(content, PurePosixPath(plan.original.name).stem, plan.original.extension)
