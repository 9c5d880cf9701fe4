"""The shapes of the tables API."""

from typing import Any

from rest_framework import serializers

from tables import queries
from tables.game import games
from tables.models import ChatMessage, Status, Table, Visibility


class GameChoiceSerializer(serializers.Serializer):
    game = serializers.ChoiceField(list(queries.lobby_games()))
    options = serializers.DictField(required=False, allow_null=True)


class NewTableSerializer(GameChoiceSerializer):
    visibility = serializers.ChoiceField(Visibility.choices, required=False)
    course = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class RoomSerializer(serializers.ModelSerializer):
    seats_taken = serializers.SerializerMethodField()
    seats_free = serializers.SerializerMethodField()
    options = serializers.DictField()

    class Meta:
        model = Table
        fields = ["id", "game", "status", "visibility", "options", "seats_taken", "seats_free"]

    def get_seats_taken(self, table: Table) -> int:
        return len(table.seats.all())

    def get_seats_free(self, table: Table) -> int:
        free = games[table.game].max_seats - self.get_seats_taken(table)
        return free if queries.has_room(table) else 0


class TableSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    game = serializers.CharField()
    status = serializers.ChoiceField(Status.choices)
    version = serializers.IntegerField()
    seat = serializers.IntegerField(allow_null=True)
    view = serializers.DictField()
    legal = serializers.ListField(child=serializers.DictField())
    deadline = serializers.IntegerField(allow_null=True, required=False)
    closed = serializers.BooleanField()
    seats = serializers.ListField(child=serializers.DictField(), required=False)
    options = serializers.DictField(required=False)
    paused = serializers.BooleanField(required=False, help_text="It waits for a person's return.")
    ends_at = serializers.IntegerField(allow_null=True, required=False)
    rematch = serializers.IntegerField(allow_null=True, required=False)
    rematch_state = serializers.DictField(allow_null=True, required=False)


class ActionSerializer(serializers.Serializer):
    """Each type of action adds its own fields."""

    id = serializers.CharField()
    type = serializers.CharField()
    turn = serializers.CharField(required=False)


class ReplaySerializer(serializers.Serializer):
    results = TableSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class ChatMessageSerializer(serializers.ModelSerializer):
    name: Any = serializers.SerializerMethodField()

    class Meta:
        model = ChatMessage
        fields = ["id", "author", "name", "text", "at"]
        read_only_fields = ["author", "at"]

    def get_name(self, message: ChatMessage) -> str:
        return self.context.get("names", {}).get(message.author_id) or message.author.name
