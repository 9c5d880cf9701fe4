"""How many deals duplicate play saves, and how long six teams' programs take over one."""

import argparse
import asyncio
import time
from contextlib import ExitStack
from statistics import fmean, variance

from benchmarks import stage
from benchmarks.figures import say
from tables.game import Bot
from tables.rules import Context
from take6.bots import BOTS
from take6.league import queries, rules, services
from take6.league.models import League
from take6.teams import services as teams
from testing import starter_bots

SIMULATED_DEALS = 400
TEAMS, SERVED_DEALS = 6, 20
PLAYERS = ("strong", "strong", "sharp", "greedy", "random")
PAIRS = ((0, 1), (0, 2), (0, 3), (3, 4))


async def run(options: argparse.Namespace) -> None:
    bots: list[Bot] = [BOTS[name] for name in PLAYERS]
    deals = [_deal(bots, f"{options.seed}/{number}") for number in range(SIMULATED_DEALS)]
    bulls = list(zip(*deals, strict=True))
    say("mean bulls", ", ".join(f"{n} {fmean(b):.1f}" for n, b in zip(PLAYERS, bulls, strict=True)))
    for one, other in PAIRS:
        paired = variance(deal[one] - deal[other] for deal in deals)
        apart = variance(bulls[one]) + variance(bulls[other])
        say(
            f"fewer deals for one margin, {PLAYERS[one]} against {PLAYERS[other]}",
            f"{1 - paired / apart:.0%}",
        )

    league, tokens = _league(stage.a_class("coder", TEAMS))
    with stage.serving(options.server) as site, ExitStack() as running:
        for token in tokens:
            running.enter_context(starter_bots.running("python", site, token, "league"))
        started = time.perf_counter()
        stage.off_the_loop(services.play)(league=league)
        while queries.finished_deals(league).count() < SERVED_DEALS:
            await asyncio.sleep(0.2)
        seconds = (time.perf_counter() - started) / SERVED_DEALS
    say(f"a deal, with {TEAMS} starter bots", f"{seconds:.1f} s")
    say("moves missed", sum(line.missed for line in queries.standings(league)))


def _deal(bots: list[Bot], seed: str) -> list[int]:
    state = rules.setup(rules.Options(), tuple(range(len(bots))), Context(0, seed))
    while not rules.is_over(state):
        seat = rules.waiting_on(state)[0]
        own_seed = f"{seed}/{seat}/{len(state.boards[seat].turns)}"
        move = bots[seat](rules.view(state, seat), rules.legal(state, seat), own_seed)
        state = rules.apply(state, move, Context(0, seat=seat)).state
    return rules.bulls(state)


@stage.off_the_loop
def _league(group: stage.Class) -> tuple[League, list[str]]:
    course, teacher = group.quiz.course, group.teacher.user
    teams.set_sizes(course=course, teacher=teacher, smallest=1, largest=1)
    for each in group.students:
        teams.found(course=course, user=each.user, name=each.user.username)
    tokens = [teams.issue_token(course=course, user=each.user) for each in group.students]
    plan = services.Plan(length=SERVED_DEALS)
    return services.open_league(course=course, teacher=teacher, plan=plan), tokens
