"""The time that no server runs is given back to every table."""

import signal
import time

import psutil
import pytest
from django.db.models import F

from live import clock
from tables import audit, engine, pulse, services, snapshots
from tables.models import Pulse, Table
from testing.sockets import TableSocket

MINUTE = 60_000


class Server:
    """This process, standing for one that serves."""

    def __init__(self, monkeypatch):
        self.now = clock.now()
        monkeypatch.setattr(clock, "now", lambda: self.now)
        monkeypatch.setattr(pulse, "_last", pulse.Reading(0, 0))
        pulse.beat()

    def run(self, seconds):
        for _ in range(seconds):
            self.now += 1000
            pulse.beat()

    def left_at(self, table):
        """On the rules' clock, and until the table would close as idle."""
        woken, _ = engine.run(table.pk, [engine.Wake()])
        assert not woken.table.closed
        return woken.deadline and woken.deadline.at - self.now, woken.table.idle_at - self.now


@pytest.fixture
def server(db, monkeypatch):
    return Server(monkeypatch)


@pytest.mark.parametrize("away", [4000, MINUTE, 11 * MINUTE, 3 * 24 * 60 * MINUTE])
@pytest.mark.parametrize("game", ["take6", "blackjack", "roulette", "modulopoly"])
def test_each_game_keeps_the_time_that_was_left(server, ana, bea, game, away):
    table = services.open_table(game=game, host=ana)
    services.join(table, bea)
    if table.status == "waiting":
        engine.act(table.pk, ana, {"id": "start", "type": "start"})
    server.run(7)
    before = server.left_at(table)

    server.now += away

    assert server.left_at(table) == server.left_at(table) == before
    assert [seat.misses for seat in snapshots.load(table.pk).seats] == [0, 0]
    assert audit.run().problems == []


def test_a_waiting_room_stays_open_and_still_closes_when_really_idle(server, open_table, ana):
    table = open_table(ana)
    server.now += 31 * MINUTE
    assert server.left_at(table) == (None, 30 * MINUTE)
    assert Table.objects.get().wake_at == server.now + 30 * MINUTE

    Table.objects.update(idle_at=server.now + 2000)
    server.run(2)

    assert engine.run(table.pk, [engine.Wake()])[0].table.closed


def test_a_move_may_be_the_first_thing_to_happen_afterwards(server, open_table, ana, bea):
    table = open_table(ana, bea)
    server.now += 11 * MINUTE

    table.act(ana, "pick", number=5)

    assert server.left_at(table)[0] == 30_000


def test_absences_add_up_and_count_only_for_tables_that_were_open(server, open_table, ana, bea):
    older = open_table(ana, bea)
    server.now += MINUTE
    newer = open_table(ana, bea)
    server.run(10)
    server.now += MINUTE

    assert server.left_at(older)[0] == server.left_at(newer)[0] == 20_000


def test_an_upgrade_counts_from_the_last_move(server, open_table, ana, bea):
    table = open_table(ana, bea)
    Pulse.objects.all().delete()
    server.now += 20 * MINUTE

    assert server.left_at(table) == (30_000, 10 * MINUTE)


def suspend(site, seconds):
    processes = [psutil.Process(site.process.pid)]
    processes += processes[0].children(recursive=True)
    for process in processes:
        process.send_signal(signal.SIGSTOP)
    time.sleep(seconds)
    for process in processes:
        process.send_signal(signal.SIGCONT)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="suspends processes")
@pytest.mark.parametrize("workers", [1, 2])
def test_a_suspended_server_neither_plays_the_clock_nor_closes_the_table(
    start_site, open_table, ana, bea, settings, workers
):
    if workers > 1 and not settings.REDIS_URL:
        pytest.skip("needs PostgreSQL and Redis")
    site = start_site(
        f"--workers={workers}", DJANGO_SETTINGS_MODULE="testing.settings_with_highest"
    )
    table = open_table(ana, bea, start=False, clock_ms=5000)
    with TableSocket(site, table.pk, ana) as player:
        player.act({"type": "start"})
        due = player.until(lambda seen: seen["deadline"])["deadline"]
        Table.objects.update(idle_at=F("wake_at") + 500)

        suspend(site, 6)

        seen = player.until(lambda seen: seen["deadline"] != due)
    assert (seen["closed"], seen["seats"][0]["misses"]) == (False, 0)
    assert seen["deadline"] >= due + 6000
    assert audit.run().problems == []
