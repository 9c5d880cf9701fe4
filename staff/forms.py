import secrets
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Role, User
from accounts.moderation.log import LONGEST_REASON
from accounts.moderation.models import Kind, Report
from accounts.moderation.records import ReasonForm
from tables import queries
from tables.game import games

LARGEST_ADJUSTMENT = 10**6

_KINDS = {
    Kind.HIDE: _("Hide the message, and no more"),
    Kind.WARN: _("Warn"),
    Kind.RENAME: _("Replace their name with a number"),
    Kind.MUTE: _("Mute"),
    Kind.REMOVE: _("Remove from the table"),
    Kind.SUSPEND: _("Suspend from games and chat"),
    Kind.BAN: _("Ban from games and chat"),
}


class TargetForm(forms.Form):
    message = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    user = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    table = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class ReportForm(forms.Form):
    about = forms.ChoiceField(
        label=_("What is wrong?"), choices=Report.About.choices, widget=forms.RadioSelect
    )
    comment = forms.CharField(
        label=_("Anything that the moderator should know"),
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, *arguments: Any, has_message: bool, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.initial["about"] = Report.About.MESSAGE if has_message else Report.About.PLAYER
        if not has_message:
            self.fields["about"].choices = Report.About.choices[1:]  # type: ignore[attr-defined]


class SanctionForm(ReasonForm):
    kind = forms.TypedChoiceField(
        label=_("Sanction"),
        coerce=Kind,
        widget=forms.RadioSelect,
        help_text=_(
            "Removing, suspending or banning takes the player from the table at once, and they "
            "lose a stake that is still open. To give it back, close the table first."
        ),
    )
    lasting = forms.TypedChoiceField(
        label=_("How long a mute or a suspension lasts"),
        choices=[
            (1, _("An hour")),
            (24, _("A day")),
            (24 * 7, _("A week")),
            (24 * 30, _("30 days")),
            ("", _("Until it is undone")),
        ],
        initial=24,
        coerce=lambda hours: timedelta(hours=int(hours)),
        empty_value=None,
        required=False,
    )
    reason = forms.CharField(label=_("Reason, which the player reads"), max_length=LONGEST_REASON)
    field_order = ["kind", "lasting", "table", "hide", "reason"]

    def offer(self, *, hide: bool, remove: bool) -> None:
        offered = {Kind.HIDE: hide, Kind.REMOVE: remove}
        kinds = [(kind, label) for kind, label in _KINDS.items() if offered.get(kind, True)]
        self.fields["kind"].choices = kinds  # type: ignore[attr-defined]


class ReportSanctionForm(SanctionForm):
    hide = forms.BooleanField(label=_("Also hide the message"), required=False, initial=True)

    def __init__(self, *arguments: Any, record: Report, **options: Any) -> None:
        super().__init__(*arguments, record=record, **options)
        self.offer(hide=bool(record.message_id), remove=bool(record.table_id))
        if not record.message_id:
            del self.fields["hide"]


class _TableField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{games[obj.game].title} ({obj.pk})"


class PlayerSanctionForm(SanctionForm):
    def __init__(self, *arguments: Any, record: User, **options: Any) -> None:
        super().__init__(*arguments, record=record, **options)
        seated = queries.tables_of(record).filter(game__in=list(queries.lobby_games()))
        self.offer(hide=False, remove=seated.exists())
        if seated.exists():
            label = _("The table to remove them from")
            self.fields["table"] = _TableField(
                seated, label=label, empty_label=None, required=False
            )
            self.order_fields(self.field_order)


class RoleForm(ReasonForm):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)
    field_order = ["role", "reason"]

    def __init__(self, *arguments: Any, record: User, **options: Any) -> None:
        super().__init__(*arguments, record=record, initial={"role": record.role}, **options)


class AdjustmentForm(ReasonForm):
    amount = forms.IntegerField(
        label=_("Credits to add, or with a minus sign to take away"),
        min_value=-LARGEST_ADJUSTMENT,
        max_value=LARGEST_ADJUSTMENT,
    )
    reason = forms.CharField(label=_("Reason"), max_length=200)
    key = forms.SlugField(max_length=40, widget=forms.HiddenInput)
    field_order = ["amount", "reason"]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, initial={"key": secrets.token_hex(12)}, **options)

    def clean_amount(self) -> int:
        if self.cleaned_data["amount"] == 0:
            raise forms.ValidationError(_("Zero would change nothing."))
        return self.cleaned_data["amount"]
