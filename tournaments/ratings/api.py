from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_member, signed_in
from accounts.rest.views import RuledView
from tournaments.ratings import queries, services


class RatingSerializer(serializers.Serializer):
    game = serializers.CharField(source="rating.game")
    rating = serializers.IntegerField(source="rating.value")
    provisional = serializers.BooleanField(source="rating.is_provisional")
    games = serializers.IntegerField(source="rating.games")


class RatingLineSerializer(RatingSerializer):
    place = serializers.IntegerField(allow_null=True, help_text="Null while provisional.")
    name = serializers.CharField()
    user = serializers.IntegerField(source="rating.user_id")


class RatedGameSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    place = serializers.IntegerField()
    people = serializers.IntegerField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()


class RatingRecordSerializer(RatingSerializer):
    outcomes = RatedGameSerializer(many=True, help_text="The latest first.")


class InStandingsSerializer(serializers.Serializer):
    shown = serializers.BooleanField()


@extend_schema(tags=["ratings"])
class RatingsView(RuledView):
    rule = course_member
    pagination_class = None


class Standings(RatingsView):
    @extend_schema(summary="The course's standings", responses=RatingLineSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        lines = [line for _game, own in queries.standings(self.course, self.user) for line in own]
        return Response(RatingLineSerializer(lines, many=True).data)


class InStandings(RatingsView):
    serializer_class = InStandingsSerializer

    @extend_schema(summary="Stay out of the standings, or come back")
    def put(self, request: Request, course_id: int) -> Response:
        services.show_in_standings(course=self.course, user=self.user, **(sent := self.sent()))
        return Response(sent)


class Ratings(RatingsView):
    rule = signed_in

    @extend_schema(summary="A player's ratings", responses=RatingRecordSerializer(many=True))
    def get(self, request: Request, user_id: int) -> Response:
        player, _name = queries.player_for(self.user, user_id)
        records = queries.records_of(player, self.user)
        return Response(RatingRecordSerializer(records, many=True).data)


urlpatterns = [
    path("courses/<int:course_id>/standings/", Standings.as_view()),
    path("courses/<int:course_id>/standings/me/", InStandings.as_view()),
    path("players/<int:user_id>/ratings/", Ratings.as_view()),
]
