"""What all kinds of activity share. Each kind makes and closes its own."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_member, course_staff
from accounts.courses.models import Place
from accounts.courses.queries import roster
from accounts.rest.views import RuledView
from classroom.activities import services
from classroom.activities.models import Activity
from classroom.activities.queries import audience, visible_to

TAGS = ["activities"]


class ActivitySerializer(serializers.ModelSerializer):
    sections: Any = serializers.SlugRelatedField(slug_field="name", many=True, read_only=True)

    class Meta:
        model = Activity
        fields = [
            *("id", "kind", "title", "state", "whole_course", "sections", "column"),
            *("planned_on", "opened_at", "closed_at"),
        ]


class VisitorSerializer(serializers.Serializer):
    place = serializers.IntegerField(source="pk")
    name = serializers.CharField()
    section = serializers.CharField(allow_null=True)


class OfActivities(RuledView):
    rule = course_staff
    serializer_class: Any = ActivitySerializer

    @property
    def activity(self) -> Activity:
        return get_object_or_404(visible_to(self.user, self.course), pk=self.kwargs["activity_id"])


class Activities(OfActivities):
    rule = course_member

    @extend_schema(
        summary="List the activities that you run, or that are for you",
        tags=TAGS,
        responses=ActivitySerializer(many=True),
    )
    def get(self, request: Request, **_ids: int) -> Response:
        own = visible_to(self.user, self.course).prefetch_related("sections")
        page = self.paginate_queryset(own)
        return self.get_paginated_response(ActivitySerializer(page, many=True).data)


class OneActivity(OfActivities):
    @extend_schema(summary="Delete an activity that has no marks", tags=TAGS)
    def delete(self, request: Request, **_ids: int) -> Response:
        services.delete(activity=self.activity, teacher=self.user)
        return Response(status=204)


class Open(OfActivities):
    @extend_schema(summary="Open a draft", tags=TAGS, request=None)
    def post(self, request: Request, **_ids: int) -> Response:
        services.open_draft(activity=self.activity, teacher=self.user)
        return Response(ActivitySerializer(self.activity).data)


class Visitors(OfActivities):
    def places(self) -> QuerySet[Place]:
        return self.activity.visitors.all()

    @extend_schema(
        summary="List an activity's visitors", tags=TAGS, responses=VisitorSerializer(many=True)
    )
    def get(self, request: Request, **_ids: int) -> Response:
        page = self.paginate_queryset(self.places().select_related("section"))
        return self.get_paginated_response(VisitorSerializer(page, many=True).data)


class Outsiders(Visitors):
    def places(self) -> QuerySet[Place]:
        return roster(self.course).exclude(pk__in=audience(self.activity).values("pk"))

    @extend_schema(
        summary="List those who could be let in", tags=TAGS, responses=VisitorSerializer(many=True)
    )
    def get(self, request: Request, **_ids: int) -> Response:
        return super().get(request)


class Visitor(OfActivities):
    @extend_schema(summary="Let in a visitor", tags=TAGS, request=None, responses={204: None})
    def put(self, request: Request, place_id: int, **_ids: int) -> Response:
        place = get_object_or_404(self.course.places, pk=place_id)
        services.let_in(activity=self.activity, teacher=self.user, place=place)
        return Response(status=204)

    @extend_schema(summary="Send a visitor back", tags=TAGS, responses={204: None})
    def delete(self, request: Request, place_id: int, **_ids: int) -> Response:
        place = get_object_or_404(self.course.places, pk=place_id)
        services.send_back(activity=self.activity, teacher=self.user, place=place)
        return Response(status=204)


_of_a_course = [
    path("", Activities.as_view()),
    path("<int:activity_id>/", OneActivity.as_view()),
    path("<int:activity_id>/open/", Open.as_view()),
    path("<int:activity_id>/outsiders/", Outsiders.as_view()),
    path("<int:activity_id>/visitors/", Visitors.as_view()),
    path("<int:activity_id>/visitors/<int:place_id>/", Visitor.as_view()),
]
urlpatterns = [path("courses/<int:course_id>/activities/", include(_of_a_course))]
