"""A connected course, and a person's linked accounts. Linking and launching need a browser."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import confirming
from accounts.access import course_teacher
from accounts.api import AccountView, ConfirmationSerializer
from accounts.courses.api import imports
from accounts.rest.views import RuledView
from campus import connections, identities
from campus.marks.comparing import State, compare
from campus.models import Connection, Sends
from campus.roster import groups, reading, saving
from campus.roster.review import review
from campus.views.course import connection_of


class IdentitySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    issuer = serializers.CharField()
    subject = serializers.CharField()
    linked_at = serializers.DateTimeField()


class ConnectionSerializer(serializers.Serializer):
    platform = serializers.CharField(read_only=True)
    title = serializers.CharField(read_only=True, help_text="The course's, on the platform.")
    sends = serializers.ChoiceField(Sends.values)
    roster_read_at = serializers.DateTimeField(read_only=True, allow_null=True)
    why_no_roster = serializers.CharField(read_only=True)
    why_no_marks = serializers.CharField(read_only=True)


class ReviewAnswersSerializer(serializers.Serializer):
    seen = serializers.CharField(help_text="The preview's `fingerprint`.")
    pairings = imports.pairings_field()
    remove_missing = serializers.BooleanField(default=False)


class PlatformGroupSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="group.pk")
    key = serializers.CharField(source="group.key")
    name = serializers.CharField(source="group.name")
    section = serializers.CharField(source="group.section", allow_null=True)
    students = serializers.ListField(child=serializers.CharField())


class GroupSectionSerializer(serializers.Serializer):
    section = serializers.CharField(max_length=200, allow_blank=True, help_text="Made if need be.")


class PairingSerializer(serializers.Serializer):
    place = serializers.IntegerField(source="place_id", allow_null=True)
    name = serializers.CharField(help_text="On the platform, as are the rest.")
    email = serializers.CharField()
    national_id = serializers.CharField()
    is_listed = serializers.BooleanField()


class SentScoreSerializer(serializers.Serializer):
    place = serializers.IntegerField(source="place.pk", allow_null=True)
    name = serializers.CharField()
    value = serializers.FloatField(allow_null=True, help_text="Null empties the cell.")
    state = serializers.ChoiceField([each.value for each in State])
    why = serializers.CharField()


class SentColumnSerializer(serializers.Serializer):
    title = serializers.CharField()
    scores = SentScoreSerializer(many=True)


class Identities(AccountView):
    pagination_class = None

    @extend_schema(summary="Your linked accounts", responses=IdentitySerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(IdentitySerializer(self.user.identities.order_by("pk"), many=True).data)


class Unlink(AccountView):
    serializer_class = ConfirmationSerializer

    @extend_schema(summary="Unlink an account", responses={204: None})
    def post(self, request: Request, identity_id: int) -> Response:
        identity = get_object_or_404(self.user.identities, pk=identity_id)
        confirming.require_owner(request, self.sent().get("current_password"))
        identities.unlink(identity)
        return Response(status=204)


@extend_schema(tags=["platform"])
class PlatformView(RuledView):
    rule = course_teacher
    pagination_class = None

    @property
    def connection(self) -> Connection:
        return connection_of(self.course)


class TheConnection(PlatformView):
    serializer_class = ConnectionSerializer

    @extend_schema(summary="The platform that the course is connected to")
    def get(self, request: Request, **_: Any) -> Response:
        return Response(ConnectionSerializer(self.connection).data)

    @extend_schema(summary="Choose which marks are sent")
    def put(self, request: Request, **_: Any) -> Response:
        connections.choose_marks(connection=self.connection, teacher=self.user, **self.sent())
        return self.get(request)

    @extend_schema(summary="Disconnect the course", responses={204: None})
    def delete(self, request: Request, **_: Any) -> Response:
        connections.disconnect(connection=self.connection, teacher=self.user)
        return Response(status=204)


class Roster(PlatformView):
    serializer_class = ReviewAnswersSerializer

    @extend_schema(summary="Preview the platform's changes", responses=imports.ListPlanSerializer)
    def get(self, request: Request, **_: Any) -> Response:
        plan = review(self.connection)
        return Response(imports.described(plan, plan, saved=False))

    @extend_schema(summary="Save the platform's changes", responses={204: None})
    def post(self, request: Request, **_: Any) -> Response:
        connection, sent = self.connection, self.sent()
        answers = imports.answers_in(sent.pop("pairings", ()))
        saving.save(connection=connection, teacher=self.user, answers=answers, **sent)
        return Response(status=204)


class ReadRoster(PlatformView):
    @extend_schema(summary="Read the platform's list now", request=None, responses={204: None})
    def post(self, request: Request, **_: Any) -> Response:
        reading.read(self.connection)
        return Response(status=204)


class Pairings(PlatformView):
    @extend_schema(summary="The platform's students", responses=PairingSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        return Response(PairingSerializer(self.connection.members.order_by("pk"), many=True).data)


class Pairing(PlatformView):
    @extend_schema(summary="Undo a place's pairing", responses={204: None})
    def delete(self, request: Request, place_id: int, **_: Any) -> Response:
        saving.unpair(connection=self.connection, teacher=self.user, place_id=place_id)
        return Response(status=204)


class Groups(PlatformView):
    @extend_schema(summary="The platform's groups", responses=PlatformGroupSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        return Response(PlatformGroupSerializer(groups.listed(self.connection), many=True).data)


class Group(PlatformView):
    serializer_class = GroupSectionSerializer

    @extend_schema(summary="Say which section a group is, if any", responses={204: None})
    def put(self, request: Request, group_id: int, **_: Any) -> Response:
        connection = self.connection
        names = {group_id: self.sent()["section"]}
        groups.choose(connection=connection, teacher=self.user, names=names)
        return Response(status=204)


class Marks(PlatformView):
    @extend_schema(summary="Which marks have arrived", responses=SentColumnSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        return Response(SentColumnSerializer(compare(self.connection), many=True).data)

    @extend_schema(summary="Send all the marks again", request=None, responses={204: None})
    def post(self, request: Request, **_: Any) -> Response:
        connections.send_again(self.connection)
        return Response(status=204)


_of_a_course = [
    path("", TheConnection.as_view()),
    path("roster/", Roster.as_view()),
    path("roster/read/", ReadRoster.as_view()),
    path("pairings/", Pairings.as_view()),
    path("pairings/<int:place_id>/", Pairing.as_view()),
    path("groups/", Groups.as_view()),
    path("groups/<int:group_id>/", Group.as_view()),
    path("marks/", Marks.as_view()),
]
urlpatterns = [
    path("me/identities/", Identities.as_view()),
    path("me/identities/<int:identity_id>/unlink/", Unlink.as_view()),
    path("courses/<int:course_id>/platform/", include(_of_a_course)),
]
