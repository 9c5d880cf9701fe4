"""The pages and the API that export the bank, and the API that imports into it."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import SignedInRequest, allow, course_teacher
from accounts.courses.api.imports import ImportView, ListImportSerializer, ListPlanSerializer
from accounts.courses.models import Course
from accounts.rest.bodies import validated
from accounts.rest.views import RuledView
from classroom.bank import downloads, queries
from classroom.bank.importing import QUESTIONS
from classroom.terms.term_file.reader import MAX_TOPIC
from documents.errors import Remark
from documents.text import one_line


@allow(course_teacher)
def export(request: SignedInRequest, course: Course) -> HttpResponse:
    questions = queries.by_topic(queries.questions_of(course).defer("stored"))
    topics = dict.fromkeys(question.topic for question in questions)
    return render(request, "bank/export.html", {"course": course, "topics": topics})


@allow(course_teacher)
def download(request: SignedInRequest, course: Course, kind: str) -> HttpResponse:
    return downloads.file_of(request.user, course, kind, one_line(request.GET.get("topic", "")))


class BankImportSerializer(ListImportSerializer):
    pairings = None  # type: ignore[assignment]
    remove_missing = serializers.HiddenField(default=False)  # type: ignore[assignment]


class BankExportSerializer(serializers.Serializer):
    topic = serializers.CharField(required=False, max_length=MAX_TOPIC, help_text="Its name.")


@extend_schema(tags=["questions"])
class Import(ImportView):
    importer = QUESTIONS
    serializer_class = BankImportSerializer

    @extend_schema(summary="Import questions. None is ever removed.", responses=ListPlanSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        return self.run_import()

    def in_words(self, remarks: Sequence[Remark]) -> list[str]:
        """All of them, since each may name a question that was left out."""
        return [str(remark) for remark in remarks]


@extend_schema(tags=["questions"])
class Export(RuledView):
    rule = course_teacher
    gives_a_file = True

    @extend_schema(
        summary="The questions as a file for Moodle, with their pictures",
        parameters=[BankExportSerializer],
        responses={(200, kind): OpenApiTypes.BINARY for kind in ("text/plain", "application/xml")},
    )
    def get(self, request: Request, kind: str, **_: Any) -> HttpResponse:
        wanted = validated(BankExportSerializer(data=request.query_params))
        return downloads.file_of(self.user, self.course, kind, wanted.get("topic"))
