from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import signed_in
from accounts.rest.views import RuledView
from take6 import queries


class Take6OutlookSerializer(serializers.Serializer):
    card = serializers.IntegerField()
    bulls = serializers.FloatField(help_text="Expected, from this pick to the end of the round.")


class Take6PickSerializer(serializers.Serializer):
    round = serializers.IntegerField()
    turn = serializers.IntegerField()
    rows = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))
    card = serializers.IntegerField()
    bulls = serializers.IntegerField()
    strong_card = serializers.IntegerField()
    strong_bulls = serializers.IntegerField(help_text="Had the others picked as they did.")
    hand = Take6OutlookSerializer(many=True)


class Take6ReviewSerializer(serializers.Serializer):
    costliest = Take6PickSerializer(allow_null=True, help_text="Null if none took a bull.")


class ReviewView(RuledView):
    rule = signed_in
    serializer_class = Take6ReviewSerializer

    @extend_schema(tags=["take6"], summary="Your costliest pick in a finished game")
    def get(self, request: Request, table_id: int) -> Response:
        review = queries.review_for(self.user, table_id)
        return Response(Take6ReviewSerializer({"costliest": review}).data)


urlpatterns = [path("take6/<int:table_id>/review/", ReviewView.as_view())]
