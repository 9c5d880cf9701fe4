"""140 entrants go from round to round, and the server is killed in the middle of one."""

import argparse
import asyncio
import time
from collections import defaultdict

from benchmarks import stage
from benchmarks.figures import median, say, target
from benchmarks.hall import Hall
from benchmarks.players import Player
from tables import audit
from tables.models import Move
from tournaments import queries, services
from tournaments.models import Tournament

ENTRANTS, ROUNDS, KILLED_IN = 140, 7, 6
# So that no phone moves at its new table before all have theirs.
READING_SECONDS = 2


class Clocking:
    def __init__(self) -> None:
        self.last_move: dict[int, float] = {}
        self.arrivals: dict[int, list[float]] = defaultdict(list)


async def run(options: argparse.Namespace) -> None:
    group, crowd = stage.a_class("entrant", ENTRANTS), stage.a_class("student", options.phones)
    with stage.serving(options.server) as site:
        broadcasts = {
            len(each.students): await _broadcast(site.port, each) for each in (crowd, group)
        }
        tournament, tables = _started(group)
        clocking, players = Clocking(), [Player(site.port, p, 0, (0, 0)) for p in group.students]
        playing = asyncio.gather(
            *(_play(*each, clocking) for each in zip(players, tables, strict=True))
        )
        while len(clocking.arrivals[KILLED_IN]) < ENTRANTS:
            await asyncio.sleep(0.1)
        await asyncio.sleep(READING_SECONDS + 2)
        site.kill()
        await asyncio.to_thread(site.start)
        await playing

    waits = [
        (max(clocking.arrivals[n + 1]) - clocking.last_move[n]) * 1000 for n in range(1, KILLED_IN)
    ]
    say(
        "a round's last move to the last phone's next table", ", ".join(f"{ms:.0f}" for ms in waits)
    )
    for phones, ms in broadcasts.items():
        target(
            f"its median, in broadcasts to {phones} phones ({ms:.1f} ms)",
            median(waits) / ms,
            at_most=10,
        )
    _report_losses(tournament, sum(sum(each.acknowledged.values()) for each in players))


async def _broadcast(port: int, group: stage.Class) -> float:
    hall = Hall(port, group)
    await hall.open_for_hands()
    clicks = await hall.click_until(asyncio.ensure_future(asyncio.sleep(5)))
    hall.leave()
    return median(clicks)


@stage.off_the_loop
def _started(group: stage.Class) -> tuple[Tournament, list[int]]:
    plan = services.Plan(game="take6", rounds=ROUNDS, options={"pick_seconds": 300})
    made = services.open_tournament(course=group.quiz.course, teacher=group.teacher.user, plan=plan)
    for student in group.students:
        services.enter(tournament=made, user=student.user)
    services.start(tournament=made)
    return made, [queries.table_of(made, each.user) or 0 for each in group.students]


async def _play(player: Player, table_id: int, clocking: Clocking) -> None:
    screen = player.screen
    screen.cookie, screen.path = player.visitor.cookie, f"/ws/tables/{table_id}/?onward=1"
    for number in range(1, ROUNDS + 1):
        await player.stay_connected()
        await asyncio.sleep(READING_SECONDS)
        while (table := screen.table)["id"] == table_id:
            if table["legal"]:
                clocking.last_move[number] = time.perf_counter()
                await player.send(table["legal"][0])
            elif table["status"] == "finished" and number == ROUNDS:
                return
            else:
                await asyncio.wait([screen.next_table()], timeout=1)
                await player.stay_connected()
        clocking.arrivals[number + 1].append(screen.frame_at)
        table_id = table["id"]
        screen.path = f"/ws/tables/{table_id}/?onward=1"


@stage.off_the_loop
def _report_losses(tournament: Tournament, acknowledged: int) -> None:
    logged = Move.objects.filter(table__occasion=tournament.get_absolute_url(), kind="rules")
    stored = logged.exclude(action__contains="absence").count()
    games = sum(line.games for line in queries.Board(tournament).standings())
    say("across the restart: moves acknowledged, and stored", f"{acknowledged}, {stored}")
    say("games ranked, and due", f"{games}, {ENTRANTS * ROUNDS}")
    say("problems that the audit finds", len(audit.run().problems))
