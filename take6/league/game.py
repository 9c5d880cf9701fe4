from dataclasses import replace
from typing import ClassVar

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from tables.game import Game, register
from tables.models import Table
from tables.policies import TABLE, Policies
from tables.rules import Absence, Rules
from take6.league import rules
from take6.league.bots import YARDSTICKS, stand_in
from take6.league.rules import Options, StandIn, State
from take6.state import Pick, TakeRow, TimeUp

MOST_TEAMS = 50


@register
class DuplicateDeal(Game):
    key = "take6_duplicate"
    title = _("Bot league")

    rules: ClassVar[Rules] = rules
    state_type = State
    options_type = Options
    actions = (Pick, TakeRow)
    inner_actions = (TimeUp, Absence, StandIn)

    max_seats = MOST_TEAMS + len(YARDSTICKS)
    bots = {"stand_in": stand_in, **YARDSTICKS}
    policies: Policies = replace(TABLE, in_lobby=False, has_chat=False)

    def url(self, table: Table) -> str:
        return table.occasion

    def may_see(self, table: Table, user: User) -> bool:
        return table.seats.filter(user=user).exists()

    def bot_pause(self, state: State) -> int:
        return 0
