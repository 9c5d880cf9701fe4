from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import anyone, course_marker, course_member, course_staff
from accounts.courses.queries import sections_named
from accounts.rest.views import RuledView
from classroom.check_in import codes, live
from classroom.check_in.rest import CodeView, DoorView
from documents.writing.downloads import MEDIA_TYPES
from live.lines import Line
from polls import guests, queries, spreadsheets
from polls.api import serializers as shapes
from polls.models import Poll, PollQuestion
from polls.results import answers_of, results_of
from polls.services import correcting, planning
from refusals import Malformed

TAGS = ["polls"]


class InAPoll(RuledView):
    rule = course_staff

    @property
    def poll(self) -> Poll:
        return queries.poll_for(self.user, self.course, self.kwargs["poll_id"])

    @property
    def question(self) -> PollQuestion:
        return queries.question_of(self.poll, self.kwargs["number"])

    def table_id(self) -> int:
        return queries.table_of(self.poll)


class Planning(InAPoll):
    rule = course_member
    serializer_class = shapes.PollStartSerializer

    def require_staff(self) -> None:
        if not self.reach.is_staff:
            raise PermissionDenied

    def plan(self, sent: dict[str, Any]) -> planning.Plan:
        chosen = {name: sent[name] for name in vars(planning.Plan())}
        sections = sections_named(self.course, sent["sections"], within=self.reach)
        return replace(planning.Plan(**chosen), sections=sections)


class Polls(Planning):
    @extend_schema(
        summary="List the polls that you run, or that are for you",
        operation_id="polls_list",
        tags=TAGS,
        responses=shapes.PollSerializer(many=True),
    )
    def get(self, request: Request, **_ids: int) -> Response:
        page = self.paginate_queryset(queries.polls_for(self.user, self.course))
        return self.get_paginated_response(shapes.PollSerializer(page, many=True).data)

    @extend_schema(
        summary="Start a poll (staff)", tags=TAGS, responses={201: shapes.PollSerializer}
    )
    def post(self, request: Request, **_ids: int) -> Response:
        self.require_staff()
        sent = self.sent()
        chosen: dict[str, Any] = {"course": self.course, "teacher": self.user}
        if sent["rehearsal"]:
            poll = planning.rehearse(**chosen, plan=self.plan(sent))
        else:
            poll = planning.start_poll(**chosen, plan=self.plan(sent), draft=sent["draft"])
        return Response(shapes.PollSerializer(poll).data, status=201)


class OnePoll(Planning):
    @extend_schema(summary="Read a poll", tags=TAGS, responses=shapes.PollSerializer)
    def get(self, request: Request, **_ids: int) -> Response:
        return Response(shapes.PollSerializer(self.poll).data)

    @extend_schema(summary="Replace a draft (staff)", tags=TAGS, responses=shapes.PollSerializer)
    def put(self, request: Request, **_ids: int) -> Response:
        self.require_staff()
        planning.change_draft(poll=self.poll, teacher=self.user, plan=self.plan(self.sent()))
        return self.get(request)

    @extend_schema(summary="Delete a poll that has given no marks (staff)", tags=TAGS)
    def delete(self, request: Request, **_ids: int) -> Response:
        self.require_staff()
        planning.delete_poll(poll=self.poll, teacher=self.user)
        return Response(status=204)


@extend_schema(tags=TAGS)
class Code(InAPoll, CodeView):
    pass


@extend_schema(tags=TAGS)
class Door(InAPoll, DoorView):
    pass


class Questions(InAPoll):
    line = Line.FRONT
    serializer_class = shapes.PollQuestionAddSerializer

    @extend_schema(
        summary="List a poll's questions",
        tags=TAGS,
        responses=shapes.PollQuestionSerializer(many=True),
    )
    def get(self, request: Request, **_ids: int) -> Response:
        page = self.paginate_queryset(self.poll.questions.all())
        return self.get_paginated_response(shapes.PollQuestionSerializer(page, many=True).data)

    @extend_schema(
        summary="Add a question made up on the spot",
        tags=TAGS,
        responses={201: shapes.PollQuestionSerializer},
    )
    def post(self, request: Request, **_ids: int) -> Response:
        added = planning.add_question(poll=self.poll, teacher=self.user, **self.sent())
        return Response(shapes.PollQuestionSerializer(added).data, status=201)


class OneQuestion(InAPoll):
    rule = course_marker
    serializer_class = shapes.PollCorrectionSerializer

    @extend_schema(
        summary="Change a question's key, or void it",
        tags=TAGS,
        responses=shapes.PollQuestionSerializer,
    )
    @transaction.atomic
    def patch(self, request: Request, **_ids: int) -> Response:
        question, sent = self.question, self.sent()
        if "key" in sent:
            correcting.change_key(question=question, teacher=self.user, key=sent["key"])
        if "void" in sent:
            correcting.set_void(question=question, teacher=self.user, void=sent["void"])
        return Response(shapes.PollQuestionSerializer(question).data)


class Settle(InAPoll):
    rule = course_marker
    serializer_class = shapes.PollSettlingSerializer

    @extend_schema(
        summary="Accept a close answer, or turn it down",
        tags=TAGS,
        responses=shapes.PollQuestionSerializer,
    )
    def post(self, request: Request, **_ids: int) -> Response:
        correcting.settle(question=(question := self.question), teacher=self.user, **self.sent())
        return Response(shapes.PollQuestionSerializer(question).data)


class Marking(InAPoll):
    rule = course_marker
    serializer_class = shapes.PollMarkingSerializer

    @extend_schema(summary="Choose what the mark is for", tags=TAGS)
    def put(self, request: Request, **_ids: int) -> Response:
        correcting.set_marking(poll=self.poll, teacher=self.user, **(sent := self.sent()))
        return Response(sent)


class Results(RuledView):
    rule = course_marker
    serializer_class = shapes.PollResultsSerializer

    @extend_schema(summary="Read a poll's results, so far or final", tags=TAGS)
    def get(self, request: Request, poll_id: int, **_ids: int) -> Response:
        found = results_of(queries.marked_by(self.user, self.course, poll_id)).within(self.reach)
        return Response(shapes.PollResultsSerializer(found).data)


class Workbook(RuledView):
    rule = course_marker
    gives_a_file = True

    @extend_schema(
        summary="Download a poll's results",
        tags=TAGS,
        responses={(200, MEDIA_TYPES["xlsx"]): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, poll_id: int, **_ids: int) -> HttpResponse:
        poll = queries.marked_by(self.user, self.course, poll_id)
        return spreadsheets.download_for(self.user, poll)


class Answers(RuledView):
    rule = course_member
    serializer_class = shapes.PollAnswersSerializer

    @extend_schema(summary="Read a student's answers, or your own once it has ended", tags=TAGS)
    def get(self, request: Request, poll_id: int, place_id: int, **_ids: int) -> Response:
        poll, place, is_student = queries.reader_of(self.user, self.course, poll_id, place_id)
        if not (found := answers_of(poll, place, as_student=is_student)):
            raise Http404
        line, said = found
        return Response(shapes.PollAnswersSerializer({"mark": line.mark, "answers": said}).data)


class Guests(RuledView):
    rule = anyone
    line = Line.HALL
    serializer_class = shapes.PollGuestSerializer

    @extend_schema(
        summary="Join a poll as a guest", tags=TAGS, responses={201: shapes.PollGuestSerializer}
    )
    def post(self, request: Request) -> Response:
        sent = self.sent()
        found = live.showing(sent["code"])
        if not (found and isinstance(found.activity, Poll)):
            raise Malformed("wrong_code", codes.WRONG)
        guest = guests.join(poll=found.activity, nickname=sent["nickname"])
        way_in = {"socket": guests.socket_of(found.table_id), "token": guests.token_for(guest)}
        return Response({"nickname": guest.nickname, **way_in}, status=201)
