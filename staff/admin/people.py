from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import access, signing_in
from accounts.ledger.queries import balance
from accounts.models import User
from accounts.moderation import administering
from accounts.moderation.records import Deed, RecordAdmin
from staff import forms, services


@transaction.atomic
def _close(admin: User, user: User, *, reason: str) -> None:
    administering.close(admin, user, reason=reason)
    services.unseat(user)


@admin.register(User)
class PersonAdmin(RecordAdmin):
    """A moderator sees no e-mail, and no balance, from which a mark could be worked out."""

    rule = access.moderator
    change_form_template = "admin/person.html"
    list_display = ["username", "display_name", "role", "is_active", "last_seen_on"]
    list_filter = ["role", "is_active", "is_bot"]
    search_fields = ["username", "display_name"]
    ordering = ["username"]
    deeds = (
        Deed("sanction", _("Apply a sanction"), services.sanction, forms.PlayerSanctionForm, rule),
        Deed(
            "credits",
            _("Adjust credits"),
            administering.adjust_credits,
            forms.AdjustmentForm,
            explanation=_("The reason goes on their statement for good, so name nobody in it."),
        ),
        Deed(
            "role",
            _("Change the role"),
            administering.set_role,
            forms.RoleForm,
            explanation=_("Whoever stops being a teacher or an admin leaves their courses."),
        ),
        Deed("unlock", _("Unlock sign-in"), administering.unlock, applies=signing_in.is_locked),
        Deed(
            "reset",
            _("Make a link to reset the password"),
            administering.reset_link,
            applies=lambda user: user.is_active,
        ),
        Deed(
            "second-factor",
            _("Turn off two-factor sign-in"),
            administering.drop_second_factor,
            applies=lambda user: user.totp_secret,
        ),
        Deed(
            "close",
            _("Close the account"),
            _close,
            applies=lambda user: user.is_active,
            explanation=_("They cannot sign in, even for a quiz, until you reopen it."),
        ),
        Deed(
            "reopen",
            _("Reopen the account"),
            administering.reopen,
            applies=lambda user: not user.is_active,
        ),
        Deed(
            "delete",
            _("Delete the account"),
            administering.delete,
            applies=lambda user: not user.is_active,
            explanation=_("This cannot be undone. Their teachers keep their marks."),
        ),
    )

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        private = ["email", "credits"] if request.user.is_superuser else []
        return [*self.list_display, "date_joined", "is_bot", *private]

    def surroundings(self, request: HttpRequest, record: User) -> dict[str, Any]:
        return {"sanctions": record.sanctions.order_by("-pk")[:20]}

    @admin.display(description=_("credits"))
    def credits(self, user: User) -> int:
        return balance(user)
