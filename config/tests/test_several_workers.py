import asyncio
import subprocess
import sys

import pytest
from django.conf import settings

from live import hub
from tables import services
from testing.sockets import TableSocket

needs_redis = pytest.mark.skipif(not settings.REDIS_URL, reason="see scripts/with-services")


@needs_redis
def test_players_of_one_table_on_different_servers(start_site, make_user):
    ana, bea = make_user("ana"), make_user("bea")
    table = services.open_table(game="take6", host=ana, options={"single_round": True})
    first = TableSocket(start_site(), table.pk, ana)
    second = TableSocket(start_site("--server", "uvicorn"), table.pk, bea)
    second.act({"type": "join"})
    first.act({"type": "start"})

    for _ in range(1000):
        first.until(lambda seen: seen["status"] != "waiting")
        if first.table["status"] == "finished":
            break
        for player in (first, second):
            player.until(lambda seen: seen["version"] >= first.table["version"])
            if player.table["legal"]:
                player.act(player.table["legal"][0])
        first.until(lambda seen: seen["version"] >= second.table["version"])

    assert second.until(lambda seen: seen["status"] == "finished")


@needs_redis
def test_news_crosses_to_another_process_after_a_long_silence():
    """redis-py gives up on a quiet connection after 5 seconds, by default."""

    async def exchange():
        here, there, heard = hub.Hub(), hub.Hub(), asyncio.Queue()
        there.subscribe("test.quiet", lambda message, _attachment: heard.put_nowait(message))
        await asyncio.sleep(6)
        here.announce("test.quiet", {"version": 7}, None)
        return await asyncio.wait_for(heard.get(), 30)

    assert asyncio.run(exchange()) == {"version": 7}


def test_nothing_is_lost_or_repeated_through_a_short_run_of_faults(needs_services):
    command = [sys.executable, "-m", "benchmarks", "faults", "--faults=8", "--seed=1"]

    done = subprocess.run(
        command, cwd=settings.CODE_DIR, capture_output=True, text=True, check=False
    )

    assert done.returncode == 0, done.stdout + done.stderr
