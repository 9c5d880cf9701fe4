from typing import Any

import msgspec
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_member, course_staff
from accounts.rest.views import RuledView
from classroom.activities.serializers import ActivityStart, start_sent_to
from take6.league import queries, services
from take6.league.models import LONGEST_MOVE_SECONDS, MOST_DEALS, League
from take6.league.services import Plan
from take6.state import SHORTEST_CLOCK


class LeagueStartSerializer(ActivityStart):
    length = serializers.IntegerField(min_value=1, max_value=MOST_DEALS, default=Plan.length)
    seconds = serializers.IntegerField(
        min_value=SHORTEST_CLOCK, max_value=LONGEST_MOVE_SECONDS, default=Plan.seconds
    )


class LeagueSerializer(serializers.ModelSerializer):
    title = serializers.CharField(source="activity.title")
    state = serializers.CharField(source="activity.state", help_text="draft, open or closed.")

    class Meta:
        model = League
        fields = ["id", "title", "state", "length", "seconds", "is_running"]


class EstimateSerializer(serializers.Serializer):
    mean = serializers.FloatField()
    margin = serializers.FloatField(allow_null=True, help_text="At 95%, from the tenth deal.")


class LeagueLineSerializer(serializers.Serializer):
    name = serializers.CharField(source="competitor.name")
    place = serializers.IntegerField(allow_null=True, help_text="Null for a house bot.")
    bulls = EstimateSerializer()
    against_greedy = EstimateSerializer()
    missed = serializers.IntegerField(help_text="Moves made for it, when it was late or away.")


class LeagueStateSerializer(LeagueSerializer):
    played = serializers.IntegerField()
    standings = LeagueLineSerializer(many=True)

    class Meta(LeagueSerializer.Meta):
        fields = [*LeagueSerializer.Meta.fields, "played", "standings"]


class LeagueBoardSerializer(serializers.Serializer):
    name = serializers.CharField()
    bulls = serializers.IntegerField()
    missed = serializers.IntegerField()
    turns = serializers.ListField(child=serializers.DictField(), help_text="It is seat 0.")


@extend_schema(tags=["bot league"])
class LeagueView(RuledView):
    rule = course_member
    serializer_class: Any = LeagueStateSerializer

    def league(self, league_id: int) -> League:
        return get_object_or_404(queries.leagues_for(self.user, self.course), pk=league_id)

    def shown(self, league_id: int, status: int = 200) -> Response:
        found: Any = self.league(league_id)
        found.played, found.standings = (
            queries.finished_deals(found).count(),
            queries.standings(found),
        )
        return Response(LeagueStateSerializer(found).data, status)


class Leagues(LeagueView):
    serializer_class = LeagueStartSerializer

    @extend_schema(summary="List leagues", responses=LeagueSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        page = self.paginate_queryset(queries.leagues_for(self.user, self.course))
        return self.get_paginated_response(LeagueSerializer(page, many=True).data)

    @extend_schema(summary="Open a league (staff)", responses={201: LeagueStateSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        chosen, draft = start_sent_to(self)
        made = services.open_league(
            course=self.course, teacher=self.user, plan=Plan(**chosen), draft=draft
        )
        return self.shown(made.pk, 201)


class OneLeague(LeagueView):
    @extend_schema(summary="A league's standings")
    def get(self, request: Request, course_id: int, league_id: int) -> Response:
        return self.shown(league_id)


class Control(LeagueView):
    rule = course_staff
    deed = ""

    @extend_schema(summary="Play, pause or end a league", request=None)
    def post(self, request: Request, course_id: int, league_id: int) -> Response:
        getattr(services, self.deed)(league=self.league(league_id))
        return self.shown(league_id)


class OneDeal(LeagueView):
    pagination_class = None

    @extend_schema(summary="How each played a deal", responses=LeagueBoardSerializer(many=True))
    def get(self, request: Request, course_id: int, league_id: int, number: int) -> Response:
        league = self.league(league_id)
        deal = get_object_or_404(queries.finished_deals(league), number=number)
        names = league.competitors.values_list("name", flat=True)
        boards = zip(
            names, deal.bulls, deal.missed, msgspec.to_builtins(queries.turns_of(deal)), strict=True
        )
        fields = list(LeagueBoardSerializer().fields)
        return Response([dict(zip(fields, board, strict=True)) for board in boards])


_ONE = "courses/<int:course_id>/leagues/<int:league_id>/"
urlpatterns = [
    path("courses/<int:course_id>/leagues/", Leagues.as_view()),
    path(_ONE, OneLeague.as_view()),
    *(path(f"{_ONE}{deed}/", Control.as_view(deed=deed)) for deed in ("play", "pause", "end")),
    path(f"{_ONE}deals/<int:number>/", OneDeal.as_view()),
]
