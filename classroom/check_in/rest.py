"""The routes that every live activity has: `code/` and `door/`. Its own views inherit them."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.courses.queries import sorted_claims
from accounts.courses.services import claims
from accounts.rest.views import RuledView
from classroom.check_in import invitations
from live.lines import Line


# The schema's released names.
@extend_schema_serializer(component_name="QuizCode")
class CodeSerializer(serializers.Serializer):
    code = serializers.CharField()
    url = serializers.CharField(help_text="What the QR code holds.")
    address = serializers.CharField(help_text="Where to type the code.")
    qr = serializers.ListField(child=serializers.CharField(), help_text="Rows of 0s and 1s.")
    changes_at = serializers.IntegerField(help_text="Milliseconds since the epoch.")


@extend_schema_serializer(component_name="QuizDoor")
class DoorSerializer(serializers.Serializer):
    waiting = serializers.IntegerField(read_only=True)
    in_room = serializers.IntegerField(read_only=True, help_text="Those whom a POST lets in.")
    disputed = serializers.IntegerField(read_only=True, help_text="Places wanted more than once.")


class AtTheFront(RuledView):
    line = Line.FRONT

    def table_id(self) -> int:
        """Of the activity that the route names. Raises Http404 unless the caller may run it."""
        raise NotImplementedError


class CodeView(AtTheFront):
    serializer_class = CodeSerializer

    @extend_schema(summary="Read the check-in code that is on the projector now")
    def get(self, request: Request, **_ids: Any) -> Response:
        code = invitations.invitation(request, self.table_id())
        return Response(code, headers={"Cache-Control": "no-store"})


class DoorView(AtTheFront):
    serializer_class = DoorSerializer

    @extend_schema(summary="Count the students whose claims are waiting")
    def get(self, request: Request, **_ids: Any) -> Response:
        self.table_id()
        plain, disputes = sorted_claims(self.course, within=self.reach)
        counts = {
            "waiting": len(plain) + sum(len(dispute.claims) for dispute in disputes),
            "in_room": sum(claim.in_room for claim in plain),
            "disputed": len(disputes),
        }
        return Response(counts)

    @extend_schema(summary="Let in those who are in the room", request=None)
    def post(self, request: Request, **_ids: Any) -> Response:
        self.table_id()
        claims.approve_all(
            course=self.course, teacher=self.user, in_room_only=True, within=self.reach
        )
        return self.get(request)
