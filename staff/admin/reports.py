from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.models import User
from accounts.moderation.models import Kind, Report, Sanction
from accounts.moderation.records import Deed, RecordAdmin, link_to
from staff import services
from staff.forms import ReportSanctionForm
from tables.models import ChatMessage, Table

MESSAGES_AROUND = 10


@transaction.atomic
def _uphold(moderator: User, report: Report, *, hide: bool = False, **chosen: Any) -> None:
    message = ChatMessage.objects.filter(pk=report.message_id or 0).first()
    table = Table.objects.filter(pk=report.table_id or 0).first()
    if hide and message and chosen["kind"] != Kind.HIDE:
        _hide(moderator, message, reason=chosen["reason"])
    services.sanction(moderator, report.player, message=message, table=table, **chosen)
    services.close_report(moderator, report, reason=chosen["reason"])


def _hide(moderator: User, message: ChatMessage, *, reason: str) -> None:
    services.sanction(moderator, message.author, kind=Kind.HIDE, message=message, reason=reason)


def _is_open(report: Report) -> bool:
    return report.closed_at is None


@admin.register(Report)
class ReportAdmin(RecordAdmin):
    rule = access.moderator
    change_form_template = "admin/report.html"
    list_display = ["at", "player", "about", "quote", "closed_at"]
    fields = ["player", "about", "quote", "reporter", "comment", "at", "closed_at"]
    list_filter = ["about"]
    list_select_related = ["player"]
    lookups = ("player",)
    ordering = [F("closed_at").desc(nulls_first=True), "pk"]
    deeds = (
        Deed("uphold", _("Apply the sanction"), _uphold, ReportSanctionForm, rule, _is_open),
        Deed(
            "dismiss", _("Dismiss the report"), services.close_report, rule=rule, applies=_is_open
        ),
        Deed(
            "reopen",
            _("Reopen the report"),
            services.reopen_report,
            rule=rule,
            applies=lambda report: report.closed_at,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> Any:
        reports = super().get_queryset(request)
        # Nobody learns who has reported them, short of running the site.
        return reports if request.user.is_superuser else reports.exclude(player=request.user)

    def surroundings(self, request: HttpRequest, record: Report) -> dict[str, Any]:
        said = ChatMessage.objects.filter(table=record.table_id or 0).select_related("author")
        earlier = {"pk__lte": record.message_id} if record.message_id else {"at__lte": record.at}
        before = list(said.filter(**earlier).order_by("-pk")[: MESSAGES_AROUND + 1])[::-1]
        after = said.exclude(**earlier).order_by("pk")[:MESSAGES_AROUND]
        return {
            "chat": [*before, *after],
            "reported_id": record.message_id,
            "table_id": record.table_id,
            "sanctions": record.player.sanctions.order_by("-pk")[:20],
        }


@admin.register(Sanction)
class SanctionAdmin(RecordAdmin):
    rule = access.moderator
    list_display = ["at", "player", "kind", "reason", "until", "in_force"]
    fields = ["player", "kind", "reason", "moderator", "at", "until", "undone_at"]
    list_filter = ["kind"]
    list_select_related = ["player"]
    lookups = ("player",)
    ordering = ["-pk"]
    deeds = (
        Deed("undo", _("Undo it"), services.undo, rule=rule, applies=lambda it: it.is_in_force),
    )

    @admin.display(description=_("in force"), boolean=True)
    def in_force(self, sanction: Sanction) -> bool:
        return sanction.is_in_force


@admin.register(ChatMessage)
class ChatMessageAdmin(RecordAdmin):
    rule = access.moderator
    list_display = ["at", "writer", "text", "hidden"]
    fields = ["writer", "text", "at", "at_table", "hidden"]
    list_filter = ["hidden"]
    list_select_related = ["author"]
    lookups = ("author",)
    search_fields = ["text"]
    ordering = ["-pk"]
    deeds = (
        Deed("hide", _("Hide the message"), _hide, rule=rule, applies=lambda it: not it.hidden),
    )

    @admin.display(description=_("player"))
    def writer(self, message: ChatMessage) -> str:
        return link_to("accounts_user", message.author_id, message.author.name)

    @admin.display(description=_("table"))
    def at_table(self, message: ChatMessage) -> str:
        return link_to("tables_table", message.table_id, _("See the table"))
