"""What spares the event loop while a whole hall acts at once."""

import asyncio
from collections import Counter
from itertools import combinations
from random import Random
from types import SimpleNamespace

from live import clock
from tables import desk, engine, policies, rooms
from tables.actions import Request
from tables.rules import Deadline, Join, Leave

HALL = SimpleNamespace(policies=policies.HALL, crowd_actions=(Join,))


def request(action):
    return Request(None, "", action, None, 0)


def test_a_crowds_actions_wait_for_one_commit_and_any_other_job_ends_the_wait(monkeypatch):
    commits = []
    monkeypatch.setattr(desk, "GATHER_SECONDS", 3600)
    monkeypatch.setattr(desk, "_commit", lambda _, jobs: commits.append(jobs) or [None] * len(jobs))
    rounds = [
        [request(Join()), request(Join()), request(Leave())],
        [request(Join()), engine.Wake()],
    ]

    async def submit_all():
        own = desk.Desk()
        for jobs in rounds:
            answers = asyncio.Queue()
            for job in jobs:
                own.submit(HALL, 1, job, answers.put_nowait)
                await asyncio.sleep(0.01)
            for _ in jobs:
                await answers.get()

    asyncio.run(submit_all())

    assert commits == rounds


def versions_shown(*news):
    """Each piece of news is whether it is urgent, and the milliseconds to the next deadline."""
    shown = []

    class Screen:
        def show(self, frames):
            shown.append(frames.snapshot.table.version)

    async def hear_all():
        room = rooms.Room(1)
        room.screens[Screen()] = None
        for version, (urgent, left) in enumerate(news):
            table = SimpleNamespace(pk=1, game="hall", version=version)
            deadline = Deadline(clock.now() + left, Leave())
            snapshot = SimpleNamespace(table=table, game=HALL, seats=(), deadline=deadline)
            room.hear({"version": version, "urgent": urgent}, snapshot)

    asyncio.run(hear_all())
    return shown


def test_a_view_that_a_deadline_is_about_to_replace_is_not_sent():
    assert versions_shown((False, 100), (False, 50), (True, 100)) == [2]
    assert versions_shown((False, 60_000)) == [0]


def test_the_host_is_served_first_and_of_any_two_phones_each_is_as_often_ahead(monkeypatch):
    monkeypatch.setattr(rooms, "random", Random(1))
    room = rooms.Room(1)
    room.screens = dict.fromkeys([*"abcde", "console"])
    room.put_first("console")

    orders = [room._in_turn() for _ in range(2000)]

    assert {order[0] for order in orders} == {"console"}
    assert all(sorted(order) == sorted(room.screens) for order in orders)
    for one, other in combinations("abcde", 2):
        assert 900 < sum(order.index(one) < order.index(other) for order in orders) < 1100
    assert min(Counter(order[1] for order in orders).values()) > 330
