from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import signed_in
from accounts.moderation import blocking
from accounts.moderation.models import Report, Sanction
from accounts.rest.views import Pages, RuledView
from staff import reporting, services


def _id(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1, max_value=2**53, required=False, help_text=help_text
    )


class NewReportSerializer(serializers.Serializer):
    about = serializers.ChoiceField(Report.About.values)
    message = _id("The chat message.")
    user = _id("The player, where there is no message.")
    table = _id("Where it happened, where there is no message.")
    comment = serializers.CharField(max_length=500, allow_blank=True, default="")


class BlockedPlayerSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="blocked_id")
    name = serializers.CharField(source="blocked.name")


class SanctionSerializer(serializers.ModelSerializer):
    title = serializers.CharField(source="get_kind_display")

    class Meta:
        model = Sanction
        fields = ["kind", "title", "reason", "at", "until", "undone_at", "read_at"]


class NewestFirst(Pages):
    ordering = "-pk"


@extend_schema(tags=["moderation"])
class ModerationView(RuledView):
    rule = signed_in


class Reports(ModerationView):
    serializer_class = NewReportSerializer

    @extend_schema(summary="Report a message, a name or a player", responses={204: None})
    def post(self, request: Request) -> Response:
        sent = self.sent()
        about, comment = sent.pop("about"), sent.pop("comment")
        target = reporting.target_for(self.user, **sent)
        reporting.report(reporter=self.user, target=target, about=about, comment=comment)
        return Response(status=204)


class Blocks(ModerationView):
    pagination_class = None

    @extend_schema(summary="Whom you have blocked", responses=BlockedPlayerSerializer(many=True))
    def get(self, request: Request) -> Response:
        blocks = self.user.blocks.select_related("blocked").order_by("pk")
        return Response(BlockedPlayerSerializer(blocks, many=True).data)


class Block(ModerationView):
    @extend_schema(summary="Block a player", request=None, responses={204: None})
    def put(self, request: Request, user_id: int) -> Response:
        target = reporting.target_for(self.user, user=user_id)
        blocking.block(blocker=self.user, player=target.player)
        return Response(status=204)

    @extend_schema(summary="Unblock a player", responses={204: None})
    def delete(self, request: Request, user_id: int) -> Response:
        blocking.unblock(blocker=self.user, player_id=user_id)
        return Response(status=204)


class Sanctions(ModerationView):
    pagination_class = NewestFirst

    @extend_schema(summary="The sanctions on you", responses=SanctionSerializer(many=True))
    def get(self, request: Request) -> Response:
        page = self.paginate_queryset(self.user.sanctions.all())
        return self.get_paginated_response(SanctionSerializer(page, many=True).data)


class ReadSanctions(ModerationView):
    @extend_schema(summary="Say that you have read them", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        services.acknowledge(self.user)
        return Response(status=204)


urlpatterns = [
    path("reports/", Reports.as_view()),
    path("me/blocks/", Blocks.as_view()),
    path("me/blocks/<int:user_id>/", Block.as_view()),
    path("me/sanctions/", Sanctions.as_view()),
    path("me/sanctions/read/", ReadSanctions.as_view()),
]
