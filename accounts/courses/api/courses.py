from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import switches
from accounts.access import course_member, course_teacher, signed_in, teacher
from accounts.courses import queries
from accounts.courses.models import Course
from accounts.courses.services import courses
from accounts.rest.views import RuledView


class CourseTeacherSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(max_length=64)
    name = serializers.CharField(read_only=True)


class CourseSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=courses.LONGEST_NAME)
    archived = serializers.BooleanField(read_only=True)


class CourseOwnPlaceSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    group = serializers.IntegerField(allow_null=True)
    section = serializers.CharField(allow_null=True)


class CourseDetailSerializer(CourseSerializer):
    place = CourseOwnPlaceSerializer(allow_null=True, help_text="The caller's. Null for the staff.")


class CourseSettingsSerializer(CourseSerializer):
    archived = serializers.BooleanField()
    enrolment_open = serializers.BooleanField()
    code = serializers.CharField(source="readable_code", read_only=True)
    switched_off = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=50,
        help_text="Of `casino`, `chat`, `shop`, `guests` and the games' keys.",
    )
    teachers = CourseTeacherSerializer(many=True, read_only=True)

    def validate_switched_off(self, keys: list[str]) -> list[str]:
        known = serializers.ChoiceField(switches.choices())
        return [known.run_validation(key) for key in keys]


class CourseErasureSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="The course's name, to confirm.")


@extend_schema(tags=["courses"])
class CoursesView(RuledView):
    pass


class Courses(mixins.ListModelMixin, CoursesView):
    rule = signed_in
    serializer_class = CourseSerializer

    def get_queryset(self) -> QuerySet[Course]:
        return queries.courses_of(self.user)

    @extend_schema(summary="The courses that you teach or are in")
    def get(self, request: Request) -> Response:
        return self.list(request)


class NewCourse(CoursesView):
    rule = teacher
    serializer_class = CourseSerializer

    @extend_schema(summary="Make a course", responses={201: CourseSettingsSerializer})
    def post(self, request: Request) -> Response:
        course = courses.create(teacher=self.user, **self.sent())
        return Response(CourseSettingsSerializer(course).data, status=201)


class OneCourse(CoursesView):
    rule = course_member
    serializer_class = CourseDetailSerializer

    @extend_schema(summary="A course, and your place in it")
    def get(self, request: Request, **_: Any) -> Response:
        place = queries.place_of(self.user, self.course)
        shown = {**CourseSerializer(self.course).data, "place": place}
        return Response(CourseDetailSerializer(shown).data)


class Settings(CoursesView):
    rule = course_teacher
    serializer_class = CourseSettingsSerializer

    @extend_schema(summary="A course's code, teachers and settings")
    def get(self, request: Request, **_: Any) -> Response:
        return Response(CourseSettingsSerializer(self.course).data)

    @extend_schema(summary="Rename or archive a course, or close its enrolment")
    def patch(self, request: Request, **_: Any) -> Response:
        sent = self.sent(partial=True)
        off = sent.pop("switched_off", None)
        courses.change(course=self.course, teacher=self.user, **sent)
        if off is not None:
            switches.set_for_course(course=self.course, teacher=self.user, off=set(off))
        return self.get(request)


class RenewCode(CoursesView):
    rule = course_teacher

    @extend_schema(summary="Change the code", request=None, responses=CourseSettingsSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        courses.renew_code(course=self.course, teacher=self.user)
        return Response(CourseSettingsSerializer(self.course).data)


class Erase(CoursesView):
    rule = course_teacher
    serializer_class = CourseErasureSerializer

    @extend_schema(
        summary="Erase a course, with its IDs and marks",
        description="Students with no other course then sign in only with their username, "
        "which is each place's `holder`. Tell them first.",
        responses={204: None},
    )
    def post(self, request: Request, **_: Any) -> Response:
        courses.erase(course=self.course, teacher=self.user, **self.sent())
        return Response(status=204)


class Teachers(CoursesView):
    rule = course_teacher
    serializer_class = CourseTeacherSerializer

    @extend_schema(summary="Add a teacher", responses={201: CourseTeacherSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        colleague = courses.add_teacher(course=self.course, teacher=self.user, **self.sent())
        return Response(CourseTeacherSerializer(colleague).data, status=201)


class OneTeacher(CoursesView):
    rule = course_teacher

    @extend_schema(summary="Remove a teacher", responses={204: None})
    def delete(self, request: Request, user_id: int, **_: Any) -> Response:
        colleague = get_object_or_404(self.course.teachers, pk=user_id)
        courses.remove_teacher(course=self.course, teacher=self.user, colleague=colleague)
        return Response(status=204)
