from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts import heavy
from accounts.access import course_member, course_teacher
from accounts.courses.queries import place_of
from accounts.rest.bodies import validated
from accounts.rest.views import RuledView
from documents.errors import FileError
from documents.limits import MAX_BYTES
from documents.tabular import Choice
from quiz.marks.api import serializers as shapes
from quiz.marks.filling.columns import open_gradebook
from quiz.marks.filling.plan import Plan, plan_for
from quiz.marks.gradebook import gradebook_of
from quiz.marks.insights import insights_of
from quiz.marks.queries import own_marks, results_of
from quiz.marks.services import closing, corrections, grading
from quiz.marks.sources import EXTENSIONS, Source
from quiz.models import Quiz
from refusals import Malformed

A_FILE = {(200, "*/*"): OpenApiTypes.BINARY}


def described(summary: str, request: Any, responses: Any = shapes.MarksOfQuiz, **more: Any) -> Any:
    return extend_schema(
        summary=summary, request=request, responses=responses, tags=["marks"], **more
    )


class MarksView(RuledView):
    rule = course_teacher

    def quiz(self) -> Quiz:
        return get_object_or_404(self.course.quizzes, pk=self.kwargs["quiz_id"])

    def source(self) -> Source:
        return Source(self.course, self.quiz() if "quiz_id" in self.kwargs else None, self.user)

    def given(self, shape: type[Serializer]) -> dict[str, Any]:
        return dict(validated(shape(data=self.request.data)))

    def marks(self) -> Response:
        return Response(shapes.MarksOfQuiz(self._results()).data)

    def corrected(self, changed: bool) -> Response:
        return Response(shapes.MarksCorrected({**self._results(), "changed": changed}).data)

    def _results(self) -> dict[str, Any]:
        quiz = self.quiz()
        results = results_of(quiz)
        return {**vars(results), "students": results.lines, "final": quiz.closed_at is not None}


class QuizMarks(MarksView):
    @described("A quiz's marks, groups and turns", None)
    def get(self, request: Request, **_path: int) -> Response:
        return self.marks()


class Amend(MarksView):
    @described("Amend or void a past turn", shapes.MarksAmendment, shapes.MarksCorrected)
    def put(self, request: Request, number: int, **_path: int) -> Response:
        facts = self.given(shapes.MarksAmendment)
        changed = corrections.amend_turn(
            quiz=self.quiz(), teacher=self.user, number=number, **facts
        )
        return self.corrected(changed)


class SetMark(MarksView):
    @described("Override a participant's mark", shapes.MarksOverride, shapes.MarksCorrected)
    def put(self, request: Request, number: int, **_path: int) -> Response:
        facts = self.given(shapes.MarksOverride)
        changed = corrections.override_mark(
            quiz=self.quiz(), teacher=self.user, number=number, **facts
        )
        return self.corrected(changed)


class Attendance(MarksView):
    @described(
        "Correct attendance and groups, by participants' numbers",
        shapes.MarksAttendance,
        shapes.MarksCorrected,
    )
    def post(self, request: Request, **_path: int) -> Response:
        lists = self.given(shapes.MarksAttendance)
        groups = {number: group for group in (0, 1) for number in lists.pop(f"to_group_{group}")}
        changed = corrections.take_attendance(
            quiz=self.quiz(), teacher=self.user, groups=groups, **lists
        )
        return self.corrected(changed)


class Enrol(MarksView):
    @described("Add the students who joined the roster after the quiz", None)
    def post(self, request: Request, **_path: int) -> Response:
        corrections.add_newcomers(quiz=self.quiz(), teacher=self.user)
        return self.marks()


class Close(MarksView):
    @described("Close a quiz: store its final marks and pay its credits", None)
    def post(self, request: Request, **_path: int) -> Response:
        closing.close(quiz=self.quiz(), teacher=self.user)
        return self.marks()


class Reopen(MarksView):
    @described("Reopen a quiz's marks", shapes.MarksReason)
    def post(self, request: Request, **_path: int) -> Response:
        closing.reopen(quiz=self.quiz(), teacher=self.user, **self.given(shapes.MarksReason))
        return self.marks()


class CourseGradebook(MarksView):
    @described("The course's gradebook", None, shapes.MarksGradebook)
    def get(self, request: Request, **_path: int) -> Response:
        return Response(shapes.MarksGradebook(gradebook_of(self.course)).data)

    @described("Choose how the course's mark is made", shapes.MarksPolicy, shapes.MarksGradebook)
    def put(self, request: Request, **_path: int) -> Response:
        policy = self.given(shapes.MarksPolicy)["policy"]
        grading.choose_policy(course=self.course, teacher=self.user, policy=policy)
        return self.get(request)


class OwnMarks(MarksView):
    rule = course_member

    @described("Your own marks in a course", None, shapes.MarksOwn)
    def get(self, request: Request, **_path: int) -> Response:
        if not (place := place_of(self.user, self.course)):
            raise Http404
        book = gradebook_of(self.course, only=place)
        quizzes = [
            {
                "quiz": participant.quiz_id,
                "title": participant.quiz.title,
                "final": participant.quiz.closed_at is not None,
                "result": {"student": student, **msgspec.structs.asdict(found)},
            }
            for participant, student, found in own_marks(place)
        ]
        own = {"policy": book.policy, "mark": book.rows[0].mark, "quizzes": quizzes}
        return Response(shapes.MarksOwn(own).data)


class CourseInsights(MarksView):
    @described(
        "The hardest terms and topics, and who has not taken part", None, shapes.MarksInsights
    )
    def get(self, request: Request, **_path: int) -> Response:
        return Response(shapes.MarksInsights(insights_of(self.course)).data)


class Download(MarksView):
    kind = OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=EXTENSIONS)

    @described("Download the marks as a workbook or as CSV", None, A_FILE, parameters=[kind])
    def get(self, request: Request, extension: str, **_path: int) -> HttpResponse:
        return self.source().download(extension)


def _plan(source: Source, content: bytes, name: str, choice: Choice) -> Plan:
    original = open_gradebook(content, name, choice.encoding)
    layout = source.layout_in(original, choice)
    if layout.doubts:
        raise Malformed("ambiguous_file", "%(cause)s", cause=" ".join(layout.doubts))
    return plan_for(original, layout, source.entries)


class TemplateView(MarksView):
    parser_classes = [MultiPartParser]

    @contextmanager
    def planned(self) -> Iterator[Plan]:
        source, given = self.source(), self.given(shapes.MarksTemplate)
        file, sheet = given.pop("file"), given.pop("sheet", None)
        encoding = given.pop("encoding", None)
        chosen = {role: column or None for role, column in given.items()}
        choice = Choice(chosen, sheet, encoding=encoding)
        try:
            yield heavy.run(self.user, _plan, source, file.read(MAX_BYTES + 1), file.name, choice)
        except FileError as error:
            raise Malformed("bad_file", "%(cause)s", cause=str(error)) from None


class Preview(TemplateView):
    @described("Say what filling a gradebook would do", shapes.MarksTemplate, shapes.MarksPreview)
    def post(self, request: Request, **_path: int) -> Response:
        with self.planned() as plan:
            return Response(shapes.MarksPreview(plan).data)


class Fill(TemplateView):
    @described("Fill your own gradebook, or Moodle's worksheet", shapes.MarksTemplate, A_FILE)
    def post(self, request: Request, **_path: int) -> HttpResponse:
        with self.planned() as plan:
            return self.source().fill(plan)
