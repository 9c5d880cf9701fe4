from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_marker
from accounts.courses import namesakes, queries
from accounts.courses.api.sections import BY_SECTION, in_section_asked
from accounts.courses.models import Claim, Slip
from accounts.courses.services import claims, slips
from accounts.rest.views import RuledView


class AboutAPlaceSerializer(serializers.Serializer):
    told_apart_by = serializers.SerializerMethodField(
        help_text="Empty unless the student has a namesake."
    )

    def get_told_apart_by(self, row: Claim | Slip) -> str:
        return self._details.get(row.place_id or 0, "")

    @cached_property
    def _details(self) -> dict[int, str]:
        return namesakes.details(self.context["view"].course)


class ClaimSerializer(AboutAPlaceSerializer):
    id = serializers.IntegerField()
    place = serializers.IntegerField(
        source="place_id", allow_null=True, help_text="Null if it matches nobody on the roster."
    )
    username = serializers.CharField(source="user.username")
    number = serializers.IntegerField(help_text="The claimant sees it too.")
    by_email = serializers.BooleanField()
    in_room = serializers.BooleanField()
    at = serializers.DateTimeField()


class ClaimsApprovalSerializer(serializers.Serializer):
    in_room_only = serializers.BooleanField(default=False, write_only=True)
    unproven = serializers.BooleanField(
        default=False,
        write_only=True,
        help_text="Approve those made by e-mail from outside the room, which are otherwise left.",
    )
    up_to = serializers.IntegerField(
        required=False, write_only=True, help_text="The last claim that you have seen."
    )
    approved = serializers.IntegerField(read_only=True)


class SlipSerializer(AboutAPlaceSerializer):
    place = serializers.IntegerField(source="place_id")
    name = serializers.CharField(source="place.name")
    section = serializers.CharField(source="place.section", allow_null=True)
    code = serializers.CharField()
    expires_at = serializers.DateTimeField()


@extend_schema(tags=["enrolment"])
class EnrolmentView(RuledView):
    rule = course_marker

    def claim_id(self) -> int:
        return get_object_or_404(self.claims(), pk=self.kwargs["claim_id"]).pk

    def claims(self) -> QuerySet[Claim]:
        return queries.claims_within(self.course, self.reach)


class Claims(mixins.ListModelMixin, EnrolmentView):
    serializer_class = ClaimSerializer

    def get_queryset(self) -> QuerySet[Claim]:
        return self.claims().filter(turned_down=False).select_related("user")

    @extend_schema(summary="The claims that are waiting")
    def get(self, request: Request, **_: Any) -> Response:
        return self.list(request)


class ApproveAll(EnrolmentView):
    serializer_class = ClaimsApprovalSerializer

    @extend_schema(summary="Approve the claims that nobody contests")
    def post(self, request: Request, **_: Any) -> Response:
        approved = claims.approve_all(
            course=self.course, teacher=self.user, within=self.reach, **self.sent()
        )
        return Response({"approved": approved})


class Approve(EnrolmentView):
    @extend_schema(summary="Give the place to this claimant", request=None, responses={204: None})
    def post(self, request: Request, **_: Any) -> Response:
        claims.approve(course=self.course, teacher=self.user, claim_id=self.claim_id())
        return Response(status=204)


class TurnDown(EnrolmentView):
    @extend_schema(summary="Turn a claim down", request=None, responses={204: None})
    def post(self, request: Request, **_: Any) -> Response:
        claims.turn_down(course=self.course, teacher=self.user, claim_ids=[self.claim_id()])
        return Response(status=204)


class Slips(mixins.ListModelMixin, EnrolmentView):
    serializer_class = SlipSerializer

    def get_queryset(self) -> QuerySet[Slip]:
        return in_section_asked(self, slips.valid(self.course).filter(user=None), "place__section")

    @extend_schema(summary="The unused slips of free places", parameters=[BY_SECTION])
    def get(self, request: Request, **_: Any) -> Response:
        return self.list(request)

    @extend_schema(summary="Make a slip for each free place", request=None, responses={204: None})
    def post(self, request: Request, **_: Any) -> Response:
        slips.issue_for_free_places(course=self.course, teacher=self.user, within=self.reach)
        return Response(status=204)

    @extend_schema(summary="Cancel every slip", responses={204: None})
    def delete(self, request: Request, **_: Any) -> Response:
        slips.cancel_all(course=self.course, teacher=self.user, within=self.reach)
        return Response(status=204)


class OneSlip(EnrolmentView):
    @extend_schema(
        summary="Make a slip that gives a free place, or resets its holder's password",
        request=None,
        responses={201: SlipSerializer},
    )
    def post(self, request: Request, place_id: int, **_: Any) -> Response:
        place = get_object_or_404(self.reach.narrow(self.course.places.all()), pk=place_id)
        slip = slips.issue(place=place, teacher=self.user)
        return Response(SlipSerializer(slip, context={"view": self}).data, status=201)
