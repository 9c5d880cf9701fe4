"""Downloads, and filling the teacher's own gradebook. A kind's views may give other `sources`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, Serializer

from accounts import heavy
from accounts.courses.api.sections import BY_SECTION
from classroom.gradebook.api.views import BookView, described
from classroom.gradebook.filling import several
from classroom.gradebook.filling.columns import open_gradebook
from classroom.gradebook.filling.plan import Plan, plan_for
from classroom.gradebook.sources import (
    EXTENSIONS,
    MOST_AT_ONCE,
    Source,
    batch_of,
    fill,
    sources_named,
)
from documents.errors import FileError
from documents.limits import MAX_BYTES
from documents.tabular import Choice
from refusals import Malformed

A_FILE = {(200, "*/*"): OpenApiTypes.BINARY}


class Template(Serializer):
    file = serializers.FileField()
    sheet = CharField(required=False)
    encoding = CharField(required=False, max_length=40, help_text="Of a CSV file, as `cp1254`.")
    id = CharField(required=False, help_text="A column's heading or letter, as are the rest.")
    email = CharField(required=False)
    mark = CharField(required=False)


class BookTemplate(Template):
    marks = serializers.ListField(
        child=CharField(),
        max_length=MOST_AT_ONCE,
        required=False,
        help_text="What to write: columns' ids, and `course` for the course mark, the default.",
    )
    into = serializers.ListField(
        child=CharField(allow_blank=True),
        max_length=MOST_AT_ONCE,
        required=False,
        help_text="For several `marks`, in place of `mark`: where each goes. Empty adds a column.",
    )


class MarksPreview(Serializer):
    sheet = CharField(allow_blank=True)
    columns = serializers.ListField(child=CharField())
    marks = serializers.IntegerField()
    remarks = serializers.ListField(child=CharField())


class FileView(BookView):
    def sources(self, names: Sequence[str] = ()) -> list[Source]:
        return sources_named(self.course, self.user, names, self.section_id())


class Download(FileView):
    gives_a_file = True
    kind = OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=EXTENSIONS)

    @described(
        "Download the marks as a workbook or as CSV", None, A_FILE, parameters=[kind, BY_SECTION]
    )
    def get(self, request: Request, extension: str, **_path: int) -> HttpResponse:
        return self.sources()[0].download(extension)


def _plans(sources: Sequence[Source], content: bytes, name: str, choice: Choice) -> Sequence[Plan]:
    original, source = open_gradebook(content, name, choice.encoding), sources[0]
    batch = batch_of(sources, original, choice) if len(sources) > 1 else None
    layout = batch.students if batch else source.layout_in(original, choice)
    if layout.doubts:
        raise Malformed("ambiguous_file", "%(cause)s", cause=" ".join(layout.doubts))
    return batch.plans if batch else [plan_for(original, layout, source.entries)]


class TemplateView(FileView):
    parser_classes = [MultiPartParser]
    serializer_class: Any = BookTemplate

    @contextmanager
    def planned(self) -> Iterator[tuple[list[Source], Sequence[Plan]]]:
        self.sources()  # A 404 comes before any complaint about the body.
        given = self.given(self.serializer_class)
        sources, into = self.sources(given.pop("marks", ())), given.pop("into", ())
        file, sheet, encoding = (given.pop(name, None) for name in ("file", "sheet", "encoding"))
        given |= zip(several.roles_for(len(into)), into, strict=True)
        chosen = {role: column or None for role, column in given.items()}
        content, choice = file.read(MAX_BYTES + 1), Choice(chosen, sheet, encoding=encoding)
        try:
            yield sources, heavy.run(self.user, _plans, sources, content, file.name, choice)
        except FileError as error:
            raise Malformed("bad_file", "%(cause)s", cause=str(error)) from None


class Preview(TemplateView):
    @extend_schema(
        summary="Say what filling a gradebook would do",
        tags=["marks"],
        responses=MarksPreview,
        parameters=[BY_SECTION],
    )
    def post(self, request: Request, **_path: int) -> Response:
        with self.planned() as (_sources, plans):
            remarks = (str(remark) for plan in plans for remark in plan.remarks())
            found = {
                "sheet": plans[0].layout.sheet.name,
                "columns": [label for plan in plans for label in plan.targets],
                "marks": sum(plan.marks for plan in plans),
                "remarks": list(dict.fromkeys(remarks)),
            }
            return Response(MarksPreview(found).data)


class Fill(TemplateView):
    @extend_schema(
        summary="Fill your own gradebook, or Moodle's worksheet",
        tags=["marks"],
        responses=A_FILE,
        parameters=[BY_SECTION],
    )
    def post(self, request: Request, **_path: int) -> HttpResponse:
        with self.planned() as (sources, plans):
            return fill(sources, plans)
