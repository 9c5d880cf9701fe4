from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from casino.services import LARGEST_CAP

DEALERS = {"exact": _("Calculating dealer"), "classic": _("Classic dealer")}
WHEELS = {"odds": _("Fixed odds"), "pot": _("Shared pot")}


class TableForm(forms.Form):
    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)


class BlackjackForm(TableForm):
    variant = forms.ChoiceField(
        label=_("Kind of table"),
        choices=DEALERS,
        initial="exact",
        widget=forms.RadioSelect,
        help_text=_(
            "The calculating dealer sees your cards and draws to beat as many players as it can."
            " The classic dealer stands on every 17, and a two-card 21 pays 3:2."
        ),
    )


class RouletteForm(TableForm):
    variant = forms.ChoiceField(
        label=_("Kind of table"),
        choices=WHEELS,
        initial="odds",
        widget=forms.RadioSelect,
        help_text=_("A pot table takes only colours, and the winners share all the stakes."),
    )


class LimitsForm(forms.Form):
    closed = forms.BooleanField(label=_("Close the casino at all hours"), required=False)
    daily_loss_cap = forms.IntegerField(
        label=_("Most credits that a student may lose in a day"),
        help_text=_("Leave it empty for no cap."),
        required=False,
        min_value=0,
        max_value=LARGEST_CAP,
    )


def _time_field(label: Any, **options: Any) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"})
    return forms.TimeField(label=label, widget=widget, input_formats=["%H:%M"], **options)


class HoursForm(forms.Form):
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Days of the week"),
        choices=WEEKDAYS,
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
    )
    start = _time_field(_("Closes at"))
    end = _time_field(
        _("Opens again at"),
        help_text=_("An earlier hour means the next day. For a whole day, give 00:00 twice."),
    )


class HashForm(forms.Form):
    hash = forms.RegexField(
        r"^[0-9a-fA-F]{12,64}\Z",
        label=_("The hash that you saw before the round"),
        help_text=_("Its first 12 characters are enough."),
        strip=True,
        error_messages={"invalid": _("A hash has 12 to 64 characters, from 0 to 9 and a to f.")},
    )
