"""`manage.py simulate take6`: bots play single rounds by the real rules, each from its view."""

import argparse
import statistics
import sys
import time
from collections.abc import Mapping, Sequence
from typing import Any

from tables.rules import Context
from take6 import rules
from take6.bots import BOTS
from take6.state import FEWEST_PLAYERS, MOST_PLAYERS, Options, State

MOST_ROUNDS = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        type=_bot_names,
        default="strong,greedy,random",
        help=f"one for each seat, with commas between: {', '.join(BOTS)}",
    )
    parser.add_argument("--rounds", type=_round_count, default=100)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--experts", action="store_true", help="play the experts' variant")
    parser.add_argument(
        "--timing", action="store_true", help="add each bot's processor time for a move"
    )


def _bot_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in BOTS:
            raise argparse.ArgumentTypeError(f"no bot is called {name!r}: use {', '.join(BOTS)}")
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise argparse.ArgumentTypeError(f"name {FEWEST_PLAYERS} to {MOST_PLAYERS} bots")
    return names


def _round_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_ROUNDS:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_ROUNDS}")
    return int(text)


def play_round(
    names: Sequence[str], options: Options, seed: str, thinking: list[list[float]]
) -> State:
    """Adds the milliseconds of each move to its seat's list in `thinking`."""
    state = rules.setup(options, tuple(range(len(names))), Context(now=0, seed=seed))
    while not rules.is_over(state):
        seat = rules.waiting_on(state)[0]
        view, legal = rules.view(state, seat), rules.legal(state, seat)
        started = time.thread_time()
        action = BOTS[names[seat]](view, legal, f"{seed}/{seat}/{len(state.turns)}/{state.phase}")
        thinking[seat].append((time.thread_time() - started) * 1000)
        state = rules.apply(state, action, Context(now=0, seat=seat)).state
    return state


def run(options: Mapping[str, Any]) -> dict[str, Any]:
    names, rounds = options["bots"], options["rounds"]
    table = Options(single_round=True, experts=options["experts"])
    scores, wins = [], [0.0] * len(names)
    thinking: list[list[float]] = [[] for _ in names]
    for number in range(1, rounds + 1):
        state = play_round(names, table, f"{options['seed']}/{number}", thinking)
        scores.append(rules.totals(state))
        winners = rules.winners(state)
        for seat in winners:
            wins[seat] += 1 / len(winners)
        if sys.stderr.isatty():
            print(f"\r{number}/{rounds}", end="\n" * (number == rounds), file=sys.stderr)

    bots = [
        {
            "name": name,
            "mean_bulls": statistics.fmean(bulls),
            "win_share": won / rounds,
            "standard_error": round(statistics.pstdev(bulls) / rounds**0.5, 3),
        }
        for name, bulls, won in zip(names, zip(*scores, strict=True), wins, strict=True)
    ]
    if options["timing"]:
        for bot, times in zip(bots, thinking, strict=True):
            bot |= {"mean_ms": round(statistics.fmean(times), 2), "max_ms": round(max(times), 2)}
    return {"bots": bots}
