from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_teacher, teacher
from accounts.courses.api.courses import CourseSettingsSerializer, CoursesView
from accounts.courses.services.courses import LONGEST_NAME
from classroom.copies import services


class CourseCopySerializer(serializers.Serializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    weeks = serializers.IntegerField(
        default=0,
        min_value=-services.MOST_WEEKS,
        max_value=services.MOST_WEEKS,
        help_text="By how many its dates move.",
    )


class CourseFileSerializer(CourseCopySerializer):
    file = serializers.FileField()
    name = serializers.CharField(max_length=LONGEST_NAME, required=False, allow_blank=True)


class Copy(CoursesView):
    rule = course_teacher
    serializer_class = CourseCopySerializer

    @extend_schema(
        summary="Copy a course, with its activities as drafts and with no person or mark",
        responses={201: CourseSettingsSerializer},
    )
    def post(self, request: Request, **_: Any) -> Response:
        course = services.copy(course=self.course, teacher=self.user, **self.sent())
        return Response(CourseSettingsSerializer(course).data, status=201)


class Export(CoursesView):
    rule = course_teacher
    gives_a_file = True

    @extend_schema(
        summary="What a copy brings, as one file",
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, **_: Any) -> HttpResponse:
        return services.export(course=self.course, teacher=self.user)


class Import(CoursesView):
    rule = teacher
    serializer_class = CourseFileSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(summary="Make a course from its file", responses={201: CourseSettingsSerializer})
    def post(self, request: Request) -> Response:
        course = services.take_in(teacher=self.user, **self.sent())
        return Response(CourseSettingsSerializer(course).data, status=201)


urlpatterns = [
    path("courses/import/", Import.as_view()),
    path("courses/<int:course_id>/copy/", Copy.as_view()),
    path("courses/<int:course_id>/export/", Export.as_view()),
]
