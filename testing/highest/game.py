from tables.game import Game, register
from tables.rules import Absence
from testing.highest import bots, rules


@register
class Highest(Game):
    key = "highest"
    title = "Highest"
    script = "highest/table.js"
    rules = rules
    state_type = rules.State
    options_type = rules.Options
    actions = (rules.Pick,)
    inner_actions = (rules.TimeUp, Absence)
    max_seats = 4
    shares_devices = True
    bots = {"random": bots.any_number}
    prize = 100

    def held(self, state):
        return rules.held(state)

    def winners(self, state):
        return [seat for seat, score in enumerate(state.scores) if score == max(state.scores)]
