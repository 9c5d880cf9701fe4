from collections.abc import Sequence

from tables.rules import Action
from take6 import bots
from take6.league.rules import StandIn
from take6.state import View

# They play every deal too, for the teams to measure themselves by.
YARDSTICKS = {"random": bots.random, "greedy": bots.greedy, "strong": bots.strong}


def stand_in(view: View, legal: Sequence[Action], seed: str) -> Action:
    return StandIn()
