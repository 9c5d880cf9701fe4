from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_staff, course_teacher
from accounts.courses import queries
from accounts.courses.models import LONGEST_SECTION, Post, Section
from accounts.courses.reach import Row
from accounts.courses.services import posts, sections
from accounts.rest.views import RuledView

BY_SECTION = OpenApiParameter("section", str, description="Only those of the section so named.")


def section_names(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_SECTION),
        max_length=sections.MOST_SECTIONS,
        **options,
    )


class SectionSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=LONGEST_SECTION)


class PostChangeSerializer(serializers.Serializer):
    role = serializers.ChoiceField(
        Post.Role.values, help_text="An assistant sees no ID and no mark."
    )
    sections = section_names(
        required=False, help_text="A teacher needs some. An assistant with none has them all."
    )


class PostSerializer(PostChangeSerializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(max_length=64)
    name = serializers.CharField(read_only=True)
    whole_course = serializers.BooleanField(read_only=True)


def in_section_asked(view: RuledView, rows: QuerySet[Row], by: str = "section") -> QuerySet[Row]:
    """Applies `BY_SECTION`, and the caller's reach."""
    rows = view.reach.narrow(rows, by)
    if name := view.request.query_params.get("section"):
        return rows.filter(**{by: queries.sections_named(view.course, [name], view.reach)[0]})
    return rows


@extend_schema(tags=["sections"])
class SectionsView(RuledView):
    rule = course_teacher
    serializer_class: Any = SectionSerializer
    pagination_class = None


class Sections(SectionsView):
    rule = course_staff

    @extend_schema(summary="The sections that you have", responses=SectionSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        within = queries.sections_of(self.course, self.reach)
        return Response(SectionSerializer(within, many=True).data)


class NewSection(SectionsView):
    @extend_schema(summary="Add a section", responses={201: SectionSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        section = sections.add(course=self.course, teacher=self.user, **self.sent())
        return Response(SectionSerializer(section).data, status=201)


class OneSection(SectionsView):
    @extend_schema(summary="Rename a section")
    def patch(self, request: Request, **_: Any) -> Response:
        section = self._section()
        sections.rename(section=section, teacher=self.user, **self.sent())
        return Response(SectionSerializer(section).data)

    @extend_schema(summary="Remove a section. Its students stay.", responses={204: None})
    def delete(self, request: Request, **_: Any) -> Response:
        sections.remove(section=self._section(), teacher=self.user)
        return Response(status=204)

    def _section(self) -> Section:
        return get_object_or_404(self.course.sections, pk=self.kwargs["section_id"])


class Posts(SectionsView):
    serializer_class = PostSerializer

    @extend_schema(
        summary="The assistants, and the teachers of some sections",
        responses=PostSerializer(many=True),
    )
    def get(self, request: Request, **_: Any) -> Response:
        return Response([_shown(post) for post in queries.posts_of(self.course)])

    @extend_schema(
        summary="Add an assistant, or a teacher of some sections",
        description="It replaces whatever that person was in the course.",
        responses={201: PostSerializer},
    )
    def post(self, request: Request, **_: Any) -> Response:
        sent = self.sent()
        own = queries.sections_named(self.course, sent.pop("sections", ()))
        post = posts.appoint(course=self.course, teacher=self.user, sections=own, **sent)
        return Response(_shown(post), status=201)


class OnePost(SectionsView):
    serializer_class = PostChangeSerializer

    @extend_schema(summary="Give somebody another role or other sections", responses=PostSerializer)
    def put(self, request: Request, **_: Any) -> Response:
        username, sent = self._post().user.username, self.sent()
        post = posts.appoint(
            course=self.course,
            teacher=self.user,
            username=username,
            role=sent["role"],
            sections=queries.sections_named(self.course, sent.get("sections", ())),
        )
        return Response(_shown(post))

    @extend_schema(summary="Remove an assistant, or a section's teacher", responses={204: None})
    def delete(self, request: Request, **_: Any) -> Response:
        posts.dismiss(post=self._post(), teacher=self.user)
        return Response(status=204)

    def _post(self) -> Post:
        return get_object_or_404(self.course.posts, pk=self.kwargs["post_id"])


def _shown(post: Post) -> dict[str, Any]:
    return {
        "id": post.pk,
        "username": post.user.username,
        "name": post.user.name,
        "role": post.role,
        "sections": [section.name for section in post.sections.all()],
        "whole_course": post.whole_course,
    }
