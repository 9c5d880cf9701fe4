import asyncio
import threading
from functools import partial

import pytest

from live import places
from live.places import Places

PATIENCE = 30


class Slow:
    """Work that goes on until it is let go."""

    def __init__(self):
        self.begun = threading.Semaphore(0)
        self.let_go = threading.Event()

    def __call__(self):
        self.begun.release()
        assert self.let_go.wait(PATIENCE)

    async def begins(self):
        assert await asyncio.to_thread(self.begun.acquire, timeout=PATIENCE)


def start(line, person, work):
    return asyncio.ensure_future(line.run(person, work))


def test_people_take_turns_however_much_one_of_them_asks_for():
    async def serve():
        line, slow, served = Places("test", 1), Slow(), []
        first = start(line, "eva", slow)
        await slow.begins()
        asking = ["ana"] * 4 + ["bea"] * 2 + ["carlos"]
        rest = [start(line, name, partial(served.append, name)) for name in asking]
        await asyncio.sleep(0)
        slow.let_go.set()
        await asyncio.gather(first, *rest)
        return served

    assert asyncio.run(serve()) == ["ana", "bea", "carlos", "ana", "bea", "ana", "ana"]


def test_one_person_never_holds_every_place():
    async def serve():
        line, slow = Places("test", 4), Slow()
        greedy = [start(line, "ana", slow) for _ in range(10)]
        await slow.begins()
        await line.run("bea", slow.let_go.set)
        await asyncio.gather(*greedy)

    asyncio.run(asyncio.wait_for(serve(), PATIENCE / 2))


def test_abandoned_work_keeps_its_place_until_it_ends_and_what_only_waited_never_runs():
    async def serve():
        line, slow, served = Places("test", 1), Slow(), []
        running = start(line, "ana", slow)
        await slow.begins()
        waiting = start(line, "bea", partial(served.append, "bea"))
        patient = start(line, "eva", lambda: served.append(slow.let_go.is_set()))
        for _ in range(2):  # daphne cancels again, if the first had no effect.
            await asyncio.sleep(0.05)
            running.cancel()
            waiting.cancel()
        await asyncio.sleep(0.05)
        slow.let_go.set()
        await patient
        return served

    assert asyncio.run(serve()) == [True]


def test_a_place_that_comes_just_as_its_request_is_abandoned_is_passed_on():
    async def serve():
        line = Places("test", 1)
        abandoned = start(line, "ana", pytest.fail)
        await asyncio.sleep(0)
        abandoned.cancel()
        return await asyncio.wait_for(line.run("bea", lambda: "served"), PATIENCE)

    assert asyncio.run(serve()) == "served"


def test_work_that_fails_frees_its_place():
    async def serve():
        line = Places("test", 1)
        with pytest.raises(ZeroDivisionError):
            await line.run("ana", lambda: 1 / 0)
        return await asyncio.wait_for(line.run("ana", lambda: "served"), PATIENCE)

    assert asyncio.run(serve()) == "served"


def test_a_request_that_waits_for_something_else_lends_its_place_and_queues_again():
    async def serve():
        line, elsewhere, other = Places("test", 1), Slow(), Slow()

        def download():
            with places.given_up():
                elsewhere()
            return other.let_go.is_set()

        waiting = start(line, "ana", download)
        await elsewhere.begins()
        meanwhile = start(line, "bea", other)
        await other.begins()
        elsewhere.let_go.set()
        await asyncio.sleep(0.05)
        other.let_go.set()
        await meanwhile
        return await waiting

    assert asyncio.run(serve()) is True


@pytest.mark.parametrize(("head_start", "overlaps"), [(3600, False), (0.01, True)])
def test_in_single_file_only_a_slow_request_is_overtaken(monkeypatch, head_start, overlaps):
    monkeypatch.setattr(places, "HEAD_START_SECONDS", head_start)

    async def serve():
        line, slow = Places("test", 8, single_file=lambda: True), Slow()
        first = start(line, "ana", slow)
        await slow.begins()
        second = start(line, "bea", lambda: not slow.let_go.is_set())
        await asyncio.wait([second], timeout=PATIENCE if overlaps else 0.1)
        slow.let_go.set()
        await first
        return await second

    assert asyncio.run(serve()) is overlaps
