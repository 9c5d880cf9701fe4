from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_member, course_staff, signed_in
from accounts.rest.views import RuledView
from classroom.activities.serializers import ActivityStart, start_sent_to
from tournaments import queries, services
from tournaments.models import LONGEST_ROUND_MINUTES, MOST_ROUNDS, Tournament
from tournaments.services import Plan


class TournamentStartSerializer(ActivityStart):
    game = serializers.ChoiceField(list(queries.games_to_contest()))
    options = serializers.DictField(default=dict)
    rounds = serializers.IntegerField(min_value=1, max_value=MOST_ROUNDS, default=Plan.rounds)
    table_size = serializers.IntegerField(min_value=1, max_value=100, default=Plan.table_size)
    minutes = serializers.IntegerField(
        min_value=1, max_value=LONGEST_ROUND_MINUTES, default=Plan.minutes
    )
    programs = serializers.BooleanField(default=False, help_text="Teams' bots may enter too.")


class TournamentSerializer(serializers.ModelSerializer):
    title = serializers.CharField(source="activity.title")
    state = serializers.CharField(source="activity.state", help_text="draft, open or closed.")
    options = serializers.DictField()

    class Meta:
        model = Tournament
        fields = [
            "id",
            "title",
            "state",
            "game",
            "options",
            "round",
            "rounds",
            "table_size",
            "minutes",
            "programs",
        ]


class TournamentLineSerializer(serializers.Serializer):
    place = serializers.IntegerField()
    name = serializers.CharField()
    points = serializers.FloatField()
    opposition = serializers.FloatField(help_text="The mean points of those whom they met.")
    games = serializers.IntegerField()
    has_left = serializers.BooleanField()


class TournamentStateSerializer(TournamentSerializer):
    table = serializers.IntegerField(allow_null=True, help_text="The caller's, in this round.")
    standings = TournamentLineSerializer(many=True)

    class Meta(TournamentSerializer.Meta):
        fields = [*TournamentSerializer.Meta.fields, "table", "standings"]


@extend_schema(tags=["tournaments"])
class TournamentView(RuledView):
    serializer_class: Any = TournamentStateSerializer

    def shown(self, tournament_id: int, status: int = 200) -> Response:
        found: Any = queries.tournament_for(self.user, tournament_id)
        found.table = queries.table_of(found, self.user)
        found.standings = queries.Board(found).standings()
        return Response(TournamentStateSerializer(found).data, status)


class Tournaments(TournamentView):
    rule = course_member
    serializer_class = TournamentStartSerializer

    @extend_schema(summary="List tournaments", responses=TournamentSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        page = self.paginate_queryset(queries.tournaments_for(self.user, self.course))
        return self.get_paginated_response(TournamentSerializer(page, many=True).data)

    @extend_schema(summary="Open a tournament (staff)", responses={201: TournamentStateSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        chosen, draft = start_sent_to(self)
        made = services.open_tournament(
            course=self.course, teacher=self.user, plan=Plan(**chosen), draft=draft
        )
        return self.shown(made.pk, 201)


class Running(TournamentView):
    rule = course_staff

    def tournament(self) -> Tournament:
        own = queries.tournaments_for(self.user, self.course)
        return get_object_or_404(own, pk=self.kwargs["tournament_id"])


class Start(Running):
    @extend_schema(summary="Seat the first round", request=None)
    def post(self, request: Request, course_id: int, tournament_id: int) -> Response:
        services.start(tournament=self.tournament())
        return self.shown(tournament_id)


class End(Running):
    @extend_schema(summary="End it now, with the games as they stand", request=None)
    def post(self, request: Request, course_id: int, tournament_id: int) -> Response:
        services.end(tournament=self.tournament())
        return self.shown(tournament_id)


class OneTournament(TournamentView):
    # These are outside the course's routes, since a team's bot holds no place in it.
    rule = signed_in

    @extend_schema(summary="The standings, and your table")
    def get(self, request: Request, tournament_id: int) -> Response:
        return self.shown(tournament_id)


class Enter(TournamentView):
    rule = signed_in

    @extend_schema(summary="Enter, from the next round", request=None)
    def post(self, request: Request, tournament_id: int) -> Response:
        services.enter(tournament=queries.tournament_for(self.user, tournament_id), user=self.user)
        return self.shown(tournament_id)


class Withdraw(TournamentView):
    rule = signed_in

    @extend_schema(summary="Leave it", request=None)
    def post(self, request: Request, tournament_id: int) -> Response:
        services.withdraw(
            tournament=queries.tournament_for(self.user, tournament_id), user=self.user
        )
        return self.shown(tournament_id)


urlpatterns = [
    path("courses/<int:course_id>/tournaments/", Tournaments.as_view()),
    path("courses/<int:course_id>/tournaments/<int:tournament_id>/start/", Start.as_view()),
    path("courses/<int:course_id>/tournaments/<int:tournament_id>/end/", End.as_view()),
    path("tournaments/<int:tournament_id>/", OneTournament.as_view()),
    path("tournaments/<int:tournament_id>/enter/", Enter.as_view()),
    path("tournaments/<int:tournament_id>/withdraw/", Withdraw.as_view()),
]
