import json
import random
import socket

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts import tokens
from accounts.ledger.queries import balance
from accounts.models import User
from accounts.socket_users import Handshake, users_behind
from tables import audit, services
from tables.sockets import WINDOW
from testing.browser import session_cookie
from testing.sockets import TableSocket

HIGHEST = {"DJANGO_SETTINGS_MODULE": "testing.settings_with_highest"}


def pick(number):
    return {"type": "pick", "number": number}


def play_rounds(first, second, count):
    for _ in range(count):
        assert first.act(pick(1))["ok"]
        assert second.act(pick(2))["ok"]


@pytest.mark.parametrize("server", ["daphne", "uvicorn"])
def test_two_tabs_a_rival_and_a_bot_play_to_the_end(start_site, open_table, ana, bea, server):
    site = start_site("--server", server, **HIGHEST)
    table = open_table(ana, bea, start=False, rounds=2)
    phone, laptop, rival = (TableSocket(site, table.pk, user) for user in (ana, ana, bea))
    phone.act({"type": "add_bot"})
    laptop.act({"type": "start"})

    phone.act(pick(4))
    assert laptop.until(lambda seen: seen["view"].get("own_pick"))["view"]["own_pick"] == 4
    assert laptop.act(pick(5))["code"] == "cannot_pick"
    rival.act(pick(3))
    laptop.act(laptop.until(lambda seen: seen["view"]["round"] == 2)["legal"][0])
    rival.act(pick(3))

    assert rival.until(lambda seen: seen["status"] == "finished")["legal"] == []
    assert {seen["view"].get("own_pick") for seen in rival.heard if "view" in seen} <= {None, 3}


def test_a_socket_needs_a_sign_in_and_our_own_origin(site, open_table, ana, settings):
    url = f"ws://127.0.0.1:{site.port}/ws/tables/{open_table(ana).pk}/"
    cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session_cookie(ana)}"}

    with connect(url, additional_headers=cookie, origin=site.url, proxy=None) as wire:
        assert json.loads(wire.recv(30))["seat"] == 0
    for address, headers, origin in [
        (url, {}, None),
        (url, {"Authorization": "Token wrong"}, None),
        (url, cookie, "http://elsewhere.test"),
        (url, cookie, "null"),
        (f"ws://127.0.0.1:{site.port}/ws/tables/1/", cookie, None),
        (f"ws://127.0.0.1:{site.port}/ws/tables/{10**30}/", cookie, None),
        (f"ws://127.0.0.1:{site.port}/ws/nothing/", cookie, None),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, additional_headers=headers, origin=origin, proxy=None)


@pytest.mark.parametrize("change", ["new password", "closed account", "expired session"])
def test_a_session_that_django_would_refuse_opens_no_socket(ana, bea, change):
    keys = [session_cookie(user) for user in (ana, bea)]
    if change == "expired session":
        Session.objects.filter(pk=keys[0]).update(expire_date=timezone.now())
    else:
        User.objects.filter(pk=ana.pk).update(
            **({"password": "another"} if change == "new password" else {"is_active": False})
        )

    users = users_behind([Handshake(True, None, key, "127.0.0.1", "en") for key in [*keys, ""]])

    assert users == [None, bea, None]


def test_a_client_that_falls_behind_gets_the_latest_view_not_a_backlog(
    site, open_table, ana, bea, make_user
):
    table = open_table(ana, bea, rounds=50)
    slow, first, second = (TableSocket(site, table.pk, u) for u in (make_user("slow"), ana, bea))
    slow.send({"type": "ack", "count": 1})
    slow.send({"type": "ping"})
    slow.next_of("pong")

    play_rounds(first, second, 20)
    slow.send({"type": "ack", "count": 1 + WINDOW})

    slow.until(lambda seen: seen["view"]["round"] == 21)
    assert sum(message["type"] == "table" for message in slow.heard) == 1 + WINDOW + 1


@pytest.mark.parametrize("server", ["daphne", "uvicorn"])
def test_a_client_that_reads_nothing_holds_up_nobody(
    start_site, open_table, ana, bea, make_user, server
):
    site = start_site("--server", server, **HIGHEST)
    ana.look = {"title": {"name": {"en": "x" * 200_000}}}  # Makes each view overfill a buffer.
    ana.save()
    table = open_table(ana, bea, rounds=50)
    with socket.create_connection(("127.0.0.1", site.port)) as stalled:
        stalled.sendall(
            f"GET /ws/tables/{table.pk}/ HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            f"Authorization: Token {tokens.issue(make_user('stalled'))[1]}\r\n\r\n".encode()
        )
        assert b" 101 " in stalled.recv(20)
        first, second = (TableSocket(site, table.pk, user) for user in (ana, bea))

        play_rounds(first, second, 40)

        assert second.until(lambda seen: seen["view"]["round"] == 41)


def test_a_change_by_another_process_arrives(site, open_table, ana, bea):
    table = open_table(ana)
    watcher = TableSocket(site, table.pk, ana)

    table.act(bea, "join")

    assert watcher.until(lambda seen: len(seen["seats"]) == 2)


def test_a_round_cut_short_by_kill_9_ends_and_is_paid_once(site, open_table, ana, bea):
    table = open_table(ana, bea, start=False, rounds=1, stake=30, clock_ms=4000)
    with TableSocket(site, table.pk, ana) as player:
        player.send({"id": "start", "type": "start"})
        player.send({"id": "stake", **pick(5)})
        assert [player.next_of("reply")["ok"] for _ in range(2)] == [True, True]
        site.kill()
    assert balance(ana) == 70

    site.start()

    with TableSocket(site, table.pk, ana) as player:
        player.until(lambda seen: seen["status"] == "finished")
        assert player.act({"id": "stake", **pick(5)})["ok"]
    assert balance(ana) == 100 + 100  # Her stake back, and the prize.
    assert audit.run().problems == []


def test_coming_back_takes_the_seat_back_from_the_bot(site, open_table, ana, bea):
    table = open_table(ana, bea, rounds=9)
    for _ in range(2):
        table.act(ana, "pick", number=1)
        table.wait(31)
    assert table.now.seats[1].covered

    assert TableSocket(site, table.pk, bea).until(lambda seen: not seen["seats"][1]["covered"])


def test_the_balance_is_live(site, open_table, ana, bea):
    player = TableSocket(site, open_table(ana, bea, stake=30).pk, ana)
    player.send({"type": "follow", "name": "credits"})
    assert player.next_of("credits")["credits"] == 100

    player.send({"id": "a", **pick(1)})

    assert player.next_of("credits")["credits"] == 70


def test_credits_from_elsewhere_change_what_is_legal(site, open_table, make_user, bea):
    eva = make_user("eva", credits=10)
    elsewhere = TableSocket(site, open_table(eva, bea, stake=10).pk, eva)
    casino = TableSocket(site, services.open_table(game="blackjack", host=eva).pk, eva)
    assert casino.table["legal"][0]["type"] == "bet"
    version = casino.table["version"]

    elsewhere.act(pick(1))

    changed = casino.until(lambda seen: seen["version"] > version)
    assert changed["deadline"] == casino.heard[0]["deadline"]
    assert "bet" not in [action["type"] for action in changed["legal"]]


def test_every_piece_of_nonsense_gets_a_reply(site, open_table, ana, bea):
    player = TableSocket(site, open_table(ana, bea).pk, ana)
    chance = random.Random(7)
    atoms = [None, True, -1, 1.5, 10**40, "", "pick", "follow", "ack", "join", "\0", [], {}, "a b"]
    keys = ["id", "type", "number", "turn", "name", "bot", "seat"]
    texts = ["{", "[]", "null", '{"id":"\\ud800"}', "[" * 4000, '{"type":"pick","id":1e999}']
    texts += [
        json.dumps({key: chance.choice(atoms) for key in chance.sample(keys, 3)})
        for _ in range(150)
    ]

    for text in [*texts, b"\xff\xfe"]:
        player.wire.send(text)
        player.send({"type": "ping"})
        player.next_of("pong")

    assert sum(message["type"] == "reply" for message in player.heard) > 145
    assert player.act(pick(1))["ok"]


@pytest.mark.parametrize(("messages", "code"), [(["x" * 9000], 4413), (["{}"] * 2000, 4429)])
def test_too_much_closes_the_socket(site, open_table, ana, messages, code):
    player = TableSocket(site, open_table(ana).pk, ana, max_queue=None)

    def flood():
        for message in messages:
            player.wire.send(message)
        player.next_of("nothing")

    with pytest.raises(ConnectionClosed) as closed:
        flood()
    assert closed.value.rcvd.code == code
