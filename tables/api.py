from contextlib import suppress
from typing import Any

from django.db import Error
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.access import signed_in
from accounts.rest.bodies import validated
from accounts.rest.views import Pages, RuledView
from live import database
from live.lines import Line
from tables import chat, engine, frames, queries, replays, services, snapshots
from tables.models import Table
from tables.serializers import (
    ActionSerializer,
    ChatMessageSerializer,
    GameChoiceSerializer,
    NewTableSerializer,
    ReplaySerializer,
    RoomSerializer,
    TableSerializer,
)
from tables.snapshots import Snapshot, Viewer


class NewestFirst(Pages):
    ordering = "-created_at"


async def _line_at(table_id: int) -> Line:
    with suppress(Error):  # The view will meet the same error, and say so.
        if await database.door.run(queries.is_hall, table_id):
            return Line.HALL
    return Line.PAGES


class TableView(RuledView):
    rule = signed_in

    def table(self) -> Table:
        table = queries.table_for(self.user, self.kwargs["table_id"])
        if table is None:
            raise Http404
        return table

    def shown(self, snapshot: Snapshot, status: int = 200) -> Response:
        viewer = Viewer(self.user.pk, self.request.query_params.get("screen", ""))
        return Response(frames.as_dict(snapshot, viewer), status)

    def valid(self, shape: type[serializers.Serializer]) -> dict[str, Any]:
        return validated(shape(data=self.request.data))


class Tables(TableView):
    pagination_class = NewestFirst

    @extend_schema(parameters=[OpenApiParameter("game")], responses=RoomSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The open rooms."""
        rooms = queries.rooms_for(self.user)
        if game := request.query_params.get("game"):
            rooms = rooms.filter(game=game)
        page = self.paginate_queryset(rooms)
        return self.get_paginated_response(RoomSerializer(page, many=True).data)

    @extend_schema(request=NewTableSerializer, responses={201: TableSerializer})
    def post(self, request: Request) -> Response:
        """Opens a table, with its maker seated."""
        chosen = self.valid(NewTableSerializer)
        if "course" in chosen:
            courses = queries.courses_open_to(self.user)
            chosen["course"] = get_object_or_404(courses, pk=chosen["course"])
        return self.shown(snapshots.of(services.open_table(host=self.user, **chosen)), 201)


class OwnTables(TableView):
    pagination_class = None

    @extend_schema(responses=RoomSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The open tables at which the caller sits, as a tournament or a league has seated them."""
        own = queries.with_seats(queries.tables_of(self.user))
        return Response(RoomSerializer(own, many=True).data)


class QuickPlay(TableView):
    @extend_schema(request=GameChoiceSerializer, responses=TableSerializer)
    def post(self, request: Request) -> Response:
        """Takes a seat at the fullest open room, or at a new one."""
        table = services.quick_play(user=self.user, **self.valid(GameChoiceSerializer))
        return self.shown(snapshots.load(table.pk))


class OneTable(TableView):
    line = staticmethod(_line_at)

    @extend_schema(responses=TableSerializer)
    def get(self, request: Request, table_id: int) -> Response:
        """The table, as the caller's seat may see it."""
        return self.shown(snapshots.of(self.table()))


class Actions(TableView):
    line = staticmethod(_line_at)

    @extend_schema(request=ActionSerializer, responses=TableSerializer)
    def post(self, request: Request, table_id: int) -> Response:
        """Takes one action. The same `id` twice acts once."""
        return self.shown(engine.act(self.table().pk, self.user, request.data))


class Rematch(TableView):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, table_id: int) -> Response:
        """Takes a seat at this finished game's rematch."""
        return self.shown(snapshots.load(services.rematch(table=self.table(), user=self.user).pk))


class Replay(TableView):
    @extend_schema(parameters=[OpenApiParameter("start", int)], responses=ReplaySerializer)
    def get(self, request: Request, table_id: int) -> Response:
        """A finished game's table after each move."""
        field = serializers.IntegerField(min_value=0, max_value=10**9)
        start = field.run_validation(request.query_params.get("start", 0))
        shown, more = replays.page(self.table(), self.user, start)
        following = replace_query_param(request.build_absolute_uri(), "start", start + len(shown))
        return Response({"results": shown, "next": following if more else None})


class Chat(TableView):
    pagination_class = None

    @extend_schema(responses=ChatMessageSerializer(many=True))
    def get(self, request: Request, table_id: int) -> Response:
        """The latest messages, oldest first."""
        said = chat.latest(table := self.table(), self.user)
        names = snapshots.names_at(table, {message.author_id for message in said})
        return Response(ChatMessageSerializer(said, many=True, context={"names": names}).data)

    @extend_schema(request=ChatMessageSerializer, responses={201: ChatMessageSerializer})
    def post(self, request: Request, table_id: int) -> Response:
        """Says something at the table."""
        table = self.table()
        said = chat.say(table=table, author=self.user, **self.valid(ChatMessageSerializer))
        return Response(ChatMessageSerializer(said).data, 201)


urlpatterns = [
    path("tables/", Tables.as_view()),
    path("tables/mine/", OwnTables.as_view()),
    path("tables/quick/", QuickPlay.as_view()),
    path("tables/<int:table_id>/", OneTable.as_view()),
    path("tables/<int:table_id>/actions/", Actions.as_view()),
    path("tables/<int:table_id>/rematch/", Rematch.as_view()),
    path("tables/<int:table_id>/replay/", Replay.as_view()),
    path("tables/<int:table_id>/chat/", Chat.as_view()),
]
