"""Plays every game on two workers while workers, Redis and PostgreSQL are killed and connections
cut, and then checks that nothing was lost or done twice. Exits non-zero if anything was."""

import argparse
import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import Iterator

import psutil
from django.db import connection

from benchmarks import stage
from benchmarks.figures import say
from benchmarks.players import HALLS, Player
from live import clock
from polls.models import Poll
from polls.results import results_of
from polls.rules.actions import MOST_QUESTIONS
from quiz import services as quizzes
from tables import audit, frames, history, services, snapshots
from tables.game import games
from tables.models import Move, Table
from tables.rules import Absence
from tables.snapshots import Viewer
from testing.server import Site
from testing.services import Service

GAMES = ("take6", "blackjack", "roulette", "modulopoly")
PLAYERS_A_GAME = 3
THINKING_SECONDS = (0.1, 0.5)
POLLING_SECONDS = (0.5, 3)
CALM_SECONDS = (1.5, 4)
SETTLE_SECONDS = 120
LATE_MS = 15_000


async def run(options: argparse.Namespace) -> int:
    chance = random.Random(options.seed)
    group, gamblers = stage.a_class("student", 12), stage.gamblers(len(GAMES) * PLAYERS_A_GAME)
    poll = stage.a_poll(group, MOST_QUESTIONS // 2, seconds=2, podium=True)
    poll.questions.filter(number__in=range(0, MOST_QUESTIONS, 3)).update(anonymous=True)
    halls = [group.quiz.table_id or 0, poll.table_id or 0]
    for hall in halls:
        stage.off_the_loop(services.refresh)(hall)
        stage.off_the_loop(quizzes.send)(hall, group.teacher.user, "tick_everyone")
    connection.close()
    site = Site("--server", options.server, "--workers", "2").start()
    try:
        a_class = [group.teacher, *group.students]
        everyone = [*gamblers, *a_class * len(halls)]
        players = [
            Player(site.port, who, chance.getrandbits(32), THINKING_SECONDS) for who in everyone
        ]
        # Slowly enough for the poll's questions to last, and for its clock to close some.
        players[-len(a_class)].thinking = POLLING_SECONDS
        tasks = []
        for number, player in enumerate(players):
            if number < len(gamblers):
                playing = player.keep_playing(GAMES[number % len(GAMES)], "tables/quick/", ("",))
            else:
                await player.sit(halls[(number - len(gamblers)) // len(a_class)])
                playing = player.play()
            tasks.append(asyncio.create_task(playing))
            await asyncio.sleep(0.05)

        faults = await _cause_faults(site, players, chance, options)
        problems = await _settle(players)
        problems += [repr(task.exception()) for task in tasks if task.done() and task.exception()]
        for task in tasks:
            task.cancel()
    finally:
        site.stop()
    problems += [*_lost_or_repeated(players), *_wrong_deadlines(), *audit.run().problems]
    problems += _answers_not_stored(poll)

    moves = Counter(Move.objects.values_list("table__game", flat=True))
    problems += [f"{game} was not played" for game in (*GAMES, *HALLS) if moves[game] < 5]
    say("faults", dict(faults))
    say("moves", dict(moves))
    say("acknowledged to players", sum(player.acknowledged.total() for player in players))
    say("problems", len(problems))
    print(*problems, sep="\n")
    return 1 if problems else 0


async def _cause_faults(
    site: Site, players: list[Player], chance: random.Random, options: argparse.Namespace
) -> Counter[str]:
    postgres, redis = options.services
    kinds = ["worker", "redis", "postgresql", "connections"] * (options.faults // 4 + 1)
    kinds = chance.sample(kinds[: options.faults], options.faults)
    for kind in kinds:
        # Each fault strikes a site that is in play.
        before = sum(player.acknowledged.total() for player in players)
        await asyncio.sleep(chance.uniform(*CALM_SECONDS))
        async with asyncio.timeout(SETTLE_SECONDS):
            while sum(player.acknowledged.total() for player in players) < before + 10:
                await asyncio.sleep(0.1)
        if kind == "worker":
            children = psutil.Process(site.process.pid).children()
            with contextlib.suppress(psutil.NoSuchProcess):
                chance.choice([c for c in children if "spawn_main" in " ".join(c.cmdline())]).kill()
        elif kind == "connections":
            for player in chance.sample(players, len(players) // 2):
                if player.screen.wire.is_open:
                    player.screen.wire.cut()
        else:
            await asyncio.to_thread(_restart, redis if kind == "redis" else postgres)
    return Counter(kinds)


def _restart(service: Service) -> None:
    service.kill()
    time.sleep(0.5)
    service.start()


async def _settle(players: list[Player]) -> list[str]:
    """Everyone stops moving. Each must come to see what the database holds, unprompted."""
    for player in players:
        player.is_moving = False
    behind, give_up = players, time.monotonic() + SETTLE_SECONDS
    while behind and time.monotonic() < give_up:
        await asyncio.sleep(0.5)
        behind = [player for player in behind if not (player.has_stopped and _is_current(player))]
    overdue = Table.objects.filter(wake_at__lt=clock.now() - LATE_MS)
    return [
        *(f"{player.person.user} never caught up" for player in behind),
        *(f"{table} was never woken" for table in overdue),
    ]


def _is_current(player: Player) -> bool:
    seen = player.screen.table
    truth = frames.as_dict(snapshots.load(seen["id"]), Viewer(player.person.user.pk))
    return (seen["status"], seen["view"]) == (truth["status"], truth["view"])


def _lost_or_repeated(players: list[Player]) -> Iterator[str]:
    """A table's log holds exactly as many moves sent by people as they were told that it took."""
    acknowledged = sum((player.acknowledged for player in players), Counter[int]())
    for table in Table.objects.exclude(state=""):
        logged = sum(bool(step.context.sent) for step in history.steps(table))
        logged -= table.game in HALLS  # The roll, taken before play.
        if logged != acknowledged[table.pk]:
            yield f"{table}: {acknowledged[table.pk]} moves acknowledged, {logged} logged"


def _answers_not_stored(poll: Poll) -> Iterator[str]:
    """Each round's rows and ballots are those that the log gives."""
    logged = {}
    for step in history.steps(Table.objects.get(pk=poll.table_id or 0)):
        if (state := step.state).votes:
            answers = Counter(given.answer for given in state.votes[-1].values())
            logged[state.play.count, state.play.round] = state.cast or answers
    for question in results_of(poll).questions:
        for round, stored in enumerate([*question.rounds, ()][:2], 1):
            found = (len(stored) if question.anonymous else Counter(stored)) or None
            if found != (logged.get((question.order, round)) or None):
                yield f"the poll's question {question.order} has other answers than its log"


def _wrong_deadlines() -> Iterator[str]:
    """Each move of the clock's was the one then due, so none fired early or twice."""
    for table in Table.objects.filter(closed=False).exclude(state=""):
        due = None
        for step in history.steps(table):
            by_clock = step.action and step.context.seat is None and not step.context.by_host
            by_clock = by_clock and not isinstance(step.action, Absence)
            if by_clock and not (due and due.action == step.action and due.at <= step.context.now):
                yield f"{table}: the clock moved at version {step.version}, when nothing was due"
            due = games[table.game].rules.deadline(step.state)
