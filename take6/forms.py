from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from take6 import state

DEFAULTS = state.Options()


class OptionsForm(forms.Form):
    limit = forms.IntegerField(
        label=_("Bulls that end the game"),
        initial=DEFAULTS.limit,
        min_value=state.LOWEST_LIMIT,
        max_value=state.HIGHEST_LIMIT,
    )
    single_round = forms.BooleanField(
        label=_("Play a single round"), help_text=_("About five minutes."), required=False
    )
    pick_seconds = forms.IntegerField(
        label=_("Seconds to pick a card"),
        initial=DEFAULTS.pick_seconds,
        min_value=state.SHORTEST_CLOCK,
        max_value=state.LONGEST_CLOCK,
    )
    experts = forms.BooleanField(
        label=_("Experts' variant"),
        help_text=_("Only ten cards for each player and four for the rows, so all can be counted."),
        required=False,
    )

    def __init__(self, *arguments: Any, user: User, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
