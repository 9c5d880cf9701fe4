from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.mixins import ListModelMixin
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts import access, heavy
from accounts.courses.importing.forms import Source, read_upload
from accounts.courses.queries import teaches
from accounts.rest.bodies import validated
from accounts.rest.views import RuledView
from documents.errors import FileError
from modulopoly import attempts, downloads, queries, reading, services
from modulopoly.api import serializers as shapes
from modulopoly.models import Edition
from refusals import Forbidden, Malformed, gettext_noop

tagged = extend_schema(tags=["modulopoly"])


def _valid(shape: type[Serializer], request: Request, **options: Any) -> Any:
    return validated(shape(data=request.data, **options))


@contextmanager
def _upload(request: Request) -> Iterator[Source]:
    try:
        yield read_upload(_valid(shapes.ModulopolyUpload, request)["file"])
    except FileError as error:
        raise Malformed("bad_file", "%(cause)s", cause=str(error)) from None


class CourseView(RuledView):
    """The course's people read, and its teachers write."""

    rule = access.course_member

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.method not in SAFE_METHODS and not teaches(self.user, self.course):
            why = gettext_noop("Only the course's teachers may change its editions.")
            raise Forbidden("not_a_teacher", why)

    def edition(self) -> Edition:
        own = queries.playable_by(self.user).filter(course=self.course)
        return get_object_or_404(own, pk=self.kwargs["edition_id"])


@tagged
class Playable(ListModelMixin, RuledView):
    rule = access.signed_in
    serializer_class = shapes.ModulopolyListed

    def get_queryset(self) -> QuerySet[Edition]:
        return queries.playable_by(self.user)

    @extend_schema(responses=shapes.ModulopolyListed(many=True))
    def get(self, request: Request) -> Response:
        """The editions that you may play, besides the standard one."""
        return self.list(request)


@tagged
class Editions(ListModelMixin, CourseView):
    serializer_class = shapes.ModulopolyListed

    def get_queryset(self) -> QuerySet[Edition]:
        return queries.playable_by(self.user).filter(course=self.course)

    @extend_schema(responses=shapes.ModulopolyListed(many=True))
    def get(self, request: Request, **ids: int) -> Response:
        """The course's editions."""
        return self.list(request)

    @extend_schema(request=shapes.ModulopolyNewEdition, responses={201: shapes.ModulopolyEdition})
    def post(self, request: Request, **ids: int) -> Response:
        """Copies an edition into the course."""
        given = _valid(shapes.ModulopolyNewEdition, request)
        source = given.pop("language")
        if "source" in given:
            source = get_object_or_404(queries.playable_by(self.user), pk=given.pop("source"))
        edition = services.copy(course=self.course, teacher=self.user, source=source, **given)
        return Response(shapes.ModulopolyEdition(edition).data, status=201)


@tagged
class EditionImport(CourseView):
    rule = access.course_teacher
    parser_classes = [MultiPartParser]

    @extend_schema(request=shapes.ModulopolyUpload, responses={201: shapes.ModulopolyImported})
    def post(self, request: Request, **ids: int) -> Response:
        """Makes an edition from an exported file."""
        with _upload(request) as (name, content):
            whole, left_out = heavy.cached(self.user, reading.read_edition, content, name)
        edition = services.create(course=self.course, teacher=self.user, whole=whole)
        return Response({"id": edition.pk, "left_out": list(map(str, left_out))}, status=201)


@tagged
class OneEdition(CourseView):
    serializer_class = shapes.ModulopolyEdition

    def get(self, request: Request, **ids: int) -> Response:
        """An edition's settings, board and Chance cards."""
        return Response(shapes.ModulopolyEdition(self.edition()).data)

    def patch(self, request: Request, **ids: int) -> Response:
        """Changes an edition. `board` and `chance` are each replaced whole."""
        edition = self.edition()
        services.change(edition=edition, **_valid(shapes.ModulopolyEdition, request, partial=True))
        return Response(shapes.ModulopolyEdition(edition).data)

    def delete(self, request: Request, **ids: int) -> Response:
        """Deletes an edition. Games under way go on."""
        services.delete(edition=self.edition(), teacher=self.user)
        return Response(status=204)


@tagged
class Questions(CourseView):
    serializer_class = shapes.ModulopolyQuestion

    @extend_schema(responses=shapes.ModulopolyQuestion(many=True))
    def get(self, request: Request, **ids: int) -> Response:
        """An edition's questions. Students get the open ones, if it is `downloadable`."""
        edition = self.edition()
        rows = queries.readable_rows(edition, self.user, closed_too=True)
        page = self.paginate_queryset(rows.only("pk", "edition")) or []
        deck = queries.cards_for(
            self.user, self.course, rows.filter(pk__in=[row.pk for row in page])
        )
        shown = [{"id": card.source.question, **msgspec.structs.asdict(card.face)} for card in deck]
        return self.get_paginated_response(shown)

    @extend_schema(responses=shapes.ModulopolyAdded)
    def post(self, request: Request, **ids: int) -> Response:
        """Adds a question."""
        edition, card = self.edition(), _valid(shapes.ModulopolyQuestion, request)
        added = services.add_questions(edition=edition, questions=[card])
        return Response({"added": added, "left_out": []})


@tagged
class OneQuestion(CourseView):
    rule = access.course_teacher

    @extend_schema(request=shapes.ModulopolyQuestion, responses={204: None})
    def put(self, request: Request, question_id: int, **ids: int) -> Response:
        """Rewrites a question that follows neither a term nor the bank."""
        row = get_object_or_404(self.edition().questions, pk=question_id, term=None, banked=None)
        card = _valid(shapes.ModulopolyQuestion, request)
        topic = self.course.topics.filter(name=card.topic).first()
        services.rewrite_question(row=row, card=card, topic=topic)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, question_id: int, **ids: int) -> Response:
        """Removes a question."""
        services.remove_questions(edition=self.edition(), ids=[question_id])
        return Response(status=204)


@tagged
class QuestionImport(CourseView):
    rule = access.course_teacher
    parser_classes = [MultiPartParser]

    @extend_schema(request=shapes.ModulopolyUpload, responses=shapes.ModulopolyAdded)
    def post(self, request: Request, **ids: int) -> Response:
        """Adds the usable questions of a file, in any format that `read_questions` reads."""
        edition = self.edition()
        with _upload(request) as (name, content):
            questions, left_out = heavy.cached(self.user, reading.read_questions, content, name)
        added = services.add_questions(edition=edition, questions=questions)
        return Response({"added": added, "left_out": list(map(str, left_out))})


@tagged
class Terms(CourseView):
    rule = access.course_teacher

    @extend_schema(request=shapes.ModulopolyTerms, responses=shapes.ModulopolyAdded)
    def post(self, request: Request, **ids: int) -> Response:
        """Adds a question for each of these terms of the course."""
        edition, terms = self.edition(), _valid(shapes.ModulopolyTerms, request)["terms"]
        return Response(
            {"added": services.add_terms(edition=edition, term_ids=terms), "left_out": []}
        )


@tagged
class Bank(CourseView):
    rule = access.course_teacher

    @extend_schema(request=shapes.ModulopolyBanked, responses=shapes.ModulopolyAdded)
    def post(self, request: Request, **ids: int) -> Response:
        """Adds those of these questions of the course's bank that a card can ask."""
        edition, chosen = self.edition(), _valid(shapes.ModulopolyBanked, request)["questions"]
        added = services.add_from_bank(edition=edition, question_ids=chosen)
        return Response({"added": added, "left_out": []})


@tagged
class Mistakes(CourseView):
    rule = access.course_teacher
    pagination_class = None

    @extend_schema(responses=shapes.ModulopolyMistake(many=True))
    def get(self, request: Request, **ids: int) -> Response:
        """The hundred questions that the class has got wrong most often."""
        return Response(shapes.ModulopolyMistake(attempts.hardest(self.edition()), many=True).data)


@tagged
class File(CourseView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, **ids: int) -> HttpResponse:
        """The edition as one file."""
        return downloads.file_of(self.edition(), self.user)


@tagged
class Box(CourseView):
    gives_a_file = True

    @extend_schema(
        parameters=[
            OpenApiParameter("closed", bool, description="For teachers: closed topics too.")
        ],
        responses={(200, "application/pdf"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, **ids: int) -> HttpResponse:
        """The box to print."""
        closed_too = request.query_params.get("closed") in ("true", "1")
        return downloads.box_of(self.edition(), self.user, closed_too=closed_too)[0]
