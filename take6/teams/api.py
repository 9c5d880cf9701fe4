from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_member, course_teacher
from accounts.courses.queries import place_of
from accounts.rest.views import RuledView
from take6.teams import queries, services
from take6.teams.models import LARGEST_TEAM, LONGEST_NAME, Team


class TeamSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=LONGEST_NAME)
    bot = serializers.IntegerField(source="bot_id", read_only=True, allow_null=True)
    members = serializers.SerializerMethodField()
    code = serializers.SerializerMethodField(help_text="For its own members.")

    def get_members(self, team: Team) -> list[str]:
        return [member.place.name for member in team.members.all()]

    def get_code(self, team: Team) -> str | None:
        own = self.context["request"].user.pk
        return team.code if any(each.place.user_id == own for each in team.members.all()) else None


class TeamSizesSerializer(serializers.Serializer):
    smallest = serializers.IntegerField(min_value=1, max_value=LARGEST_TEAM)
    largest = serializers.IntegerField(min_value=1, max_value=LARGEST_TEAM)


class TeamCodeSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=40)


class TeamTokenSerializer(serializers.Serializer):
    token = serializers.CharField(help_text="Shown this once.")


@extend_schema(tags=["bot league"])
class TeamsView(RuledView):
    rule = course_member
    serializer_class: Any = TeamSerializer

    def own_team(self, status: int) -> Response:
        team = queries.team_of(self.user, self.course)
        return Response(TeamSerializer(team, context=self.get_serializer_context()).data, status)


class Teams(TeamsView):
    @extend_schema(summary="The course's teams", responses=TeamSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        page = self.paginate_queryset(queries.teams_of(self.course))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(summary="Start a team", responses={201: TeamSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        services.found(course=self.course, user=self.user, **self.sent())
        return self.own_team(201)


class TeamSizes(TeamsView):
    rule = course_teacher
    serializer_class = TeamSizesSerializer

    @extend_schema(summary="Let students form teams of these sizes")
    def put(self, request: Request, course_id: int) -> Response:
        services.set_sizes(course=self.course, teacher=self.user, **(sent := self.sent()))
        return Response(sent)


class OwnTeam(TeamsView):
    serializer_class = TeamCodeSerializer

    @extend_schema(summary="Join a team", responses=TeamSerializer)
    def post(self, request: Request, course_id: int) -> Response:
        services.join(course=self.course, user=self.user, **self.sent())
        return self.own_team(200)

    @extend_schema(summary="Leave your team", responses={204: None})
    def delete(self, request: Request, course_id: int) -> Response:
        if place := place_of(self.user, self.course):
            services.remove(place=place)
        return Response(status=204)


class TeamToken(TeamsView):
    @extend_schema(
        summary="A token for your team's bot", request=None, responses={201: TeamTokenSerializer}
    )
    def post(self, request: Request, course_id: int) -> Response:
        return Response({"token": services.issue_token(course=self.course, user=self.user)}, 201)


urlpatterns = [
    path("courses/<int:course_id>/teams/", Teams.as_view()),
    path("courses/<int:course_id>/teams/sizes/", TeamSizes.as_view()),
    path("courses/<int:course_id>/teams/mine/", OwnTeam.as_view()),
    path("courses/<int:course_id>/teams/mine/token/", TeamToken.as_view()),
]
