from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_marker
from accounts.courses import queries
from accounts.courses.api.imports import ImportView, ListImportSerializer, ListPlanSerializer
from accounts.courses.api.sections import BY_SECTION, in_section_asked
from accounts.courses.importing.roster import ROSTER
from accounts.courses.models import LONGEST_SECTION, Place
from accounts.courses.services import awards, claims, places, sections, slips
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
    section = serializers.CharField(
        max_length=LONGEST_SECTION, required=False, allow_null=True, help_text="Its name."
    )
    extra_time = serializers.DecimalField(
        max_digits=3,
        decimal_places=2,
        min_value=Decimal(1),
        max_value=Decimal(places.MOST_EXTRA_TIME),
        coerce_to_string=False,
        required=False,
        help_text="Multiplies every clock that is the student's alone.",
    )
    removed = serializers.BooleanField(required=False, help_text="Its holder and marks are kept.")
    holder = serializers.SerializerMethodField(help_text="A username.")

    def get_holder(self, place: Place) -> str | None:
        return place.user.username if place.user else None


class PlacesMoveSerializer(serializers.Serializer):
    places = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        max_length=1000,
        write_only=True,
    )
    section = serializers.CharField(max_length=LONGEST_SECTION, allow_null=True, write_only=True)
    moved = serializers.IntegerField(read_only=True, help_text="How many changed section.")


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
    rule = course_marker
    serializer_class: Any = PlaceSerializer

    def get_queryset(self) -> QuerySet[Any]:
        return self.reach.narrow(self.course.places.select_related("user", "section"))

    def place(self) -> Place:
        return get_object_or_404(self.get_queryset(), pk=self.kwargs["place_id"])

    def with_section(self, sent: dict[str, Any]) -> dict[str, Any]:
        if "section" in sent:
            sent["section"] = queries.section_to_join(self.course, sent["section"], self.reach)
        return sent


class Places(mixins.ListModelMixin, RosterView):
    def get_queryset(self) -> QuerySet[Any]:
        return in_section_asked(self, super().get_queryset())

    @extend_schema(summary="The roster", parameters=[BY_SECTION])
    def get(self, request: Request, **_: Any) -> Response:
        return self.list(request)

    @extend_schema(summary="Add a student", responses={201: PlaceSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        sent = self.with_section(self.sent())
        if "section" not in sent:
            queries.require_whole(self.reach)
        place = places.add(course=self.course, teacher=self.user, **sent)
        return Response(PlaceSerializer(place).data, status=201)


class OnePlace(RosterView):
    @extend_schema(summary="A place")
    def get(self, request: Request, **_: Any) -> Response:
        return Response(PlaceSerializer(self.place()).data)

    @extend_schema(summary="Edit a place, move it to a group, or take it off the roster")
    def patch(self, request: Request, **_: Any) -> Response:
        place, sent = self.place(), self.with_section(self.sent(partial=True))
        return Response(PlaceSerializer(places.change(place=place, teacher=self.user, **sent)).data)


class Move(RosterView):
    serializer_class = PlacesMoveSerializer

    @extend_schema(summary="Move several students to a section, or to none")
    def post(self, request: Request, **_: Any) -> Response:
        sent = self.with_section(self.sent())
        chosen = list(self.get_queryset().filter(pk__in=sent["places"]))
        if len(chosen) < len(set(sent["places"])):
            raise Http404
        moved = sections.move(
            course=self.course, teacher=self.user, places=chosen, section=sent["section"]
        )
        return Response({"moved": moved})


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
        sent, chosen = self.sent(), self.reach.narrow(queries.roster(self.course))
        chosen = chosen.filter(pk__in=sent.pop("places")) if "places" in sent else chosen
        paid = awards.award(course=self.course, teacher=self.user, places=list(chosen), **sent)
        return Response({"paid": paid})


class RosterImportSerializer(ListImportSerializer):
    sections = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_SECTION, allow_blank=True),
        max_length=sections.MOST_SECTIONS,
        required=False,
        help_text="Which of a preview's `sections` are sections; in a form, an empty name for "
        "none. By default, those that the course has, and then the largest groups whose students "
        "are mostly in no other. A name that the whole class bears counts only if it is alone.",
    )


class RosterSectionNameSerializer(serializers.Serializer):
    name = serializers.CharField()
    students = serializers.IntegerField()
    is_section = serializers.BooleanField()


class RosterPlanSerializer(ListPlanSerializer):
    sections = RosterSectionNameSerializer(many=True, help_text="The groups that the file names.")


class ImportRoster(ImportView):
    importer = ROSTER
    serializer_class = RosterImportSerializer

    @extend_schema(summary="Import a roster", tags=["roster"], responses=RosterPlanSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        return self.run_import()
