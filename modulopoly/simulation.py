"""Plays whole games with no server: to check the rules, and to say how long an edition takes."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from statistics import median
from typing import Any, NamedTuple

from modulopoly import bots, rules, standard
from modulopoly.edition import Board, ChanceCard, Question
from modulopoly.rules.board import ALL_POINTS, CARDS_OF_A_COLOUR, COLOURS, PAWNS
from modulopoly.rules.state import Setup, State
from modulopoly.rules.views import View
from tables.rules import Action, Context

Policy = Callable[[View, Sequence[Action], str], Action]

PERCENT_RIGHT = 70
SECONDS_A_TURN = 20
ESTIMATE_GAMES = 40
ESTIMATE_MOVES = 8000  # no game starts past this many, and none goes on past it alone
ENDLESS = 100_000


class Length(NamedTuple):
    players: int
    games: int
    turns: int | None  # the median; None when not even one game ended

    @property
    def minutes(self) -> int:
        return max(5, round((self.turns or 0) * SECONDS_A_TURN / 300) * 5)


def states(setup: Setup, players: int, policy: Policy, seed: str, most: int) -> Iterator[State]:
    """The state after each move of one game, for `most` moves at most."""
    state = rules.setup(setup, tuple(range(players)), Context(now=0))
    for move in range(most):
        [seat] = rules.waiting_on(state)
        action = policy(rules.view(state, seat), rules.legal(state, seat), f"{seed}:{move}:bot")
        state = rules.apply(state, action, Context(now=0, seed=f"{seed}:{move}", seat=seat)).state
        yield state
        if rules.is_over(state):
            return


def is_accounted_for(state: State) -> bool:
    purses = [state.bank, *(player.points for player in state.players)]
    hands = [state.stock, *(player.modules for player in state.players)]
    cards = [sum(colour) for colour in zip(*hands, strict=True)]
    nobody_owes = min(purses) >= 0 and min(map(min, hands)) >= 0
    return nobody_owes and sum(purses) == ALL_POINTS and cards == [CARDS_OF_A_COLOUR] * COLOURS


@lru_cache(maxsize=256)
def estimate(board: Board, chance: tuple[ChanceCard, ...]) -> tuple[Length, ...]:
    setup = Setup("", "", board, chance, (Question("?", ("yes", "no"), "yes"),))
    return tuple(_length(setup, players) for players in (2, 4, 6))


def _length(setup: Setup, players: int) -> Length:
    policy = partial(bots.choose, percent=PERCENT_RIGHT)
    turns: list[int] = []
    moves = 0
    while len(turns) < ESTIMATE_GAMES and moves < ESTIMATE_MOVES:
        *_, last = states(setup, players, policy, str(len(turns)), ESTIMATE_MOVES)
        if not rules.is_over(last):
            break
        turns.append(last.turns)
        moves += last.prompt
    return Length(players, len(turns), round(median(turns)) if turns else None)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="0")
    parser.add_argument(
        "--right", type=int, default=PERCENT_RIGHT, help="percentage of right answers"
    )


def run(options: Mapping[str, Any]) -> dict[str, Any]:
    """Games of 2 to 6 players in turn on the standard edition, counted after every move."""
    edition = standard.edition("en")
    setup = Setup(edition.name, "en", edition.board, edition.chance, edition.questions)
    policy = partial(bots.choose, percent=options["right"])
    turns: dict[int, list[int]] = {}
    ended = miscounts = 0
    for game in range(options["games"]):
        players = 2 + game % (PAWNS - 1)
        for state in states(setup, players, policy, f"{options['seed']}:{game}", ENDLESS):
            miscounts += not is_accounted_for(state)
        ended += rules.is_over(state)
        turns.setdefault(players, []).append(state.turns)
    return {
        "games": options["games"],
        "ended": ended,
        "miscounts": miscounts,
        "turns": [
            {"players": players, "median": median(each), "longest": max(each)}
            for players, each in turns.items()
        ],
    }
