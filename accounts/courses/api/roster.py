from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_teacher
from accounts.courses import queries
from accounts.courses.api.imports import ImportView, ListPlanSerializer
from accounts.courses.importing.roster import ROSTER
from accounts.courses.models import Place
from accounts.courses.services import awards, claims, places, slips
from accounts.rest.views import RuledView


class PlaceSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=200)
    national_id = serializers.CharField(
        max_length=places.LONGEST_ID, required=False, allow_blank=True
    )
    email = serializers.CharField(max_length=254, required=False, allow_blank=True)
    born = serializers.DateField(required=False, allow_null=True)
    group = serializers.IntegerField(
        min_value=0,
        max_value=1,
        required=False,
        allow_null=True,
        help_text="Send null to go back to the group that the ID gives.",
    )
    removed = serializers.BooleanField(required=False, help_text="Its holder and marks are kept.")
    holder = serializers.SerializerMethodField(help_text="A username.")

    def get_holder(self, place: Place) -> str | None:
        return place.user.username if place.user else None


class AwardSerializer(serializers.Serializer):
    places = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        required=False,
        max_length=1000,
        help_text="By default, the whole class.",
    )
    amount = serializers.IntegerField(min_value=1, max_value=awards.LARGEST_AWARD)
    reason = serializers.CharField(max_length=200, default="", allow_blank=True)
    key = serializers.SlugField(max_length=64, help_text="The same key again pays nobody twice.")


class AwardPaidSerializer(serializers.Serializer):
    paid = serializers.DictField(child=serializers.IntegerField(), help_text="By place.")


@extend_schema(tags=["roster"])
class RosterView(RuledView):
    rule = course_teacher
    serializer_class: Any = PlaceSerializer

    def get_queryset(self) -> QuerySet[Any]:
        return self.course.places.select_related("user")

    def place(self) -> Place:
        return get_object_or_404(self.course.places, pk=self.kwargs["place_id"])


class Places(mixins.ListModelMixin, RosterView):
    @extend_schema(summary="The roster")
    def get(self, request: Request, **_: Any) -> Response:
        return self.list(request)

    @extend_schema(summary="Add a student", responses={201: PlaceSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        place = places.add(course=self.course, teacher=self.user, **self.sent())
        return Response(PlaceSerializer(place).data, status=201)


class OnePlace(RosterView):
    @extend_schema(summary="A place")
    def get(self, request: Request, **_: Any) -> Response:
        return Response(PlaceSerializer(self.place()).data)

    @extend_schema(summary="Edit a place, move it to a group, or take it off the roster")
    def patch(self, request: Request, **_: Any) -> Response:
        place = places.change(place=self.place(), teacher=self.user, **self.sent(partial=True))
        return Response(PlaceSerializer(place).data)


class Release(RosterView):
    @extend_schema(summary="Free a place, which keeps its marks", request=None)
    def post(self, request: Request, **_: Any) -> Response:
        claims.release(place=self.place(), teacher=self.user)
        return Response(PlaceSerializer(self.place()).data)


class Unlock(RosterView):
    @extend_schema(summary="Let a locked-out student sign in", request=None, responses={204: None})
    def post(self, request: Request, **_: Any) -> Response:
        slips.unlock(place=self.place(), teacher=self.user)
        return Response(status=204)


class Awards(RosterView):
    serializer_class = AwardSerializer

    @extend_schema(summary="Give credits", responses=AwardPaidSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        sent, chosen = self.sent(), queries.roster(self.course)
        chosen = chosen.filter(pk__in=sent.pop("places")) if "places" in sent else chosen
        paid = awards.award(course=self.course, teacher=self.user, places=list(chosen), **sent)
        return Response({"paid": paid})


class ImportRoster(ImportView):
    importer = ROSTER

    @extend_schema(summary="Import a roster", tags=["roster"], responses=ListPlanSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        return self.run_import()
