from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import signed_in
from accounts.rest.views import RuledView
from shop import queries, services
from shop.models import Item, Slot


class ShopItemSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    price = serializers.IntegerField()
    owned = serializers.BooleanField()
    worn = serializers.BooleanField()
    slot = serializers.ChoiceField(Slot.choices)
    art = serializers.CharField(allow_blank=True, help_text="The drawing's URL. Titles have none.")
    stock = serializers.IntegerField(allow_null=True, help_text="Null when there is no limit.")


class ItemsView(RuledView):
    rule = signed_in
    serializer_class = ShopItemSerializer
    queryset = Item.objects.none()

    def item(self, item_id: int) -> Item:
        return get_object_or_404(queries.items_for(self.user), pk=item_id)

    def reply(self, item_id: int) -> Response:
        return Response(ShopItemSerializer(self.item(item_id)).data)


class Catalogue(ListModelMixin, ItemsView):
    def get_queryset(self) -> QuerySet[Item]:
        return queries.shown_to(self.user)

    @extend_schema(tags=["shop"], summary="The items on sale, and those that you own")
    def get(self, request: Request) -> Response:
        return self.list(request)


class Buy(ItemsView):
    @extend_schema(tags=["shop"], summary="Buy an item and put it on", request=None)
    def post(self, request: Request, item_id: int) -> Response:
        services.buy(buyer=self.user, item=self.item(item_id))
        return self.reply(item_id)


class Wear(ItemsView):
    @extend_schema(tags=["shop"], summary="Wear an item that you own", request=None)
    def post(self, request: Request, item_id: int) -> Response:
        services.wear(owner=self.user, item=self.item(item_id))
        return self.reply(item_id)


class TakeOff(ItemsView):
    @extend_schema(tags=["shop"], summary="Take an item off", request=None)
    def post(self, request: Request, item_id: int) -> Response:
        services.take_off(owner=self.user, item=self.item(item_id))
        return self.reply(item_id)


urlpatterns = [
    path("shop/items/", Catalogue.as_view()),
    path("shop/items/<int:item_id>/buy/", Buy.as_view()),
    path("shop/items/<int:item_id>/wear/", Wear.as_view()),
    path("shop/items/<int:item_id>/take-off/", TakeOff.as_view()),
]
