from collections.abc import Sequence
from typing import Any

import msgspec
from django.http import Http404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import heavy
from accounts.access import course_member, course_teacher
from accounts.courses.models import Course
from accounts.courses.queries import place_of
from accounts.models import User
from classroom.gradebook import scope, sources
from classroom.gradebook.api import files, views
from classroom.gradebook.book import book_for
from quiz.marks.api import serializers as shapes
from quiz.marks.gradebook import by_quiz, policy_of
from quiz.marks.insights import insights_of
from quiz.marks.queries import own_marks, results_of
from quiz.marks.services import closing, corrections, grading
from quiz.marks.sources import Source
from quiz.models import Quiz
from quiz.queries import begun_quiz_for


def described(summary: str, request: Any, responses: Any = shapes.MarksOfQuiz, **more: Any) -> Any:
    return views.described(summary, request, responses, **more)


class MarksView(files.FileView):
    def quiz(self) -> Quiz:
        return begun_quiz_for(self.user, self.course, self.kwargs["quiz_id"])

    def source(self) -> Source:
        return Source(self.course, self.quiz() if "quiz_id" in self.kwargs else None, self.user)

    def sources(self, names: Sequence[str] = ()) -> list[sources.Source]:
        return [self.source()]

    def marks(self) -> Response:
        return Response(shapes.MarksOfQuiz(self._results()).data)

    def corrected(self, changed: bool) -> Response:
        return Response(shapes.MarksCorrected({**self._results(), "changed": changed}).data)

    def _results(self) -> dict[str, Any]:
        quiz = self.quiz()
        results = results_of(quiz, within=self.reach)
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


def _gradebook(teacher: User, course: Course) -> dict[str, Any]:
    return dict(shapes.MarksGradebook(by_quiz(course, scope.book_within(teacher, course))).data)


class CourseGradebook(MarksView):
    @described("The course's gradebook, quiz by quiz", None, shapes.MarksGradebook)
    def get(self, request: Request, **_path: int) -> Response:
        return Response(heavy.run(self.user, _gradebook, self.user, self.course))

    @described("Choose how the quizzes add up", shapes.MarksPolicy, shapes.MarksGradebook)
    def put(self, request: Request, **_path: int) -> Response:
        course_teacher.enforce(self.user, self.course.pk)
        policy = self.given(shapes.MarksPolicy)["policy"]
        grading.choose_policy(course=self.course, teacher=self.user, policy=policy)
        return self.get(request)


class OwnMarks(MarksView):
    rule = course_member

    @described("Your own marks in a course", None, shapes.MarksOwn)
    def get(self, request: Request, **_path: int) -> Response:
        if not (place := place_of(self.user, self.course)):
            raise Http404
        [row] = book_for(place).rows
        quizzes = [
            {
                "quiz": participant.quiz_id,
                "title": participant.quiz.title,
                "final": participant.quiz.closed_at is not None,
                "result": {"student": student, **msgspec.structs.asdict(found)},
            }
            for participant, student, found in own_marks(place)
        ]
        own = {"policy": policy_of(self.course), "mark": row.mark, "quizzes": quizzes}
        return Response(shapes.MarksOwn(own).data)


class CourseInsights(MarksView):
    rule = course_teacher

    @described(
        "The hardest terms and topics, and who has not taken part", None, shapes.MarksInsights
    )
    def get(self, request: Request, **_path: int) -> Response:
        return Response(shapes.MarksInsights(insights_of(self.course)).data)


class Download(MarksView, files.Download):
    pass


class TemplateView(MarksView, files.TemplateView):
    serializer_class = shapes.MarksTemplate


class Preview(TemplateView, files.Preview):
    pass


class Fill(TemplateView, files.Fill):
    pass
