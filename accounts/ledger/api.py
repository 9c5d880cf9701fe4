from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import signed_in
from accounts.ledger import queries
from accounts.ledger.models import Leg, Reason
from accounts.rest.views import Pages, RuledView


class StatementLineSerializer(serializers.ModelSerializer):
    reason = serializers.ChoiceField(Reason.choices, source="transfer.reason")
    note = serializers.CharField(source="transfer.note", allow_blank=True)

    class Meta:
        model = Leg
        fields = ["id", "at", "amount", "balance_after", "reason", "note"]


class LatestFirst(Pages):
    ordering = "-pk"


class Statement(mixins.ListModelMixin, RuledView):
    rule = signed_in
    serializer_class = StatementLineSerializer
    pagination_class = LatestFirst
    queryset: Any = Leg.objects.none()

    def get_queryset(self) -> QuerySet[Leg]:
        return queries.statement(self.user)

    def get(self, request: Request) -> Response:
        """Each change to the caller's credits, newest first."""
        return self.list(request)


urlpatterns = [path("me/statement/", Statement.as_view())]
