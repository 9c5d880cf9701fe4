from typing import Any

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_marker, course_member
from accounts.courses.models import Place
from accounts.courses.queries import place_of, sections_named
from accounts.rest.views import RuledView
from classroom.bank.content import Reply
from classroom.gradebook.scope import column_in, place_for
from study.homework import queries
from study.homework import serializers as shapes
from study.homework.models import Attempt, Homework, Item
from study.homework.results import results_of, students_of
from study.homework.services import correcting, planning, working
from study.homework.sheets import sheet_of


@extend_schema(tags=["homework"])
class HomeworkView(RuledView):
    rule = course_member
    serializer_class: Any = shapes.HomeworkStartSerializer

    @property
    def homework(self) -> Homework:
        return queries.one_for(self.user, self.course, self.kwargs["homework_id"])

    def plan(self) -> tuple[planning.Plan, bool, int | None]:
        """With whether it is a draft, and the column that it makes up for."""
        if not self.reach.is_staff:
            raise PermissionDenied
        sent = self.sent()
        sent["sections"] = sections_named(self.course, sent["sections"], within=self.reach)
        draft, makes_up = sent.pop("draft"), sent.pop("makes_up")
        if makes_up and not self.reach.sees_marks:
            raise PermissionDenied
        return planning.Plan(**sent), draft, makes_up

    def shown(self, homework: Homework, status: int = 200) -> Response:
        homework.refresh_from_db()
        return Response(shapes.HomeworkSerializer(homework).data, status=status)


class AllHomework(HomeworkView):
    @extend_schema(
        summary="List the homework that you run, or that is for you",
        operation_id="homework_list",
        responses=shapes.HomeworkSerializer(many=True),
    )
    def get(self, request: Request, **_ids: int) -> Response:
        own = queries.homework_for(self.user, self.course).prefetch_related("activity__sections")
        page = self.paginate_queryset(own)
        return self.get_paginated_response(shapes.HomeworkSerializer(page, many=True).data)

    @extend_schema(summary="Set homework (staff)", responses={201: shapes.HomeworkSerializer})
    def post(self, request: Request, **_ids: int) -> Response:
        plan, draft, makes_up = self.plan()
        column = column_in(self.course, makes_up) if makes_up else None
        homework = planning.set_homework(
            course=self.course, teacher=self.user, plan=plan, draft=draft, makes_up=column
        )
        return self.shown(homework, 201)


class OneHomework(HomeworkView):
    @extend_schema(summary="Read its dates and choices", responses=shapes.HomeworkSerializer)
    def get(self, request: Request, **_ids: int) -> Response:
        return self.shown(self.homework)

    @extend_schema(summary="Replace a draft (staff)", responses=shapes.HomeworkSerializer)
    def put(self, request: Request, **_ids: int) -> Response:
        homework, (plan, draft, _column) = self.homework, self.plan()
        planning.change_draft(homework=homework, teacher=self.user, plan=plan, draft=draft)
        return self.shown(homework)


class Doing(HomeworkView):
    @property
    def place(self) -> Place:
        if not (place := place_of(self.user, self.course)):
            raise PermissionDenied
        return place

    @property
    def own_attempt(self) -> Attempt:
        return get_object_or_404(
            self.homework.attempts, pk=self.kwargs["attempt_id"], place=self.place
        )


class Attempts(Doing):
    @extend_schema(
        summary="Start or continue your attempt",
        request=None,
        responses=shapes.HomeworkSheetSerializer,
    )
    def post(self, request: Request, **_ids: int) -> Response:
        return Response(sheet_of(working.start(homework=self.homework, place=self.place)))


class OneAttempt(Doing):
    @extend_schema(
        summary="Read your attempt, or a student's", responses=shapes.HomeworkSheetSerializer
    )
    def get(self, request: Request, homework_id: int, attempt_id: int, **_ids: int) -> Response:
        attempt = queries.attempt_for(self.user, self.course, homework_id, attempt_id)
        return Response(sheet_of(attempt, for_teacher=self.reach.sees_marks))


class Answers(Doing):
    serializer_class = shapes.HomeworkAnswerSerializer

    @extend_schema(summary="Save an answer")
    def put(self, request: Request, number: int, **_ids: int) -> Response:
        attempt, sent = self.own_attempt, self.sent()
        reply = Reply(sent["text"], tuple(sent["picks"]))
        working.answer(attempt=attempt, number=number, reply=reply, given_at=sent["given_at"])
        return Response(shapes.HomeworkAnswerSerializer(sent).data)


class HandIn(Doing):
    @extend_schema(summary="Hand it in", request=None, responses=shapes.HomeworkSheetSerializer)
    def post(self, request: Request, **_ids: int) -> Response:
        working.hand_in(attempt=(attempt := self.own_attempt))
        return Response(sheet_of(attempt))


class Marking(HomeworkView):
    rule = course_marker

    @property
    def item(self) -> Item:
        return get_object_or_404(self.homework.items, number=self.kwargs["number"])


class Results(Marking):
    @extend_schema(summary="How each student is doing", responses=shapes.HomeworkResultsSerializer)
    def get(self, request: Request, **_ids: int) -> Response:
        homework = self.homework
        results = results_of(homework, self.reach.narrow(students_of(homework)))
        return Response(shapes.HomeworkResultsSerializer(results).data)


class Dates(Marking):
    serializer_class = shapes.HomeworkDatesSerializer

    @extend_schema(summary="Move its dates, or close it", responses=shapes.HomeworkSerializer)
    def put(self, request: Request, **_ids: int) -> Response:
        planning.reschedule(homework=(homework := self.homework), teacher=self.user, **self.sent())
        return self.shown(homework)


class Extensions(Marking):
    serializer_class = shapes.HomeworkExtensionSerializer

    @extend_schema(summary="Give a student a later date, or more attempts", responses={204: None})
    def put(self, request: Request, place_id: int, **_ids: int) -> Response:
        place = place_for(self.user, self.course, place_id)
        correcting.extend(homework=self.homework, teacher=self.user, place=place, **self.sent())
        return Response(status=204)


class Settle(Marking):
    serializer_class = shapes.HomeworkSettleSerializer

    @extend_schema(summary="Accept a close answer, or turn it down", responses={204: None})
    def post(self, request: Request, **_ids: int) -> Response:
        correcting.settle(item=self.item, teacher=self.user, **self.sent())
        return Response(status=204)


class Void(Marking):
    serializer_class = shapes.HomeworkVoidSerializer

    @extend_schema(summary="Void a question, or count it again", responses={204: None})
    def put(self, request: Request, **_ids: int) -> Response:
        correcting.set_void(item=self.item, teacher=self.user, **self.sent())
        return Response(status=204)


_of_one = [
    path("", OneHomework.as_view()),
    path("dates/", Dates.as_view()),
    path("results/", Results.as_view()),
    path("extensions/<int:place_id>/", Extensions.as_view()),
    path("questions/<int:number>/settle/", Settle.as_view()),
    path("questions/<int:number>/void/", Void.as_view()),
    path("attempts/", Attempts.as_view()),
    path("attempts/<int:attempt_id>/", OneAttempt.as_view()),
    path("attempts/<int:attempt_id>/answers/<int:number>/", Answers.as_view()),
    path("attempts/<int:attempt_id>/hand-in/", HandIn.as_view()),
]
urlpatterns = [
    path("courses/<int:course_id>/homework/", AllHomework.as_view()),
    path("courses/<int:course_id>/homework/<int:homework_id>/", include(_of_one)),
]
