from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.activities.forms import ActivityForm
from take6.league.models import LONGEST_MOVE_SECONDS, MOST_DEALS
from take6.league.services import Plan
from take6.state import SHORTEST_CLOCK


class LeagueForm(ActivityForm):
    length = forms.IntegerField(
        label=_("Deals"),
        help_text=_(
            "Each takes a few seconds. The margin of error halves with four times as many."
        ),
        initial=Plan.length,
        min_value=1,
        max_value=MOST_DEALS,
    )
    seconds = forms.IntegerField(
        label=_("Seconds for a move"),
        initial=Plan.seconds,
        min_value=SHORTEST_CLOCK,
        max_value=LONGEST_MOVE_SECONDS,
    )
