from collections.abc import Sequence
from typing import ClassVar

from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext_lazy

from tables.game import Game, register
from tables.rules import Absence, Rules, Seat
from take6 import rules
from take6.bots import BOTS
from take6.forms import OptionsForm
from take6.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Constants,
    Options,
    Pick,
    State,
    TakeRow,
    TimeUp,
)


@register
class Take6(Game):
    key = "take6"
    title = "¡Toma 6!"
    blurb = gettext_lazy("Everyone picks a card at once. Don't be the sixth in a row.")
    icon = "take6/icon.svg"
    script = "take6/table.js"
    stylesheet = "take6/take6.css"
    rules_url_name = "take6:rules"
    simulation = "take6.simulation"

    rules: ClassVar[Rules] = rules
    state_type = State
    options_type = Options
    options_form = OptionsForm
    actions = (Pick, TakeRow)
    inner_actions = (TimeUp, Absence)

    min_seats = FEWEST_PLAYERS
    max_seats = MOST_PLAYERS
    bots = BOTS
    bot_labels = {
        "random": pgettext_lazy("take6 bot", "Gentle"),
        "greedy": pgettext_lazy("take6 bot", "Careful"),
        "sharp": pgettext_lazy("take6 bot", "Sharp"),
        "strong": pgettext_lazy("take6 bot", "Strong"),
    }
    bot_blurbs = {
        "random": gettext_lazy("Plays any card"),
        "greedy": gettext_lazy("Plays the safest card"),
        "sharp": gettext_lazy("Often thinks ahead"),
        "strong": gettext_lazy("Always thinks ahead"),
    }
    is_rated = True
    short_options = {"single_round": True}
    prize = 20

    def describe(self, options: Options) -> str:
        length = ngettext("To %(n)s bull", "To %(n)s bulls", options.limit) % {"n": options.limit}
        parts = [
            gettext("One round") if options.single_round else length,
            gettext("%(n)s s a pick") % {"n": options.pick_seconds},
        ]
        if options.experts:
            parts.append(gettext("Experts' variant"))
        return " · ".join(parts)

    def constants(self) -> Constants:
        return Constants(rules.SHOWING_MS, rules.PLACING_MS, rules.SCORING_MS)

    def winners(self, state: State) -> Sequence[Seat]:
        return rules.winners(state)

    def standing(self, state: State) -> Sequence[int]:
        return rules.totals(state)

    def bot_pause(self, state: State) -> int:
        # Picks are simultaneous and screens play each turn out, so nobody needs a pause.
        return 0
