import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher, make_password
from django.db import connection

from accounts import visitors
from accounts.limits import Limit
from accounts.models import Tally
from live import body_limit
from refusals import TooMany

THREE = Limit("three", times=3, seconds=60)


def is_allowed(*who):
    try:
        THREE.spend(*who)
    except TooMany:
        return False
    return True


def test_each_has_an_allowance_of_their_own(db):
    assert [is_allowed("ana") for _ in range(4)] == [True, True, True, False]
    assert is_allowed("bea")


def test_what_is_counted_is_not_stored(db):
    THREE.spend("12345678Z")

    assert "12345678" not in str(list(Tally.objects.values()))


def test_connections_that_race_get_no_more_than_the_limit(transactional_db):
    together = threading.Barrier(8)

    def race(_):
        together.wait()
        try:
            return is_allowed("ana")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(race, range(8))) == 3


@pytest.mark.slow
def test_only_a_few_passwords_are_hashed_at_once(monkeypatch):
    running, seen = [], []
    encode = Argon2PasswordHasher.encode

    def watched(*arguments):
        running.append(None)
        seen.append(len(running))
        try:
            return encode(*arguments)
        finally:
            running.pop()

    monkeypatch.setattr(Argon2PasswordHasher, "encode", watched)
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(make_password, ["a password"] * 16))

    assert max(seen) <= 4


@pytest.mark.parametrize(
    ("behind_proxy", "remote", "forwarded", "address"),
    [
        (False, "192.0.2.7", "198.51.100.1", "192.0.2.7"),
        (True, "127.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        (False, "::ffff:192.0.2.7", "", "192.0.2.7"),
        (False, "2001:db8::1:2", "", "2001:db8::/64"),
        (True, "127.0.0.1", "nonsense", "unknown"),
    ],
)
def test_an_address_cannot_be_made_up(rf, settings, behind_proxy, remote, forwarded, address):
    settings.BEHIND_TLS_PROXY = behind_proxy
    request = rf.get("/", REMOTE_ADDR=remote, HTTP_X_FORWARDED_FOR=forwarded)

    assert visitors.address(request) == address


@pytest.mark.parametrize(
    ("headers", "megabytes", "status", "read"),
    [
        ({}, 4, 200, 4),
        ({}, 100, 413, 5),
        ({b"content-length": b"104857600"}, 100, 413, 0),
        ({b"content-type": b"multipart/form-data"}, 32, 200, 32),
        ({b"content-type": b"multipart/form-data"}, 100, 413, 33),
    ],
)
def test_a_large_body_is_refused_without_reading_it_all(headers, megabytes, status, read):
    taken, sent = [], []

    async def receive():
        taken.append(None)
        return {"type": "http.request", "body": bytes(2**20), "more_body": len(taken) < megabytes}

    async def send(message):
        sent.append(message)

    async def site(scope, receive, send):
        while (message := await receive())["type"] == "http.request":
            if not message["more_body"]:
                return await send({"status": 200})
        return None

    scope = {"path": "/api/v1/me/", "headers": list(headers.items())}
    with ThreadPoolExecutor(1) as own_loop:
        own_loop.submit(asyncio.run, body_limit.limited(site)(scope, receive, send)).result()

    assert (sent[0]["status"], len(taken)) == (status, read)
