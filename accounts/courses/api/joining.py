from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import anyone, signed_in
from accounts.courses.arrivals import returning, visitor_of
from accounts.courses.models import Claim
from accounts.courses.services import joining, slips
from accounts.models import User
from accounts.passwords import LONGEST
from accounts.rest.views import RuledView


def _password() -> serializers.CharField:
    return serializers.CharField(max_length=LONGEST, trim_whitespace=False, write_only=True)


class OwnClaimSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=40, write_only=True, help_text="The course's.")
    identity = serializers.CharField(max_length=254, write_only=True, help_text="DNI or e-mail.")
    id = serializers.IntegerField(read_only=True)
    course = serializers.IntegerField(source="course_id", read_only=True)
    username = serializers.CharField(source="user.username", read_only=True)
    number = serializers.IntegerField(read_only=True, help_text="The teacher may ask for it.")
    turned_down = serializers.BooleanField(read_only=True)


class NewcomerClaimSerializer(OwnClaimSerializer):
    password = _password()


class SlipUseSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=40, write_only=True)
    course = serializers.IntegerField(read_only=True)
    username = serializers.CharField(read_only=True)


class SlipPasswordSerializer(SlipUseSerializer):
    password = _password()


@extend_schema(tags=["joining"])
class JoiningView(RuledView):
    def claim(self, user: User | None) -> Response:
        sent, visitor = self.sent(), visitor_of(self.request)
        course = joining.find_course(code=sent["code"], visitor=visitor)
        place = joining.find_place(course=course, typed=sent["identity"], visitor=visitor)
        user = user or returning(self.request._request, sent["identity"], sent["password"])
        user = user or joining.register(
            course=course, password=sent["password"], visitor=visitor, identity=sent["identity"]
        )
        made = joining.claim(
            course=course, user=user, place=place, by_email="@" in sent["identity"]
        )
        return Response(OwnClaimSerializer(made).data, status=201)

    def use_slip(self, user: User | None) -> Response:
        sent = self.sent()
        slip = slips.find(code=sent["code"], visitor=visitor_of(self.request))
        holder = slips.redeem(slip=slip, user=user, password=sent.get("password", ""))
        return Response({"course": slip.place.course_id, "username": holder.username})


class OwnClaims(mixins.ListModelMixin, JoiningView):
    rule = signed_in
    serializer_class = OwnClaimSerializer

    def get_queryset(self) -> QuerySet[Claim]:
        return self.user.claims.select_related("user")

    @extend_schema(summary="Your claims. One that is approved gives way to its course.")
    def get(self, request: Request) -> Response:
        return self.list(request)

    @extend_schema(summary="Claim your place", responses={201: OwnClaimSerializer})
    def post(self, request: Request) -> Response:
        return self.claim(self.user)


class OwnClaim(JoiningView):
    rule = signed_in

    @extend_schema(summary="Withdraw a claim", responses={204: None})
    def delete(self, request: Request, claim_id: int, **_: Any) -> Response:
        claim = get_object_or_404(self.user.claims, pk=claim_id)
        joining.withdraw(course=claim.course, user=self.user)
        return Response(status=204)


class ClaimWithNewAccount(JoiningView):
    rule = anyone
    serializer_class = NewcomerClaimSerializer

    @extend_schema(
        summary="Claim a place, with a new account unless that identity and password have one",
        responses={201: OwnClaimSerializer},
    )
    def post(self, request: Request) -> Response:
        return self.claim(None)


class UseSlip(JoiningView):
    rule = signed_in
    serializer_class = SlipUseSerializer

    @extend_schema(summary="Take a place with a slip")
    def post(self, request: Request) -> Response:
        return self.use_slip(self.user)


class UseSlipWithPassword(JoiningView):
    rule = anyone
    serializer_class = SlipPasswordSerializer

    @extend_schema(summary="Use a slip to make an account, or to choose a new password")
    def post(self, request: Request) -> Response:
        return self.use_slip(None)
