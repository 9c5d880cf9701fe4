from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.ledger.models import Account, AuditRun, Reason, Transfer
from accounts.moderation import administering
from accounts.moderation.records import Deed, RecordAdmin
from accounts.moderation.wording import subject_in_words


def _can_be_reversed(transfer: Transfer) -> bool:
    """Games, quizzes and the shop keep books of their own, which a reversal would contradict."""
    by_hand = transfer.reason in (Reason.ADJUSTMENT, Reason.AWARD)
    return by_hand and not Transfer.objects.filter(key=f"reversal:{transfer.pk}").exists()


def _holder(account: Account) -> str:
    return account.user.username if account.user else subject_in_words(account.name)


@admin.register(Transfer)
class TransferAdmin(RecordAdmin):
    list_display = ["at", "reason", "movement", "note"]
    fields = ["at", "reason", "movement", "note", "reference"]
    list_filter = ["reason"]
    lookups = ("legs__account__name",)
    search_fields = [
        "legs__account__user__username",
        "legs__account__user__display_name",
        "=legs__account__name",
        "=key",
    ]
    search_help_text = _("A name, a username, or a table, such as table:52.")
    ordering = ["-pk"]
    deeds = (
        Deed(
            "reverse",
            _("Reverse it"),
            administering.reverse_transfer,
            applies=_can_be_reversed,
            explanation=_("The reason goes on their statement for good, so name nobody in it."),
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("legs__account__user")

    def title_of(self, record: Transfer) -> str:
        return super().title_of(record.get_reason_display())

    @admin.display(description=_("reference"))
    def reference(self, transfer: Transfer) -> str:
        return transfer.key

    @admin.display(description=_("credits moved"))
    def movement(self, transfer: Transfer) -> str:
        return " · ".join(f"{_holder(leg.account)} {leg.amount:+}" for leg in transfer.legs.all())


@admin.register(AuditRun)
class AuditRunAdmin(RecordAdmin):
    list_display = ["at", "adds_up"]
    fields = ["at", "adds_up", "findings"]
    ordering = ["-pk"]

    @admin.display(description=_("all adds up"), boolean=True)
    def adds_up(self, run: AuditRun) -> bool:
        return not run.problems

    @admin.display(description=_("problems"))
    def findings(self, run: AuditRun) -> str:
        return "\n".join(run.problems)
