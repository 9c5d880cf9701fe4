from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.moderation.records import Deed, RecordAdmin
from staff import services
from tables import queries
from tables.game import games
from tables.models import Move, Status, Table

CHAT_SHOWN = 100


class ByGame(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, str(game.title)) for key, game in queries.lobby_games().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(game=self.value()) if self.value() else queryset


@admin.register(Table)
class TableAdmin(RecordAdmin):
    """Leaves out the state, which holds the hands, and quizzes, which are their teachers'."""

    rule = access.moderator
    change_form_template = "admin/table.html"
    list_display = ["title", "status", "players", "created_at"]
    fields = ["title", "status", "created_at"]
    list_filter = ["status", ByGame]
    lookups = ("game",)
    ordering = ["-created_at"]
    deeds = (
        Deed(
            "close",
            _("Close the table"),
            services.close_table,
            rule=access.moderator,
            applies=lambda table: table.status != Status.FINISHED,
            explanation=_("The game ends at once, and open stakes go back to their players."),
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return queries.with_seats(Table.objects.filter(game__in=list(queries.lobby_games())))

    def title_of(self, record: Table) -> str:
        return super().title_of(self.title(record))

    def surroundings(self, request: HttpRequest, record: Table) -> dict[str, Any]:
        chat = record.chat.select_related("author").order_by("-pk")[:CHAT_SHOWN]
        return {"seats": record.seats.all(), "chat": list(chat)[::-1]}

    @admin.display(description=_("game"))
    def title(self, table: Table) -> str:
        return str(games[table.game].title)

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        return ", ".join(seat.user.name if seat.user else seat.bot for seat in table.seats.all())


@admin.register(Move)
class MoveAdmin(RecordAdmin):
    """Of finished tables only, since a move holds seeds and secret picks."""

    list_display = ["number", "at_table", "what"]
    fields = ["number", "at_table", "what", "details"]
    lookups = ("table",)
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        finished = Move.objects.filter(table__status=Status.FINISHED)
        return finished.filter(table__game__in=list(queries.lobby_games()))

    @admin.display(description=_("move"))
    def number(self, move: Move) -> int:
        return move.version

    @admin.display(description=_("table"))
    def at_table(self, move: Move) -> str:
        return str(move.table_id)

    @admin.display(description=_("action"))
    def what(self, move: Move) -> str:
        return move.action

    @admin.display(description=_("details"))
    def details(self, move: Move) -> str:
        return move.context
