import asyncio
import json
import threading

import pytest
from channels.generic.websocket import AsyncWebsocketConsumer

from live import clock, connection, database
from live.rates import Rate


def delay_after(trips, monkeypatch, *, honest=True):
    async def measure():
        sent = []

        async def send(event):
            sent.append(json.loads(event["text"]))

        wire = connection.Connection({}, send)
        wire.is_open = True
        for trip in trips:
            monkeypatch.setattr(clock, "stamp", lambda: 1000.0)
            wire._read('{"type": "ping"}')
            monkeypatch.setattr(clock, "stamp", lambda trip=trip: 1000.0 + trip)
            wire._read(json.dumps({"type": "echo", "probe": sent[-1]["probe"] if honest else "?"}))
        return wire.delay

    return asyncio.run(measure())


@pytest.mark.parametrize(
    ("trips", "delay"), [([], 0), ([40, 12, 30], 12), ([900, 2000], connection.LARGEST_DELAY_MS)]
)
def test_a_connections_delay_is_its_least_round_trip_under_a_cap(monkeypatch, trips, delay):
    assert delay_after(trips, monkeypatch) == delay


def test_an_echo_of_no_probe_measures_nothing(monkeypatch):
    assert delay_after([30], monkeypatch, honest=False) == 0


def test_a_rate_allows_its_burst_for_each_key():
    rate = Rate(per_second=0.001, burst=3)

    assert [rate.allows("ana") for _ in range(5)] == [True, True, True, False, False]
    assert rate.allows("bea")


def test_slow_queries_at_the_games_do_not_hold_up_a_hall(db):
    released = threading.Event()

    async def race():
        stuck = [database.games.run(released.wait, 30) for _ in range(20)]
        await database.halls.run(released.set)
        return await asyncio.gather(*stuck)

    assert all(asyncio.run(race()))


class Echo(connection.Connection):
    async def admit(self):
        return self.scope["path"] == "/open/"

    def received(self, message, arrived):
        self.tell(message)
        self.close(4000)


def test_a_connection_is_a_consumer_that_never_visits_channels_thread(monkeypatch):
    for module in ("channels.consumer", "channels.generic.websocket"):
        monkeypatch.setattr(f"{module}.aclose_old_connections", pytest.fail)
    monkeypatch.setattr("channels.consumer.get_channel_layer", pytest.fail)

    async def talk(path):
        heard = asyncio.Queue()
        for kind, more in (("connect", {}), ("receive", {"text": '{"a":1}'}), ("disconnect", {})):
            heard.put_nowait({"type": f"websocket.{kind}", **more})
        said = asyncio.Queue()
        await Echo.as_asgi()({"type": "websocket", "path": path}, heard.get, said.put)
        return [said.get_nowait() for _ in range(said.qsize())]

    accepted, echoed, closed = asyncio.run(talk("/open/"))

    assert issubclass(Echo, AsyncWebsocketConsumer)
    assert (accepted["type"], echoed["text"], closed["code"]) == (
        "websocket.accept",
        '{"a":1}',
        4000,
    )
    assert asyncio.run(talk("/shut/")) == [{"type": "websocket.close"}]
