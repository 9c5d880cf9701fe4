"""From the teacher's click to the last phone, beside the baselines.

All systems are up at once and take turns, so that whatever else the machine does falls on each.
"""

import argparse
import asyncio
from collections import defaultdict
from contextlib import ExitStack

from benchmarks import stage
from benchmarks.baselines.driving import Baseline
from benchmarks.figures import median, say, spread, target
from benchmarks.hall import Hall

BASELINES = ("tutorial/daphne", "bare/daphne", "bare/uvicorn", "socket.io")
WARM_UP = 4
REST_SECONDS = 0.2


async def run(options: argparse.Namespace) -> None:
    count = options.phones
    halls, baselines, idle, process_ids = {}, [], {}, {}
    with ExitStack() as running:
        for server in ("daphne", "uvicorn"):
            name, group = f"recreo/{server}", stage.a_class(server, count)
            site = running.enter_context(stage.serving(server))
            halls[name], process_ids[name] = Hall(site.port, group), site.process.pid
            idle[name] = stage.memory(site.process.pid)
            await halls[name].open_for_hands()
        for name in BASELINES:
            baselines.append(baseline := Baseline(name))
            running.callback(baseline.stop)
            await baseline.start()
            process_ids[name], idle[name] = baseline.process.pid, stage.memory(baseline.process.pid)
            await baseline.seat(count)

        times: dict[str, list[float]] = defaultdict(list)
        firsts: dict[str, list[float]] = defaultdict(list)
        for _ in range(WARM_UP + options.clicks):
            for name, hall in halls.items():
                times[name].append(await hall.click())
                firsts[name].append(hall.countdown.to_the_first)
                await asyncio.sleep(REST_SECONDS)
            frame = max((phone.frame for phone in hall.phones[-5:]), key=len)
            for baseline in baselines:
                times[baseline.name].append(await baseline.click(frame))
                firsts[baseline.name].append(baseline.countdown.to_the_first)
                await asyncio.sleep(REST_SECONDS)
        grown = {name: stage.memory(pid) - idle[name] for name, pid in process_ids.items()}

    say("phones, clicks, bytes a view", f"{count}, {options.clicks}, {len(frame)}")
    for name, taken in times.items():
        memory = f"idle {idle[name]:.0f} MB, {grown[name] * 1000 / count:.0f} kB a connection"
        first = f"the first phone at {median(firsts[name][WARM_UP:]):.1f} ms"
        say(name, f"{spread(taken[WARM_UP:])}; {first}; {memory}")
    typical = {name: median(taken[WARM_UP:]) for name, taken in times.items()}
    ours = typical["recreo/daphne"]
    target("tutorial Channels / Recreo, daphne", typical["tutorial/daphne"] / ours, at_least=5)
    target("Recreo / bare ASGI, daphne", ours / typical["bare/daphne"], at_most=1.5)
    fastest = min(typical[name] for name in halls)
    target("Recreo on its fastest server / Socket.IO", fastest / typical["socket.io"], at_most=1)
    dearest = max(grown[name] for name in halls)
    target("kB a connection", dearest * 1000 / count, at_most=100)
