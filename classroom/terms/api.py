from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_marker, course_member, course_teacher, teacher
from accounts.courses.api.courses import CourseSettingsSerializer
from accounts.courses.api.imports import ImportView, ListPlanSerializer
from accounts.courses.api.sections import section_names
from accounts.courses.queries import sections_named, sections_of
from accounts.rest.views import RuledView
from classroom.terms import downloads, queries, services
from classroom.terms.importing import TERMS
from classroom.terms.models import Term, Topic
from classroom.terms.sample import make_sample_course
from classroom.terms.term_file import reader


class TermSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    text = serializers.CharField(max_length=reader.MAX_TERM)
    topic = serializers.CharField(max_length=reader.MAX_TOPIC, help_text="Its name.")
    expansion = serializers.CharField(
        max_length=reader.MAX_EXPANSION, required=False, allow_blank=True
    )
    description = serializers.CharField(max_length=reader.MAX_DESCRIPTION)
    forbidden = serializers.ListField(
        child=serializers.CharField(max_length=reader.MAX_TERM),
        max_length=reader.MAX_FORBIDDEN,
        required=False,
    )
    accepted = serializers.ListField(
        child=serializers.CharField(max_length=reader.MAX_TERM),
        max_length=services.MAX_ACCEPTED,
        required=False,
        help_text="Other typed answers that are right.",
    )


class TermDetailSerializer(TermSerializer):
    removed = serializers.BooleanField(required=False, help_text="Its history is kept.")
    clue_overrides = serializers.DictField(child=serializers.BooleanField(), read_only=True)


class TermRulingSerializer(serializers.Serializer):
    word = serializers.CharField(max_length=200, help_text="A key of `clue_overrides`.")


class TopicSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=reader.MAX_TOPIC)
    is_open = serializers.BooleanField(help_text="To everyone. Students see only open topics.")
    open_for = section_names(
        required=False,
        help_text="For the staff of a course with sections. While the topic is not open to "
        "everyone: those of your sections to which it is.",
    )


@extend_schema(tags=["terms"])
class TermsView(RuledView):
    rule = course_teacher

    def term(self) -> Term:
        terms = Term.with_removed.filter(topic__course=self.course)
        return get_object_or_404(terms, pk=self.kwargs["term_id"])

    def topic(self) -> Topic:
        return get_object_or_404(self.course.topics, pk=self.kwargs["topic_id"])

    def shown(self, topics: Sequence[Topic]) -> list[dict[str, Any]]:
        sections = sections_of(self.course, self.reach)
        return [
            {
                "id": topic.pk,
                "name": topic.name,
                # A student is only shown those that are open to them.
                "is_open": topic.is_open or not self.reach.is_staff,
                **({"open_for": [each.name for each in open_for]} if sections else {}),
            }
            for topic, open_for in queries.with_openings(topics, sections)
        ]


class Terms(mixins.ListModelMixin, TermsView):
    rule = course_member
    serializer_class = TermSerializer

    def get_queryset(self) -> QuerySet[Term]:
        return queries.terms_visible_to(self.user, self.course)

    @extend_schema(summary="The terms. A student gets those of open topics.")
    def get(self, request: Request, **_: Any) -> Response:
        return self.list(request)


class NewTerm(TermsView):
    serializer_class = TermSerializer

    @extend_schema(summary="Add a term", responses={201: TermSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        term = services.add(course=self.course, teacher=self.user, **self.sent())
        return Response(TermSerializer(term).data, status=201)


class OneTerm(TermsView):
    serializer_class = TermDetailSerializer

    @extend_schema(summary="A term, with your rulings on its clues")
    def get(self, request: Request, **_: Any) -> Response:
        return Response(TermDetailSerializer(self.term()).data)

    @extend_schema(summary="Edit a term, or take it off the list")
    def patch(self, request: Request, **_: Any) -> Response:
        term, sent = self.term(), self.sent(partial=True)
        services.change(course=self.course, teacher=self.user, term=term, **sent)
        return self.get(request)


class ForgetRuling(TermsView):
    serializer_class = TermRulingSerializer

    @extend_schema(summary="Forget a ruling on a clue word", responses=TermDetailSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        services.forget_clue_override(term=self.term(), teacher=self.user, **self.sent())
        return Response(TermDetailSerializer(self.term()).data)


class ImportTerms(ImportView):
    importer = TERMS

    @extend_schema(summary="Import terms", tags=["terms"], responses=ListPlanSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        return self.run_import()


class Export(TermsView):
    @extend_schema(
        summary="The terms as a file that imports again",
        responses={200: {"type": "array", "items": {"type": "object"}}},
    )
    def get(self, request: Request, **_: Any) -> HttpResponse:
        return downloads.as_json(self.user, self.course)


class Cards(TermsView):
    rule = course_member
    gives_a_file = True

    @extend_schema(
        summary="The cards to print", responses={(200, "application/pdf"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request, **_: Any) -> HttpResponse:
        return downloads.as_cards(self.user, self.course)


class Topics(TermsView):
    rule = course_member
    pagination_class = None

    @extend_schema(summary="The topics that you may see", responses=TopicSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        topics = queries.topics_visible_to(self.user, self.course)
        return Response(self.shown(topics))


class OneTopic(TermsView):
    rule = course_marker
    serializer_class = TopicSerializer

    @extend_schema(
        summary="Open, close or rename a topic",
        description="A teacher of some sections may only send `open_for`.",
    )
    @transaction.atomic
    def patch(self, request: Request, **_: Any) -> Response:
        topic, sent = self.topic(), self.sent(partial=True)
        if sent.keys() - {"open_for"}:
            self._require_whole_course()
        if "name" in sent:
            services.rename_topic(topic=topic, teacher=self.user, name=sent["name"])
        if "is_open" in sent:
            services.set_gate(
                course=self.course, teacher=self.user, topics=[topic], is_open=sent["is_open"]
            )
        if "open_for" in sent and not sent.get("is_open"):
            self._open_for(topic, sent["open_for"])
        return Response(self.shown([self.topic()])[0])

    @extend_schema(summary="Take a topic's terms off the list", responses={204: None})
    def delete(self, request: Request, **_: Any) -> Response:
        self._require_whole_course()
        services.remove_topic(topic=self.topic(), teacher=self.user)
        return Response(status=204)

    def _open_for(self, topic: Topic, names: list[str]) -> None:
        opened = sections_named(self.course, names, self.reach)
        closed = [each for each in sections_of(self.course, self.reach) if each not in opened]
        for is_open, sections in ((False, closed), (True, opened)):
            if sections:
                services.set_gate(
                    course=self.course,
                    teacher=self.user,
                    topics=[topic],
                    is_open=is_open,
                    sections=sections,
                )

    def _require_whole_course(self) -> None:
        if not self.reach.runs_course:
            raise PermissionDenied


class SampleCourse(RuledView):
    rule = teacher

    @extend_schema(
        summary="Make a sample course",
        tags=["courses"],
        request=None,
        responses={201: CourseSettingsSerializer},
    )
    def post(self, request: Request) -> Response:
        return Response(CourseSettingsSerializer(make_sample_course(self.user)).data, status=201)


_course = [
    path("terms/", Terms.as_view()),
    path("terms/new/", NewTerm.as_view()),
    path("terms/import/", ImportTerms.as_view()),
    path("terms/export/", Export.as_view()),
    path("terms/cards/", Cards.as_view()),
    path("terms/<int:term_id>/", OneTerm.as_view()),
    path("terms/<int:term_id>/forget-ruling/", ForgetRuling.as_view()),
    path("topics/", Topics.as_view()),
    path("topics/<int:topic_id>/", OneTopic.as_view()),
]
urlpatterns = [
    path("courses/sample/", SampleCourse.as_view()),
    path("courses/<int:course_id>/", include(_course)),
]
