from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course
from accounts.models import User
from classroom.activities.forms import ActivityForm
from tables.game import Game
from tournaments.models import LONGEST_ROUND_MINUTES, MOST_ROUNDS
from tournaments.services import Plan


class TournamentForm(ActivityForm):
    rounds = forms.IntegerField(
        label=_("Rounds"), initial=Plan.rounds, min_value=1, max_value=MOST_ROUNDS
    )
    table_size = forms.TypedChoiceField(label=_("Players at a table, at most"), coerce=int)
    minutes = forms.IntegerField(
        label=_("Minutes for a round, at most"),
        help_text=_("A game that is still going is then ranked as it stands."),
        initial=Plan.minutes,
        min_value=1,
        max_value=LONGEST_ROUND_MINUTES,
    )
    programs = forms.BooleanField(label=_("Teams' bots may enter too"), required=False)

    def __init__(self, course: Course, *args: Any, game: Game, user: User, **more: Any) -> None:
        super().__init__(course, *args, user=user, **more)
        size: Any = self.fields["table_size"]
        size.choices = [(n, n) for n in range(game.min_seats, game.max_seats + 1)]
        size.initial = max(game.min_seats, game.max_seats // 2)
